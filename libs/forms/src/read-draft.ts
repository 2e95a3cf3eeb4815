import { Refusal, type Draft } from '@waybill/contracts';
import {
  among,
  fromJson,
  sql,
  toTimestamp,
  type Flag,
  type Json,
  type Queries,
  type Sql,
} from '@waybill/database';
import type { FormDefinition } from '@waybill/domain';
import { ownTurn } from '@waybill/runtime';

/** For a row of `forms`. Comparing texts is enough, since the schema gives every definition one key order. */
const UNPUBLISHED_CHANGES = sql`not exists (
  select 1 from form_versions as live join form_drafts as edited on edited.form_id = live.form_id
  where live.form_id = forms.id and live.number = forms.version and live.definition = edited.definition)`;

export type DraftState = Omit<Draft, 'definition'>;

interface DraftRow {
  definition: Json<FormDefinition> | null;
  edit_count: number;
  edited_by: string | null;
  edited_at: number;
  version: number | null;
  unpublished: Flag;
}

async function read(queries: Queries, workspaceId: string, formId: string, definition: Sql) {
  const [row] = await queries.query<DraftRow>(sql`
    select ${definition} as definition, edit_count, edited_by, edited_at, version, ${UNPUBLISHED_CHANGES} as unpublished
    from forms join form_drafts on form_drafts.form_id = forms.id
    where forms.id = ${formId} and workspace_id = ${workspaceId}`);
  if (!row) throw Refusal.notFound('form');
  const state: DraftState = {
    editCount: row.edit_count,
    editedBy: row.edited_by,
    editedAt: toTimestamp(row.edited_at),
    version: row.version,
    unpublishedChanges: Boolean(row.unpublished),
  };
  return { state, text: row.definition ?? '' };
}

export async function readDraftState(
  queries: Queries,
  workspaceId: string,
  formId: string,
): Promise<DraftState> {
  return (await read(queries, workspaceId, formId, sql`null`)).state;
}

/** Call outside a transaction: a large definition is parsed in a turn of its own. */
export async function readDraft(queries: Queries, workspaceId: string, formId: string): Promise<Draft> {
  const { state, text } = await read(queries, workspaceId, formId, sql`definition`);
  await ownTurn();
  const definition = fromJson<FormDefinition>(text);
  await ownTurn();
  return { definition, ...state };
}

export async function withUnpublishedChanges(queries: Queries, formIds: string[]): Promise<Set<string>> {
  const rows = await queries.query<{ id: string }>(
    sql`select id from forms where id ${among(formIds)} and ${UNPUBLISHED_CHANGES}`,
  );
  return new Set(rows.map(({ id }) => id));
}
