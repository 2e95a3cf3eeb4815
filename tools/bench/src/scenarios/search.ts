import { join } from 'node:path';
import { seedResponses, type Instance, type Mode } from '@waybill/testing';
import { median, medianOfThree, type Figure } from '../figures';
import { Stage } from '../stage';

const REQUESTS = 31;
const [SMALL, LARGE] = [10_000, 1_000_000];
/** Fewer than the numbers in the addresses below, so that each is in one form only. */
const IN_OTHER_FORM = 5000;

interface Search {
  name: string;
  words: string;
  acrossForms?: boolean;
  /** How many responses its first page has. */
  finds: number;
}

const SEARCHES: Search[] = [
  { name: 'An address', words: 'lead8765@example.com', finds: 1 },
  { name: 'One whose number begins 11,000 others', words: 'lead12@example.com', finds: 1 },
  { name: 'Part of one', words: 'd8642@', finds: 1 },
  { name: 'A word that is common in another form', words: 'quixote', finds: 1 },
  { name: 'A word that nobody wrote', words: 'zanzibar', finds: 0 },
  { name: 'An address, across forms', words: 'lead8765@example.com', acrossForms: true, finds: 1 },
  { name: 'A word that nobody wrote, across forms', words: 'zanzibar', acrossForms: true, finds: 0 },
  { name: 'A word in 19 of 20 responses', words: 'lovelace', finds: 50 },
  { name: 'The same, across forms', words: 'lovelace', acrossForms: true, finds: 50 },
  { name: 'A word in 1 of 20', words: 'muller', finds: 50 },
  { name: 'A number in about 1 of 200', words: '996', finds: 25 },
];

/** Leaves the forms as an upgrade does: with responses that are counted and not indexed. */
async function seed(instance: Instance, forms: string[], count: number) {
  const [formId = '', otherId = ''] = forms;
  await instance.sql(`drop trigger mark_revised ${instance.mode === 'scaled' ? 'on revisions' : ''}`);
  await seedResponses(instance, { formId: otherId, count: IN_OTHER_FORM });
  await instance.sql(`update revisions set answers = replace(answers, 'Lovelace', 'Quixote')`);
  await seedResponses(instance, { formId, count });
  await instance.sql(`update revisions set answers = replace(answers, 'Lovelace', 'Quixote')
    where id = (select revision_id from submissions where form_id = '${formId}' and spam = false order by created_at limit 1)`);
  await instance.sql(`insert into search_states (form_id, backfill_at, backfill_id)
    select id, ${Number.MAX_SAFE_INTEGER}, id from forms`);
}

/** In this process, without the rests that a worker takes. */
async function index(instance: Instance, formIds: string[]): Promise<void> {
  const { Database, Upkeep } = await import('@waybill/database');
  const { FormVersions } = await import('@waybill/forms');
  const { MemoryBudget } = await import('@waybill/runtime');
  const { CommonTerms, FormHistory, SearchIndexer } = await import('@waybill/submissions');
  const location = { databaseUrl: instance.env.DATABASE_URL, dataDir: join(instance.folder.path, 'data') };
  const database = await Database.open(location);
  const upkeep = new Upkeep(database, new MemoryBudget());
  const history = new FormHistory(database, new FormVersions());
  const indexer = new SearchIndexer(database, upkeep, history, new CommonTerms(database, upkeep, history));
  for (const formId of formIds) while (await indexer.batch(formId));
  await database.close();
}

async function databaseBytes(instance: Instance): Promise<number> {
  const [row] = await instance.sql(
    instance.mode === 'scaled'
      ? 'select pg_database_size(current_database()) as bytes'
      : 'select (page_count - freelist_count) * page_size as bytes from pragma_page_count, pragma_freelist_count, pragma_page_size',
  );
  return Number((row as { bytes: unknown }).bytes);
}

/** Until the first page is whole, however many requests that takes. */
async function timeSearch({ admin }: Stage, formId: string, search: Search): Promise<number> {
  const path = `${search.acrossForms ? '' : `/forms/${formId}`}/submissions?search=${encodeURIComponent(search.words)}`;
  const started = performance.now();
  let found = 0;
  for (let cursor: string | null = ''; cursor !== null;) {
    const page: { items: unknown[]; nextCursor: string | null; searchedTo: string | null } = await admin.get(
      `${path}&limit=${Math.max(search.finds, 25) - found}&cursor=${cursor}`,
    );
    found += page.items.length;
    cursor = page.searchedTo && page.nextCursor;
  }
  if (found !== search.finds) throw new Error(`“${search.words}” found ${found}, not ${search.finds}.`);
  return performance.now() - started;
}

/** The two take turns, as a machine's speed drifts. */
async function compared(baseline: () => Promise<number>, measured: () => Promise<number>) {
  const times: [number, number][] = [];
  for (let i = 0; i < REQUESTS; i++) times.push([await baseline(), await measured()]);
  return {
    baseline: median(times.map(([ms]) => ms)),
    measured: median(times.map(([, ms]) => ms)),
    unit: 'ms',
  };
}

async function prepare(stage: Stage, count: number) {
  const { instance } = stage;
  const forms = [await stage.newForm(), await stage.newForm()];
  await instance.stopProcesses();
  await seed(instance, forms, count);
  const [bytes, started] = [await databaseBytes(instance), performance.now()];
  await index(instance, forms);
  const figures: Figure[] = [
    {
      work: 'Indexing 1,000,000 responses, with no rest',
      unit: 's',
      measured: (performance.now() - started) / 1000,
    },
    { work: '… adds to the database', unit: 'MB', measured: ((await databaseBytes(instance)) - bytes) / 1e6 },
  ];
  // What autovacuum would long since have done for a history that grew over months.
  if (instance.mode === 'scaled') await instance.sql('vacuum analyze');
  await instance.startProcesses();
  return { formId: forms[0] ?? '', figures };
}

export function search(mode: Mode): Promise<Figure[]> {
  return Stage.use(mode, (small) =>
    Stage.use(mode, async (large) => {
      const { formId: smallForm } = await prepare(small, SMALL);
      const { formId, figures } = await prepare(large, LARGE);
      const timed = await medianOfThree(async () => {
        const run: Figure[] = [];
        for (const each of SEARCHES) {
          const times = await compared(
            () => timeSearch(small, smallForm, each),
            () => timeSearch(large, formId, each),
          );
          const target = each.finds <= 1 ? { atMost: 3 } : undefined;
          run.push({ work: `${each.name}, among 1,000,000 against 10,000`, ...times, target });
        }
        return run;
      });
      return [...figures, ...timed];
    }),
  );
}
