// A definition can be megabytes. It is encoded once and bound as it is, where the ORM would copy and escape it.
import { FormEntity, sql, type Json, type Queries } from '@waybill/database';
import type { FormDefinition } from '@waybill/domain';
import { imagesIn, keepDraftImages, noteDraftImages } from './images/image-uses';

export async function insertDraft(
  tx: Queries,
  formId: string,
  text: Json<FormDefinition>,
  at: number,
): Promise<void> {
  await tx.query(
    sql`insert into form_drafts (form_id, definition, edit_count, edited_at) values (${formId}, ${text}, 0, ${at})`,
  );
  await noteDraftImages(tx, formId, imagesIn(text));
}

/** Copies the draft to a version, which never changes, and makes that the live one. `by` is a person's name. */
export async function publishDraft(
  tx: Queries,
  formId: string,
  number: number,
  at: number,
  by: string | null,
): Promise<void> {
  await tx.query(sql`insert into form_versions (form_id, number, definition, published_at, published_by)
    select form_id, ${number}, definition, ${at}, ${by} from form_drafts where form_id = ${formId}`);
  await tx.em.nativeUpdate(FormEntity, { id: formId }, { version: number });
  await keepDraftImages(tx, formId);
}
