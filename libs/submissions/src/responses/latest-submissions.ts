import { among, sql, type Queries } from '@waybill/database';

/** By form id: when its latest submission that is not spam began. */
export async function latestSubmissionTimes(
  queries: Queries,
  formIds: string[],
): Promise<Map<string, number | null>> {
  const rows = await queries.query<{ id: string; latest: number | null }>(sql`
    select id, (select max(created_at) from submissions where form_id = forms.id and spam = ${false}) as latest
    from forms where id ${among(formIds)}`);
  return new Map(rows.map(({ id, latest }) => [id, latest]));
}
