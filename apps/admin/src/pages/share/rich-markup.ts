import { filledParts } from '@waybill/domain';
import escape from 'escape-html';
import { tag } from './snippets';

/** A form's text as HTML. A page without scripts cannot quote an answer, so each quote reads as if it were blank. */
export function richMarkup(text: string): string {
  return filledParts(text, () => '')
    .map(({ text: words, bold, italic, href }) => {
      const emphasized = italic ? `<em>${escape(words)}</em>` : escape(words);
      const styled = bold ? `<strong>${emphasized}</strong>` : emphasized;
      return href
        ? `${tag('a', { href, target: '_blank', rel: 'noopener noreferrer' })}${styled}</a>`
        : styled;
    })
    .join('');
}
