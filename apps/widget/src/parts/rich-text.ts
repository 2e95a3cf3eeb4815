import { isRich, textFiller, type Ending, type TextPart } from '@waybill/domain';
import { h } from '../view/dom';
import type { BuiltStep, FollowSnapshot } from './view-part';

export { default as css } from '../styles/rich-text.css?inline';

/** A browser does not tick a box for a click on a link in its label. */
function nodeOf({ text, bold, italic, href }: TextPart): Node | string {
  const emphasized = italic ? h('em', {}, text) : text;
  const styled = bold ? h('strong', {}, emphasized) : emphasized;
  return href ? h('a', { href, target: '_blank', rel: 'noopener noreferrer' }, styled) : styled;
}

/** The step is built with its texts as they are written. Those with markup are then shown in parts, and kept filled. */
export function extendStep({ element, form }: BuiltStep): FollowSnapshot {
  const holders = element.querySelectorAll('.label, .consent > span, .help, .text, .lead, .step-title');
  const texts = [...holders].flatMap((holder) => {
    const written = holder.textContent;
    return isRich(written) ? { holder, written, shown: '' } : [];
  });
  return ({ values }) => {
    const partsOf = textFiller(form, values);
    for (const text of texts) {
      const parts = partsOf(text.written);
      const shown = JSON.stringify(parts);
      // A link that is replaced would lose the focus.
      if (shown !== text.shown) text.holder.replaceChildren(...parts.map(nodeOf));
      text.shown = shown;
    }
  };
}

/** The server has filled an ending's quotes. */
export function extendEnding(screen: HTMLElement, { titleParts, messageParts }: Ending): void {
  if (titleParts) screen.querySelector('.title')?.replaceChildren(...titleParts.map(nodeOf));
  if (messageParts) screen.querySelector('#ending')?.replaceChildren(...messageParts.map(nodeOf));
}
