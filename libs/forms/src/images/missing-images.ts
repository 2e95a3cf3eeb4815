import { sql, type SqlQueries } from '@waybill/database';
import { THEME_IMAGES, type Theme, type ThemeImage } from '@waybill/domain';

const CALLED: Record<ThemeImage, string> = { logo: 'logo', cover: 'cover', pageImage: 'page background' };

export async function hasImage(queries: SqlQueries, name: string): Promise<boolean> {
  return (await queries.query(sql`select 1 from images where name = ${name}`)).length > 0;
}

/** A form's file names its images and does not hold them. This says so, for each that this server lacks. */
export async function missingImageNotes(queries: SqlQueries, theme: Theme = {}): Promise<string[]> {
  const notes: string[] = [];
  for (const member of THEME_IMAGES) {
    const name = theme[member];
    if (!name || (await hasImage(queries, name))) continue;
    notes.push(
      `The ${CALLED[member]} is not on this server, since a form's file holds no images. The form does without it until you upload it under Design.`,
    );
  }
  return notes;
}
