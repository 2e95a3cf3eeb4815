import type { Mode } from '@waybill/testing';
import { Command, InvalidArgumentError, Option } from 'commander';
import { check } from './checks';
import { PLANTS, type PlantName } from './plants';
import { printReport } from './report';
import { runFaults } from './run';

const ALL_MODES: Mode[] = ['embedded', 'scaled'];

const wholeFrom = (least: number) => (text: string) => {
  if (!/^\d+$/.test(text) || Number(text) < least)
    throw new InvalidArgumentError(`Give a whole number of at least ${least}, in digits only.`);
  return Number(text);
};

const { mode: only, ...options } = new Command('npm run faults --')
  .description('Breaks the built product under load, then checks that every answer arrived. Needs Linux.')
  .addOption(new Option('--mode <mode>', 'by default, both').choices(ALL_MODES))
  .option(
    '--seed <number>',
    "decides the faults' order and moments, and the receivers' whims",
    wholeFrom(0),
    1,
  )
  .option('--submissions <number>', 'for each mode', wholeFrom(1000), 100_000)
  .addOption(
    new Option('--plant <mistake>', 'runs a scratch copy with this mistake, which must fail').choices(PLANTS),
  )
  .parse()
  .opts<{ mode?: Mode; seed: number; submissions: number; plant?: PlantName }>();

// Children end, and the disk is unmounted, on exit.
for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => process.exit(1));

for (const mode of only ? [only] : ALL_MODES) {
  const logFile = `test-results/faults-${mode}${options.plant ? `-${options.plant}` : ''}.log`;
  console.log(`\n${mode}, seed ${options.seed}${options.plant ? `, planted: ${options.plant}` : ''}\n`);
  const started = Date.now();
  const onProgress = (stage: string) =>
    console.log(`${String(Math.round((Date.now() - started) / 1000)).padStart(5)} s  ${stage}`);
  const evidence = await runFaults({ ...options, mode, logFile, onProgress });
  onProgress(`done; the product's log is in ${logFile}`);
  const findings = check(evidence);
  printReport(evidence, findings);
  if (Object.values(findings).flat().length > 0) process.exitCode = 1;
}
