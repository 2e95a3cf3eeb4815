import { sql, type Queries, type Sql } from '@waybill/database';

/** The order keeps both planners on the index, where an unsigned form has no rows. */
export function firstRespondentOf(formId: string): Sql {
  return sql`select respondent_id from submissions
    where form_id = ${formId} and respondent_id is not null order by respondent_id limit 1`;
}

export async function hasSignedResponses(queries: Queries, formId: string): Promise<boolean> {
  return (await queries.query(firstRespondentOf(formId))).length > 0;
}
