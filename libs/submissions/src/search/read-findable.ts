import { among, sql, type Queries } from '@waybill/database';
import { MissingVersion } from '@waybill/forms';
import type { FormHistory } from '../responses/form-history';
import { readRow, type Fields, type SubmissionRow } from '../responses/stored-submission';
import { findableBy } from './search';
import type { Findable } from './terms';

/** A version that is lost or damaged must not keep all other responses out of the index. */
function noneIfLost(error: unknown): null {
  if (error instanceof MissingVersion || error instanceof SyntaxError) return null;
  throw error;
}

/** By revision. One that is gone or cannot be read is left out. */
export async function readFindable(
  queries: Queries,
  history: FormHistory,
  formId: string,
  revisionIds: string[],
): Promise<Map<string, Findable>> {
  const rows = await queries.query<SubmissionRow>(sql`
    select id as revision_id, form_version, answers, utm, respondent, attribution, outcome
    from revisions where id ${among(revisionIds)}`);
  const versions = new Map<number, Fields | null>();
  const found = new Map<string, Findable>();
  for (const row of rows) {
    const { form_version: version } = row;
    if (!versions.has(version))
      versions.set(version, await history.fieldsOf(queries, formId, version).catch(noneIfLost));
    const fields = versions.get(version);
    if (fields) found.set(row.revision_id, findableBy(readRow(row, fields)));
  }
  return found;
}
