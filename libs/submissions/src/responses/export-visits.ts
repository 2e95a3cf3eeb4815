import { sql, type Queries, type Sql } from '@waybill/database';
import { ATTRIBUTION_DETAILS, LANGUAGE_DETAIL, type VisitDetail } from '@waybill/domain';

const HAS = { attribution: sql`attribution is not null`, language: sql`language is not null` };

/** A test's sample belongs to no submission. The order keeps both planners on the partial index. */
export function firstRevisionWith(column: keyof typeof HAS, formId: string): Sql {
  return sql`select form_id from revisions
    where form_id >= ${formId} and submission_id is not null and ${HAS[column]} order by form_id limit 1`;
}

/** The export's last columns. A form whose responses have no use for them keeps the released ones. */
export async function visitColumns(queries: Queries, formId: string): Promise<VisitDetail[]> {
  const has = async (column: keyof typeof HAS) =>
    (await queries.query<{ form_id: string }>(firstRevisionWith(column, formId)))[0]?.form_id === formId;
  return [
    ...((await has('attribution')) ? ATTRIBUTION_DETAILS : []),
    ...((await has('language')) ? [LANGUAGE_DETAIL] : []),
  ];
}
