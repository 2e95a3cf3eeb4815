import type { BuiltStep } from '../parts/view-part';
import { KEYED } from '../view/keyboard';
import { ChoiceKeys } from './choice-keys';
import type { PagerView } from './pager-view';

/** Safari ends an input method's composition before it reports the Enter that ended it, and marks it only so. */
const isComposing = (event: KeyboardEvent) => event.isComposing || Reflect.get(event, 'keyCode') === 229;

/** Enter goes on, and letters and digits choose. */
export function followKeys({ element, questions }: BuiltStep, view: PagerView): void {
  const choices = new Map(questions.map(({ element: row }) => [row, new ChoiceKeys(row)]));
  for (const [row, { hasLetters }] of choices) {
    if (hasLetters) view.hint(row, 'chooseByKey');
    if (row.querySelector('textarea')) view.hint(row, 'newLine');
  }

  function enter(event: KeyboardEvent, target: Element): void {
    // A key that is held down must not race through the questions that are optional.
    if (event.repeat && !event.shiftKey) return event.preventDefault();
    if (target.matches('a, button, summary') || !(element.contains(target) || target.contains(element)))
      return;
    // Other parts put controls of their own in the step.
    if (target.matches('input, select') && !target.closest('.fields')) return;
    // A phone's keyboard has no Shift + Enter.
    const makesLine = event.shiftKey || matchMedia('(pointer: coarse)').matches;
    if (target.matches('textarea') && makesLine) return;
    event.preventDefault();
    const boxes = [...element.querySelectorAll<HTMLInputElement>('.field:not([hidden]) > .box')];
    const beside = boxes[0] === target ? boxes[1] : undefined;
    if (beside && !beside.value) beside.focus();
    else view.forward.click();
  }

  element.addEventListener(KEYED, (keyed) => {
    const event = (keyed as CustomEvent<KeyboardEvent>).detail;
    const target = (element.getRootNode() as ShadowRoot).activeElement;
    if (!target || isComposing(event)) return;
    if (event.key === 'Enter') return enter(event, target);
    const row = target.closest<HTMLElement>('.field');
    if (row && !target.matches('input:not([type=radio], [type=checkbox]), select, textarea'))
      choices.get(row)?.press(event, target);
  });
}
