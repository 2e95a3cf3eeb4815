import type { RecentResponses } from '@waybill/contracts';
import {
  among,
  fromJson,
  given,
  joinByKey,
  sql,
  type Database,
  type Flag,
  type Json,
  type SqlQueries,
} from '@waybill/database';
import { DAY, daysEndingWith, displayDay } from '@waybill/domain';
import type { Entry } from './tally';
import { NEEDS_RECOUNT } from './untallied';

const DAYS = 7;
const MOST_MARKS = 1000;

interface Marked {
  spam: Flag;
  created_at: number;
  entry: Json<Entry> | null;
}

function markedResponses(tx: SqlQueries, ids: string[]): Promise<Marked[]> {
  const rows = [...new Set(ids)].map((marked) => ({ marked }));
  return tx.query(sql`
    select spam, created_at, entry from ${given({ marked: 'uuid' }, rows)}
    ${joinByKey('submissions', sql`submissions.id = marked`)}
    ${joinByKey('tallied_responses', sql`submission_id = marked`, 'left')}`);
}

/** Writes nothing: the responses that are still marked are added to the tallies on the way out. */
export function recentResponses(
  database: Database,
  formIds: string[],
): Promise<(formId: string) => RecentResponses> {
  return database.snapshot(async (tx) => {
    const now = Date.now();
    const forms = await tx.query<{ id: string; zone: string; recounting: Flag; marked: string | null }>(sql`
      select id, (select time_zone from workspaces where id = workspace_id) as zone, ${NEEDS_RECOUNT} as recounting,
        (select submission_id from tally_marks where form_id = forms.id order by submission_id desc limit 1) as marked
      from forms where id ${among(formIds)}`);
    const byId = new Map(forms.map((form) => [form.id, { ...form, days: new Map<string, number>() }]));
    const add = (formId: string, day: string, count: number) => {
      const days = byId.get(formId)?.days;
      days?.set(day, count + (days.get(day) ?? 0));
    };

    const tallied = await tx.query<{ form_id: string; day: string; responses: number }>(sql`
      select form_id, day, responses from tallies
      where form_id ${among(formIds)} and split_by = 0 and day >= ${displayDay(now - DAYS * DAY, 'UTC')}`);
    for (const row of tallied) add(row.form_id, row.day, row.responses);

    const marked = forms.filter((form) => form.marked);
    const share = Math.ceil(MOST_MARKS / marked.length);
    const unfinished = new Set(forms.filter((form) => form.recounting).map(({ id }) => id));
    for (const { id, zone } of marked) {
      const marks = await tx.query<{ id: string }>(sql`
        select submission_id as id from tally_marks where form_id = ${id} order by submission_id desc limit ${share + 1}`);
      if (marks.length > share) unfinished.add(id);
      for (const row of await markedResponses(
        tx,
        marks.map((mark) => mark.id),
      )) {
        if (row.entry) add(id, fromJson(row.entry).day, -1);
        if (!row.spam) add(id, displayDay(row.created_at, zone), 1);
      }
    }

    return (formId) => {
      const form = byId.get(formId);
      const days = daysEndingWith(displayDay(now, form?.zone ?? 'UTC'), DAYS).map(
        (day) => form?.days.get(day) ?? 0,
      );
      return { count: days.reduce((sum, count) => sum + count), days, counting: unfinished.has(formId) };
    };
  });
}
