import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { seedResponses, type Mode } from '@waybill/testing';
import { median, percentile, type Figure } from '../figures';
import { Stage } from '../stage';
import { strain, WATCHED } from '../strain';
import { addWebhooks } from './wide';

const SECOND = 1000;
const DAY = 86_400 * SECOND;
const DESTINATIONS = 6000;
const DELIVERIES_EACH = 50;
const READERS = 5;
const WATCHED_MS = 20 * SECOND;
/** What the open page asks for every two seconds. */
const PAGE = ['/activity/summary', '/activity?limit=25', '/activity/recovery'];
const PROBLEM = { code: 'http_503', summary: 'The receiver answered HTTP 503 Service Unavailable.' };

/** Gives every destination a full chart, and a delivery of each of its form's responses. */
async function addHistory(stage: Stage): Promise<void> {
  const { instance } = stage;
  await instance.sql('delete from deliveries');
  await instance.sql('update destinations set paused = false');
  for (const { id } of (await instance.sql('select id from forms')) as { id: string }[]) {
    await seedResponses(instance, { formId: id, count: DELIVERIES_EACH - 1 });
    const newId = `'${randomUUID().slice(0, 30)}' || (100000 + row_number() over ())`;
    await instance.sql(`
      insert into deliveries (id, destination_id, submission_id, event, resend, state, budget_started_at, queued_at, changed_at)
      select ${instance.env.DATABASE_URL ? `cast(${newId} as uuid)` : newId}, destinations.id, submissions.id,
        'complete', 0, 'delivered', submissions.created_at, submissions.created_at, submissions.created_at
      from destinations join submissions using (form_id) where form_id = '${id}'`);
  }
  for (let daysAgo = 0; daysAgo < 30; daysAgo++) {
    const day = new Date(Date.now() - daysAgo * DAY).toISOString().slice(0, 10);
    await instance.sql(`insert into delivery_days select id, '${day}', 100, 1 from destinations`);
  }
}

/** The milliseconds that each piece of work took, with a rest between them. */
async function timesOf(restMs: number, work: () => Promise<unknown>): Promise<number[]> {
  const times: number[] = [];
  for (const end = performance.now() + WATCHED_MS; performance.now() < end; await sleep(restMs)) {
    const started = performance.now();
    await work();
    times.push(performance.now() - started);
  }
  return times;
}

async function watch(stage: Stage, otherForm: string, name: string, troubled: number): Promise<Figure[]> {
  const { admin, instance, respondents } = stage;
  if (instance.mode === 'scaled') await instance.sql('vacuum analyze');
  const submitting = () => timesOf(50, () => respondents.submit(otherForm));
  const unwatched = await submitting();

  const load = () => Promise.all(PAGE.map((path) => admin.get(path)));
  const read = (reader: number) => sleep(reader * 400).then(() => timesOf(2 * SECOND, load));
  let [replies, ...loads]: number[][] = [];
  const [, ...strains] = await strain(stage, name, async () => {
    [replies, ...loads] = await Promise.all([
      submitting(),
      ...Array.from({ length: READERS }, (_, i) => read(i)),
    ]);
  });
  const { totals } = await admin.get<{ totals: { troubledCount: number } }>('/activity/summary');
  if (totals.troubledCount !== troubled)
    throw new Error(`${totals.troubledCount} destinations are in trouble.`);
  return [
    { work: `${name}: the first load`, unit: 'ms', measured: loads[0]?.[0] ?? NaN },
    { work: '… a load, median', unit: 'ms', measured: median(loads.flat()) },
    { work: '… a load, p90', unit: 'ms', measured: percentile(loads.flat(), 0.9), target: { atMost: 1000 } },
    ...strains,
    { work: "… a submission's reply, p99", unit: 'ms', measured: percentile(replies ?? [], 0.99) },
    { work: '… the same with nobody watching', unit: 'ms', measured: percentile(unwatched, 0.99) },
  ];
}

/** Five people have the workspace's Activity open, while another form takes submissions. */
export function activity(mode: Mode): Promise<Figure[]> {
  const work = async (stage: Stage) => {
    await addWebhooks(stage, DESTINATIONS);
    await addHistory(stage);
    const otherForm = await stage.newForm();
    const healthy = await watch(stage, otherForm, 'Activity of 6,000 healthy destinations', 0);
    await stage.instance.stopProcesses();
    await stage.instance.sql(
      `update deliveries set state = 'failed', problem = '${JSON.stringify(PROBLEM)}'`,
    );
    await stage.instance.startProcesses();
    return [...healthy, ...(await watch(stage, otherForm, 'Activity of 6,000 in trouble', DESTINATIONS))];
  };
  return Stage.use(mode, work, WATCHED);
}
