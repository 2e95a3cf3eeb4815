// `forms.slug` is the slug that a form has now. `form_slugs` also keeps those that it had, so published links last.
import { Injectable } from '@nestjs/common';
import { Refusal } from '@waybill/contracts';
import { Batcher, Database, given, joinByKey, lockName, sql, type SqlQueries } from '@waybill/database';

function taken(message: string): Refusal {
  return new Refusal(409, `slug: ${message}`, { errors: [{ field: 'slug', message }] });
}

/**
 * Gives a form of that workspace a slug that `slugSchema` has read, or with null takes its slug away. Another form's
 * former slug can be had only within its workspace, and by someone from whom that form is not hidden.
 */
export async function assignSlug(
  tx: SqlQueries,
  workspaceId: string,
  formId: string,
  slug: string | null,
  hiddenFormIds: readonly string[] = [],
): Promise<void> {
  if (slug !== null) {
    await tx.query(lockName(`slug ${slug}`));
    const [holder] = await tx.query<{
      id: string;
      workspace_id: string;
      name: string;
      slug: string | null;
    }>(sql`
      select forms.id, workspace_id, name, forms.slug from form_slugs join forms on forms.id = form_id
      where form_slugs.slug = ${slug} and form_id <> ${formId}`);
    if (holder && (holder.workspace_id !== workspaceId || hiddenFormIds.includes(holder.id)))
      throw taken(`“${slug}” is taken. Choose another slug.`);
    if (holder?.slug === slug)
      throw taken(
        `“${slug}” is taken by the form “${holder.name}”. Choose another slug, or change that form's first.`,
      );
  }
  const changed = await tx.query(
    sql`update forms set slug = ${slug} where id = ${formId} and workspace_id = ${workspaceId} returning 1`,
  );
  if (changed.length === 0) throw Refusal.notFound('form');
  if (slug === null) return;
  await tx.query(sql`insert into form_slugs (slug, form_id) values (${slug}, ${formId})
    on conflict (slug) do update set form_id = excluded.form_id`);
}

/** So that a push's dry run tells of it too. */
export async function refuseForeignSlug(
  queries: SqlQueries,
  workspaceId: string,
  slug: string,
): Promise<void> {
  const holders = await queries.query(sql`select 1 from form_slugs join forms on forms.id = form_id
    where form_slugs.slug = ${slug} and workspace_id <> ${workspaceId}`);
  if (holders.length > 0)
    throw taken(
      `“${slug}” is taken in another workspace. Choose another slug, or use a token of that workspace.`,
    );
}

/** Where slugs lead, for respondents. */
@Injectable()
export class Slugs {
  // Read for every request, so that a change takes effect at once in every process.
  private readonly forms = new Batcher<string, string | undefined>(async (slugs) => {
    const wanted = [...new Set(slugs)].map((slug) => ({ slug }));
    const rows = await this.database.intake.query<{ slug: string; form_id: string }>(sql`
      select form_slugs.slug, form_id from ${given({ slug: 'text' }, wanted)}
      ${joinByKey('form_slugs', sql`form_slugs.slug = given.slug`)}`);
    return slugs.map((slug) => rows.find((row) => row.slug === slug)?.form_id);
  });

  constructor(private readonly database: Database) {}

  /** By its present slug or a former one. */
  formIdOf(slug: string): Promise<string | undefined> {
    return this.forms.add(slug);
  }
}
