/** `{{ … }}` or `{% … %}` on one line. One that is never closed does not run on into the next. */
export const LIQUID_TAG = /\{\{(?:(?!\{\{).)*?\}\}|\{%(?:(?!\{%).)*?%\}/;

const QUOTED_OR_SPACE = /"[^"]*"|'[^']*'|[“”„]([^“”"]*)[“”"]|[‘’‚](.*?)[‘’'](?!\p{L})|\u00a0/gu;

function straighten(piece: string, inDouble?: string, inSingle?: string): string {
  const text = inDouble ?? inSingle;
  if (text === undefined) return piece === '\u00a0' ? ' ' : piece;
  return inDouble !== undefined || text.includes("'") ? `"${text}"` : `'${text}'`;
}

/** Phones and word processors curl quotes, which Liquid does not know. Those in the text around a tag are meant. */
export function straightenTags(template: string): string {
  return template.replace(new RegExp(LIQUID_TAG, 'g'), (tag) => tag.replace(QUOTED_OR_SPACE, straighten));
}
