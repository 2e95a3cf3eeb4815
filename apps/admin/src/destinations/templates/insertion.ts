import { tagOf } from './placeholders';

export type TextControl = HTMLInputElement | HTMLTextAreaElement;

/** A control's text on both sides of its cursor or selection. */
export interface AroundCursor {
  before: string;
  after: string;
}

export function aroundCursor({ value, selectionStart, selectionEnd }: TextControl): AroundCursor {
  return {
    before: value.slice(0, selectionStart ?? value.length),
    after: value.slice(selectionEnd ?? value.length),
  };
}

/** The name alone, if the cursor is within a tag. A `{{` that was only begun is closed. */
export function withinTag(name: string, { before, after }: AroundCursor): string | undefined {
  const lastBrace = before
    .slice(before.lastIndexOf('\n') + 1)
    .match(/\{[{%]|[}%]\}/g)
    ?.at(-1);
  if (!lastBrace?.startsWith('{')) return undefined;
  const isClosed = /\{[{%]|[}%]\}|\n/.exec(after)?.[0].endsWith('}');
  const space = /\s$/.test(before) ? '' : ' ';
  return space + name + (isClosed || lastBrace === '{%' ? '' : ' }}');
}

export function textInsertion(name: string, around: AroundCursor): string {
  return withinTag(name, around) ?? tagOf(name);
}

/** Types over the selection, as a person would: the model follows, and Undo takes it back. */
export function typeInto(control: TextControl, text: string): void {
  control.focus();
  // Nothing newer keeps the control's history.
  document.execCommand('insertText', false, text);
}
