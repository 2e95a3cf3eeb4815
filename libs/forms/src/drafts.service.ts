import { Injectable } from '@nestjs/common';
import { record, type Actor } from '@waybill/audit';
import {
  Refusal,
  toFieldProblems,
  type Draft,
  type SaveDraftRequest,
  type SeenDraft,
} from '@waybill/contracts';
import { Database, lockRows, sql, type Queries, type Sql } from '@waybill/database';
import { imagesOf } from '@waybill/domain';
import { FileStore } from '@waybill/files';
import { ownTurn } from '@waybill/runtime';
import { noteDraftImages } from './images/image-uses';
import { pacedJson, pacedProblems } from './paced';
import { readDraft, readDraftState, type DraftState } from './read-draft';
import { requireStorageFor } from './require-storage';
import { publishDraft } from './write-draft';

/** A form has one draft, shared by all who edit it. Publishing copies it to a version, which never changes. */
@Injectable()
export class DraftsService {
  constructor(
    private readonly database: Database,
    private readonly store: FileStore,
  ) {}

  get(workspaceId: string, formId: string): Promise<Draft> {
    return readDraft(this.database, workspaceId, formId);
  }

  async save(editor: Actor, formId: string, { definition, editCount }: SaveDraftRequest): Promise<Draft> {
    const text = sql`${await pacedJson(definition)}`;
    const state = await this.change(editor, formId, (tx, draft) =>
      replace(tx, editor, formId, draft, text, editCount, imagesOf(definition.theme)),
    );
    return { definition, ...state };
  }

  async discard(editor: Actor, formId: string, { editCount }: SeenDraft): Promise<Draft> {
    await this.change(editor, formId, async (tx, draft) => {
      if (draft.version === null)
        throw new Refusal(409, 'This form was never published, so there is no version to go back to.');
      await replace(tx, editor, formId, draft, definitionOf(formId, draft.version), editCount);
    });
    return this.get(editor.workspaceId, formId);
  }

  /** Makes the draft what that version is. The live version stays. */
  async restore(editor: Actor, formId: string, number: number, { editCount }: SeenDraft): Promise<Draft> {
    await this.change(editor, formId, async (tx, draft) => {
      const found = await tx.query(
        sql`select 1 from form_versions where form_id = ${formId} and number = ${number}`,
      );
      if (found.length === 0) throw Refusal.notFound('version');
      await replace(tx, editor, formId, draft, definitionOf(formId, number), editCount);
    });
    return this.get(editor.workspaceId, formId);
  }

  async publish(editor: Actor, formId: string, seen: SeenDraft): Promise<Draft> {
    const { definition, editCount: checked } = await this.get(editor.workspaceId, formId);
    const problems = await pacedProblems(definition);
    const state = await this.change(editor, formId, async (tx, draft) => {
      refuseIfUnseen(draft, seen.editCount);
      // A double click, or two people at once, make one version.
      if (!draft.unpublishedChanges || draft.editCount !== checked) return;
      if (problems.length > 0) throw Refusal.invalid(toFieldProblems(problems, ['definition']));
      requireStorageFor(definition, this.store, ['definition']);
      const version = (draft.version ?? 0) + 1;
      await publishDraft(tx, formId, version, Date.now(), editor.name);
      await record(tx, editor, 'form.published', { formId, details: { version } });
    });
    // If it was edited while it was being checked, what it has become is checked in turn.
    return state.editCount === checked ? { definition, ...state } : this.publish(editor, formId, seen);
  }

  /** One change to a form at a time, each seeing the draft as the last one left it. */
  private async change(
    { workspaceId }: Actor,
    formId: string,
    work: (tx: Queries, draft: DraftState) => Promise<void>,
  ): Promise<DraftState> {
    const state = await this.database.transaction(async (tx) => {
      await tx.query(
        sql`select id from forms where id = ${formId} and workspace_id = ${workspaceId} ${lockRows('forms')}`,
      );
      await work(tx, await readDraftState(tx, workspaceId, formId));
      return readDraftState(tx, workspaceId, formId);
    });
    await ownTurn();
    return state;
  }
}

function definitionOf(formId: string, number: number): Sql {
  return sql`(select definition from form_versions where form_id = ${formId} and number = ${number})`;
}

async function replace(
  tx: Queries,
  editor: Actor,
  formId: string,
  draft: DraftState,
  definition: Sql,
  seenEditCount: number | undefined,
  images: string[] = [],
): Promise<void> {
  const changed = await tx.query(sql`
    update form_drafts
    set definition = given.text, edit_count = edit_count + 1, edited_by = ${editor.name}, edited_at = ${Date.now()}
    from (select cast(${definition} as text) as text) as given
    where form_id = ${formId} and definition <> given.text returning 1`);
  // A save that changes nothing is no conflict, so one whose reply was lost can be sent again. A refusal rolls back.
  if (changed.length === 0) return;
  refuseIfUnseen(draft, seenEditCount);
  await noteDraftImages(tx, formId, images);
}

function refuseIfUnseen({ editCount, editedBy, editedAt }: DraftState, seen: number | undefined): void {
  if (seen === undefined || seen === editCount) return;
  throw new Refusal(
    409,
    `${editedBy ?? 'Somebody'} edited this draft at ${editedAt}. Read it again: its editCount is ${editCount}, not ${seen}.`,
  );
}
