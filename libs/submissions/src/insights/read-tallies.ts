import type { Insights, InsightsQuery } from '@waybill/contracts';
import { byWeight, empty, fromJson, joined, sql, type Sql, type SqlQueries } from '@waybill/database';
import { ownTurn } from '@waybill/runtime';
import { COUNT_COLUMNS, splitBy, type TallyRow } from './store-tallies';
import { addTo, emptyTally, SEGMENTS, type Segment, type Tally } from './tally';

const MOST_IN_BREAKDOWN = 100;

const COLUMNS = { campaign: sql`campaign`, language: sql`language`, device: sql`device` };
const sum = (column: Sql) => sql`cast(sum(${column}) as bigint)`;

/** With `open`, the rows of each value of that segment, whatever its filter says. */
function matching(formId: string, filter: InsightsQuery, open?: keyof Segment): Sql {
  const fixed = SEGMENTS.filter((name) => name !== open).map(
    (name) => sql`and ${COLUMNS[name]} = ${filter[name] ?? ''}`,
  );
  return sql`form_id = ${formId} and split_by = ${splitBy({ ...filter, ...(open && { [open]: open }) })}
    ${filter.from ? sql`and day >= ${filter.from}` : empty} ${filter.to ? sql`and day <= ${filter.to}` : empty}
    ${joined(fixed, ' ')}`;
}

export async function readDays(
  queries: SqlQueries,
  formId: string,
  filter: InsightsQuery,
): Promise<{ total: Tally; days: Insights['days'] }> {
  const sizes = await queries.query<{ day: string; bytes: number }>(
    sql`select day, octet_length(details) as bytes from tallies where ${matching(formId, filter)} order by day`,
  );
  const [total, days] = [emptyTally(), [] as Insights['days']];
  for (const batch of byWeight(sizes, ({ bytes }) => bytes)) {
    if (days.length > 0) await ownTurn();
    const range = { ...filter, from: batch[0]?.day, to: batch.at(-1)?.day };
    const rows = await queries.query<TallyRow & { day: string }>(
      sql`select day, ${COUNT_COLUMNS}, details from tallies where ${matching(formId, range)} order by day`,
    );
    for (const { details, ...day } of rows) {
      addTo(total, { ...day, details: fromJson(details) });
      days.push(day);
    }
  }
  return { total, days };
}

export function readBreakdown(
  queries: SqlQueries,
  formId: string,
  filter: InsightsQuery,
  by: keyof Segment,
): Promise<Insights['campaigns']> {
  return queries.query(sql`
    select ${COLUMNS[by]} as value, ${sum(sql`views`)} as views, ${sum(sql`starts`)} as starts,
      ${sum(sql`responses`)} as responses, ${sum(sql`completions`)} as completions, ${sum(sql`visited`)} as "visitCompletions",
      ${sum(sql`booked`)} as booked, ${sum(sql`delivered`)} as delivered
    from tallies where ${matching(formId, filter, by)}
    group by ${COLUMNS[by]} order by completions desc, responses desc, views desc, value limit ${MOST_IN_BREAKDOWN}`);
}
