// Which form needs which image. Each function runs in the transaction that changes the form, under its lock.
import { sql, type Json, type SqlQueries } from '@waybill/database';
import { IMAGE_NAME, THEME_IMAGES, type FormDefinition } from '@waybill/domain';

/** Found in the text, which can be megabytes and need not be parsed for this. A quote within a string is escaped. */
export function imagesIn(definition: Json<FormDefinition>): string[] {
  const members = definition.matchAll(new RegExp(`"(?:${THEME_IMAGES.join('|')})":"([\\w.]{68,69})"`, 'g'));
  const names = [...members].flatMap(([, name = '']) => (IMAGE_NAME.test(name) ? name : []));
  return [...new Set(names)];
}

/** The draft now shows these images, besides any of a version that it was restored from. */
export async function noteDraftImages(tx: SqlQueries, formId: string, names: string[]): Promise<void> {
  await tx.query(sql`update form_images set unused_since = ${Date.now()}
    where form_id = ${formId} and not published and unused_since is null`);
  for (const name of names) {
    await tx.query(sql`insert into form_images (form_id, name, published) values (${formId}, ${name}, false)
      on conflict (form_id, name) do update set unused_since = null`);
  }
}

/** A version can always be restored, so its images stay for as long as the form. */
export async function keepDraftImages(tx: SqlQueries, formId: string): Promise<void> {
  await tx.query(
    sql`update form_images set published = true where form_id = ${formId} and unused_since is null`,
  );
}

/** The form has been given this image, which its draft may show next. */
export async function noteUpload(tx: SqlQueries, formId: string, name: string): Promise<void> {
  await tx.query(sql`insert into form_images (form_id, name, published, unused_since)
    values (${formId}, ${name}, false, ${Date.now()})
    on conflict (form_id, name) do update set unused_since = excluded.unused_since
    where form_images.unused_since is not null`);
}

export async function imagesUsedBy(queries: SqlQueries, formId: string): Promise<string[]> {
  const rows = await queries.query<{ name: string }>(
    sql`select name from form_images where form_id = ${formId}`,
  );
  return rows.map(({ name }) => name);
}
