// The part of a push that concerns the form itself. The caller holds the transaction, and the lock on the form.
import { FormEntity, sql, type FormRecord, type Json, type Queries } from '@waybill/database';
import type { FormDefinition, Switches } from '@waybill/domain';
import { imagesIn, noteDraftImages } from './images/image-uses';
import { assignSlug } from './slugs';
import { insertDraft, publishDraft } from './write-draft';

export type FormSettings = Required<
  Pick<
    FormRecord,
    'name' | 'notificationEmail' | 'allowedOrigins' | 'movedFrom' | 'fileLinks' | keyof Switches
  >
> & { slug: string | null };

export interface PushedForm {
  id: string;
  workspaceId: string;
  isNew: boolean;
  settings: FormSettings;
  closed: boolean | undefined;
  /** Set when the draft is to be replaced. */
  draft: Json<FormDefinition> | undefined;
  /** Set when the draft is then to be published, under this number. */
  version: number | undefined;
  by: string;
}

export async function writePushedForm(tx: Queries, form: PushedForm): Promise<void> {
  const { id, workspaceId, closed, draft, version, by } = form;
  const { slug, ...settings } = form.settings;
  const now = Date.now();
  if (form.isNew) {
    await tx.em.insert(FormEntity, { id, workspaceId, ...settings, closed: closed ?? false, createdAt: now });
    if (draft) await insertDraft(tx, id, draft, now);
  } else {
    await tx.em.nativeUpdate(FormEntity, { id }, { ...settings, ...(closed !== undefined && { closed }) });
    if (draft) {
      await tx.query(sql`update form_drafts
        set definition = ${draft}, edit_count = edit_count + 1, edited_by = ${by}, edited_at = ${now}
        where form_id = ${id}`);
      await noteDraftImages(tx, id, imagesIn(draft));
    }
  }
  await assignSlug(tx, workspaceId, id, slug);
  if (version !== undefined) await publishDraft(tx, id, version, now, by);
}
