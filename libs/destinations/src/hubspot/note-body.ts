import { ADDRESS_DETAILS, visitValues } from '@waybill/domain';
import escapeHtml from 'escape-html';
import { responseLink } from '../admin-links';
import type { Payload } from '../kind';
import { entriesOf, type Entry } from '../response-text';
import { longestFitting, shortened } from '../shortening';
import { answersWere } from '../warnings';

export const LONGEST_NOTE = 65_536;
const LONGEST_LABEL = 200;

export interface NoteBody {
  html: string;
  warning?: string;
}

/** How a note names its delivery. The brackets keep a key from matching its own Re-sends. */
export const markOf = (key: string) => `[${key}]`;

const text = (plain: string) => escapeHtml(plain).replaceAll('\n', '<br>');

function answer({ value, files }: Entry, longest: number): string {
  if (!files?.length || value.length > longest) return text(shortened(value, longest));
  return files.map(({ name, url }) => `<a href="${escapeHtml(url)}">${text(name)}</a>`).join('<br>');
}

/** Every answer, within HubSpot's limit: the longest are shortened, and no more than they must be. */
export function noteBody(payload: Payload, publicUrl: string): NoteBody {
  const { form, test, key } = payload;
  const entries: Entry[] = [...entriesOf(payload), ...visitValues(payload, ADDRESS_DETAILS)];
  const link = `<a href="${escapeHtml(responseLink(payload, publicUrl))}">Open response</a>`;

  const compose = (longest: number): NoteBody => {
    const cut = entries.filter(({ value }) => value.length > longest).length;
    const warning = cut > 0 ? `${answersWere(cut)} shortened in the note to fit HubSpot's limit.` : undefined;
    const paragraphs = [
      `<strong>${test ? 'Test response' : payload.abandoned ? 'Abandoned response' : 'Response'} to ${text(shortened(form.name, LONGEST_LABEL))}</strong>`,
      ...entries.map(
        (entry) =>
          `<strong>${text(shortened(entry.label, Math.min(LONGEST_LABEL, longest)))}</strong><br>${answer(entry, longest)}`,
      ),
      ...(warning ? [warning] : []),
      `${test ? 'These are sample answers.' : link}<br>Waybill ${markOf(key)}`,
    ];
    return { html: paragraphs.map((paragraph) => `<p>${paragraph}</p>`).join(''), warning };
  };

  // The plain length is a cheap lower bound, which spares escaping megabytes in vain.
  const fits = (longest: number) =>
    entries.reduce((sum, { value }) => sum + Math.min(value.length, longest), 0) <= LONGEST_NOTE &&
    compose(longest).html.length <= LONGEST_NOTE;

  if (fits(LONGEST_NOTE)) return compose(LONGEST_NOTE);
  return compose(longestFitting(fits, { shortest: 1, tooLong: LONGEST_NOTE }));
}
