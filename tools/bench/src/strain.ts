import type { ProductProcess } from '@waybill/testing';
import type { Figure } from './figures';
import { memoryDuring } from './process-use';
import type { Stage } from './stage';

/** For a stage whose processes have a small heap, and report their stalls. */
export const WATCHED = {
  WAYBILL_SUBMIT_RATE_LIMIT: '1000',
  NODE_OPTIONS: `--max-old-space-size=256 --import ${new URL('stall-probe.js', import.meta.url).href}`,
};

/** Since it was last asked. */
async function longestStall(watched: ProductProcess): Promise<number> {
  const report = /longest stall ([\d.]+) ms/;
  watched.output = '';
  watched.signal('SIGUSR2');
  await watched.untilItPrints(report);
  return Number(report.exec(watched.output)?.[1]);
}

/** What `work` does to the process that feels it most. */
export async function strain(
  { instance }: Stage,
  name: string,
  work: () => Promise<unknown>,
): Promise<Figure[]> {
  const processes = [...new Set([instance.api, instance.worker])];
  await Promise.all(processes.map(longestStall));
  const started = performance.now();
  const died = Promise.race(processes.map(({ exited }) => exited)).then(() => {
    throw new Error(`Waybill stopped during "${name}":\n${instance.output.slice(-2000)}`);
  });
  const working = Promise.race([work(), died]);
  const memory = await Promise.all(processes.map((watched) => memoryDuring(watched, () => working)));
  const seconds = (performance.now() - started) / 1000;
  const stalls = await Promise.all(processes.map(longestStall));
  return [
    { work: name, unit: 's', measured: seconds },
    { work: '… longest stall', unit: 'ms', measured: Math.max(...stalls), target: { atMost: 100 } },
    { work: '… most memory', unit: 'MB', measured: Math.max(...memory.flat()), target: { atMost: 400 } },
  ];
}
