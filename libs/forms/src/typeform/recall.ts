import { quotableFields, writtenTexts, type FormDefinition } from '@waybill/domain';
import type { Report } from './report';
import type { Layout } from './stops';
import { cut, LINE, LONGEST_URL, nameOf, PARAGRAPH, RECALL } from './text';

const NOT_QUOTED =
  'Only an earlier answer can be quoted. A variable or a missing question became “…”, or nothing in an address.';

/** Turns Typeform's recalls into quotes, once every question has its key and its place. */
export function convertRecalls(definition: FormDefinition, { byRef, hidden }: Layout, report: Report): void {
  for (const { path, text, after, isAddress, set } of writtenTexts(definition)) {
    if (!text.includes('{{')) continue;
    const earlier = new Set(quotableFields(definition, after).map(({ key }) => key));
    const longest = isAddress ? LONGEST_URL : path.at(-1) === 'title' ? LINE : PARAGRAPH;
    let room = longest - text.length;
    const converted = text.replace(RECALL, (recall, place: number) => {
      const [, kind, ref] = /^\{\{(\w+):(.*)\}\}$/s.exec(recall) ?? [];
      const field = kind === 'hidden' ? hidden.get(ref) : kind === 'field' && byRef.get(ref)?.question?.field;
      const quote = field && earlier.has(field.key) && `{{${field.key}}}`;
      const isInLink = !isAddress && /\]\([^\s)]*$/.test(text.slice(Math.max(0, place - LONGEST_URL), place));
      if (quote && !isInLink && (room -= quote.length - recall.length) >= 0) return quote;
      report.add('changed', NOT_QUOTED, nameOf({ title: text }));
      return isAddress || isInLink ? '' : '…';
    });
    set(cut(converted, longest));
  }
}
