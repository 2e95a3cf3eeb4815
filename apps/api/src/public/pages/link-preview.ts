import { imageUrl, plainLabel, type FormDefinition } from '@waybill/domain';
import { markup, type Html } from './html';

/** More than any preview shows. */
const LONGEST_TEXT = 300;

function oneLine(text = ''): string {
  const line = plainLabel(text).replace(/\s+/g, ' ').trim();
  return line.length > LONGEST_TEXT ? `${line.slice(0, LONGEST_TEXT - 1).toWellFormed()}…` : line;
}

/** Never the form's name, which is for its workspace alone. */
export function pageTitleOf({ title, steps }: FormDefinition): string {
  return oneLine(title || steps[0]?.title) || 'Form';
}

/** What chat apps and social networks show for the link. They follow only absolute addresses. */
export function linkPreview(form: FormDefinition, publicUrl: string, path: string): Html[] {
  const { cover, logo } = form.theme ?? {};
  const picture = cover ?? logo;
  const shared = {
    title: pageTitleOf(form),
    description: oneLine(form.description),
    image: picture && imageUrl(publicUrl, picture),
  };
  const openGraph = { type: 'website', url: publicUrl + path, ...shared };
  const twitter = { card: cover ? 'summary_large_image' : 'summary', ...shared };
  const tags = (attribute: string, prefix: string, values: Record<string, string | undefined>) =>
    Object.entries(values).flatMap(([name, content]) =>
      content ? markup`<meta ${attribute}="${prefix}${name}" content="${content}">\n` : [],
    );
  return [
    ...tags('name', '', { description: shared.description }),
    ...tags('property', 'og:', openGraph),
    ...tags('name', 'twitter:', twitter),
  ];
}
