import { once } from 'node:events';
import { get, type IncomingMessage } from 'node:http';
import { seedResponses, type Mode } from '@waybill/testing';
import { median, medianOfThree, type Figure } from '../figures';
import { memoryDuring } from '../process-use';
import { Stage } from '../stage';
import { timeSubmission } from './latency';

const REQUESTS = 50;
const LARGE = 1_000_000;
/** Insights cost by the day, so both histories are as long. */
const SPAN = 90 * 24 * 3_600_000;
const CAMPAIGNS = 12;

type Work = (stage: Stage, formId: string) => Promise<number>;

async function timed(work: () => Promise<unknown>): Promise<number> {
  const started = performance.now();
  await work();
  return performance.now() - started;
}

function reading(path: string): Work {
  return ({ admin }, formId) => timed(() => admin.get(`/forms/${formId}/${path}`));
}

async function countAll(stage: Stage, formId: string, count: number): Promise<void> {
  await stage.untilCounted(formId);
  const { responses } = await stage.admin.get<{ responses: number }>(`/forms/${formId}/insights`);
  if (responses !== count) throw new Error(`Insights count ${responses} responses of ${count}.`);
}

const WORKS: Record<string, Work> = {
  Activity: reading('activity'),
  History: reading('deliveries'),
  Grid: reading('submissions'),
  Insights: reading('insights'),
  'Insights of one campaign and device': reading('insights?campaign=campaign-1&device=phone'),
  'Forms list': ({ admin }) => timed(() => admin.get('/forms')),
  'Submit, claim and send': async (stage, formId) => (await timeSubmission(stage, formId)).arrival,
};

async function seed(stage: Stage, count: number): Promise<string> {
  const hooked = await stage.hook();
  const times = { startAt: Date.now() - SPAN, everyMs: SPAN / count };
  await seedResponses(stage.instance, {
    ...hooked,
    ...times,
    count,
    campaigns: CAMPAIGNS,
    failedWhere: 'n <= 20',
  });
  await countAll(stage, hooked.formId, count);
  // Nothing here searches, and indexing would go on for minutes beside what is measured.
  await stage.instance.sql('delete from search_marks');
  // What autovacuum would long since have done for a history that grew over months.
  if (stage.instance.mode === 'scaled') await stage.instance.sql('vacuum analyze');
  return hooked.formId;
}

async function typicalMs(work: Work, stage: Stage, formId: string): Promise<number> {
  const times = [];
  for (let i = 0; i < REQUESTS; i++) times.push(await work(stage, formId));
  return median(times);
}

async function exportAll({ admin, instance }: Stage, formId: string): Promise<Figure[]> {
  const started = performance.now();
  const memory = await memoryDuring(instance.api, async () => {
    const request = get(`${admin.url}/api/v1/forms/${formId}/submissions.csv`, { headers: admin.headers });
    const [response] = (await once(request, 'response')) as [IncomingMessage];
    let lines = 0;
    for await (const text of response.setEncoding('latin1')) lines += (text as string).split('\n').length - 1;
    if (lines <= LARGE) throw new Error(`The export has only ${lines} lines.`);
  });
  const added = Math.max(...memory) - (memory[0] ?? 0);
  return [
    { work: 'Exporting 1,000,000 rows', unit: 's', measured: (performance.now() - started) / 1000 },
    { work: '… memory added', unit: 'MB', measured: added, target: { atMost: 50 } },
  ];
}

export function history(mode: Mode): Promise<Figure[]> {
  return Stage.use(mode, (small) =>
    Stage.use(mode, async (large) => {
      const [smallForm, largeForm] = [await seed(small, 10_000), await seed(large, LARGE)];
      const figures = await medianOfThree(async () => {
        const run: Figure[] = [];
        for (const [name, work] of Object.entries(WORKS)) {
          run.push({
            work: `${name} at 1,000,000 deliveries`,
            unit: 'ms',
            baseline: await typicalMs(work, small, smallForm),
            measured: await typicalMs(work, large, largeForm),
            target: { atMost: 2 },
          });
        }
        return run;
      });
      return [...figures, ...(await exportAll(large, largeForm))];
    }),
  );
}
