import { NOT_SET, OTHER_CAMPAIGNS } from '@waybill/contracts';
import {
  BATCH_ROWS,
  byWeight,
  fromJson,
  given,
  joinByKey,
  lockName,
  ROW_BYTES,
  sql,
  type Json,
  type SqlQueries,
} from '@waybill/database';
import {
  addTo,
  emptyTally,
  isEmpty,
  SEGMENTS,
  withoutZeros,
  type Details,
  type Entry,
  type Segment,
  type Tally,
} from './tally';

/** Named campaigns of a form on one day. Visits cannot use up the room of those that bring responses. */
export const MOST_CAMPAIGNS = { visits: 100, responses: 200 };

/** A bit for each segment that a row is split by. */
export const splitBy = (segment: Partial<Segment>): number =>
  SEGMENTS.reduce((bits, name, place) => (segment[name] ? bits | (1 << place) : bits), 0);

export const COUNT_COLUMNS = sql`views, starts, responses, completions, visited as "visitCompletions", booked, delivered`;
export type TallyRow = Omit<Tally, 'details'> & { details: Json<Details> };

const KEY = {
  split: 'int',
  on_day: 'text',
  of_campaign: 'text',
  in_language: 'text',
  on_device: 'text',
} as const;
const ROW = {
  ...KEY,
  views: 'bigint',
  starts: 'bigint',
  responses: 'bigint',
  completions: 'bigint',
  visited: 'bigint',
  booked: 'bigint',
  delivered: 'bigint',
  details: 'text',
} as const;

interface Change {
  key: { split: number; on_day: string; of_campaign: string; in_language: string; on_device: string };
  tally: Tally;
}

/** One writer at a time has a form's tallies. Gives the workspace's time zone, or nothing if the form is gone. */
export async function lockTallies(tx: SqlQueries, formId: string): Promise<string | undefined> {
  await tx.query(lockName(`tallies ${formId}`));
  const [row] = await tx.query<{ time_zone: string }>(
    sql`select time_zone from forms join workspaces on workspaces.id = workspace_id where forms.id = ${formId}`,
  );
  return row?.time_zone;
}

/** Counts the campaigns that their day has no room for as one. */
export async function admitCampaigns(
  tx: SqlQueries,
  formId: string,
  entries: Entry[],
  most: number,
): Promise<void> {
  const isNamed = ({ campaign }: { campaign: string }) => ![NOT_SET, OTHER_CAMPAIGNS].includes(campaign);
  const days = new Map<string, Set<string>>();
  for (const entry of entries.filter(isNamed)) {
    let admitted = days.get(entry.day);
    if (!admitted) {
      const rows = await tx.query<{ campaign: string }>(sql`
        select campaign from tallies
        where form_id = ${formId} and split_by = ${splitBy({ campaign: entry.campaign })} and day = ${entry.day}`);
      admitted = new Set(rows.filter(isNamed).map(({ campaign }) => campaign));
      days.set(entry.day, admitted);
    }
    if (admitted.size < most) admitted.add(entry.campaign);
    if (!admitted.has(entry.campaign)) entry.campaign = OTHER_CAMPAIGNS;
  }
}

/** An entry goes into a row for every combination of filters, so that a read takes one row a day. */
function changesOf(added: Entry[], removed: Entry[]): Change[] {
  const changeAt = (changes: Map<string, Change>, { day, campaign, language, device }: Entry) => {
    const split = splitBy({ campaign, language, device });
    const key = { split, on_day: day, of_campaign: campaign, in_language: language, on_device: device };
    const name = `${day} ${language} ${device} ${campaign}`;
    const change = changes.get(name) ?? { key, tally: emptyTally() };
    changes.set(name, change);
    return change.tally;
  };
  const finest = new Map<string, Change>();
  for (const entry of added) addTo(changeAt(finest, entry), entry);
  for (const entry of removed) addTo(changeAt(finest, entry), entry, -1);

  const all = new Map<string, Change>();
  for (const { key, tally } of finest.values())
    for (const campaign of ['', key.of_campaign])
      for (const language of ['', key.in_language])
        for (const device of ['', key.on_device])
          addTo(changeAt(all, { day: key.on_day, campaign, language, device }), tally);
  return [...all.values()];
}

async function apply(tx: SqlQueries, formId: string, changes: Change[]): Promise<void> {
  const places = changes.map(({ key }, place) => ({ ...key, place }));
  const stored = await tx.query<TallyRow & { place: number }>(sql`
    select place, ${COUNT_COLUMNS}, details from ${given({ ...KEY, place: 'int' }, places)}
    ${joinByKey(
      'tallies',
      sql`form_id = ${formId} and split_by = split and day = on_day
        and campaign = of_campaign and language = in_language and device = on_device`,
    )}`);
  for (const row of stored) {
    const change = changes[row.place];
    if (change) addTo(change.tally, { ...row, details: fromJson(row.details) });
  }
  for (const { tally } of changes) tally.details = withoutZeros(tally.details);

  const rows = changes
    .filter(({ tally }) => !isEmpty(tally))
    .map(({ key, tally }) => ({
      ...key,
      ...tally,
      visited: tally.visitCompletions,
      details: JSON.stringify(tally.details),
    }));
  await tx.query(sql`
    insert into tallies (form_id, split_by, day, campaign, language, device,
      views, starts, responses, completions, visited, booked, delivered, details)
    select ${formId}, given.* from ${given(ROW, rows)} where true
    on conflict (form_id, split_by, day, campaign, language, device) do update set
      views = excluded.views, starts = excluded.starts, responses = excluded.responses, completions = excluded.completions,
      visited = excluded.visited, booked = excluded.booked, delivered = excluded.delivered, details = excluded.details`);

  const emptied = changes.filter(({ tally }) => isEmpty(tally)).map(({ key }) => key);
  if (emptied.length === 0) return;
  await tx.query(sql`
    delete from tallies where (form_id, split_by, day, campaign, language, device) in (
      select forms.id, given.* from ${given(KEY, emptied)} cross join forms where forms.id = ${formId})`);
}

/** Call under `lockTallies`. */
export async function changeTallies(
  tx: SqlQueries,
  formId: string,
  added: Entry[],
  removed: Entry[] = [],
): Promise<void> {
  for (const batch of byWeight(changesOf(added, removed), () => 2 * ROW_BYTES))
    await apply(tx, formId, batch);
}

/** For a form that is being deleted. Says whether more may be left. */
export async function deleteSomeTallies(tx: SqlQueries, formId: string): Promise<boolean> {
  await lockTallies(tx, formId);
  const key = sql`form_id, split_by, day, campaign, language, device`;
  const deleted = await tx.query(sql`
    delete from tallies where (${key}) in (select ${key} from tallies where form_id = ${formId} limit ${BATCH_ROWS})
    returning 1`);
  return deleted.length === BATCH_ROWS;
}
