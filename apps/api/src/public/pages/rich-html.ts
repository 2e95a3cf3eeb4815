import type { TextPart } from '@waybill/domain';
import { markup, type Html } from './html';

/** A link opens beside the page, which may hold answers that are not sent yet. */
export function richHtml(parts: TextPart[]): Html {
  const pieces = parts.map(({ text, bold, italic, href }) => {
    const emphasized = italic ? markup`<em>${text}</em>` : text;
    const styled = bold ? markup`<strong>${emphasized}</strong>` : emphasized;
    return href ? markup`<a href="${href}" target="_blank" rel="noopener noreferrer">${styled}</a>` : styled;
  });
  return markup`${pieces}`;
}
