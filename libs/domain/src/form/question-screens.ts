import type { Field } from './definition';
import { isHidden, takesAnswer } from './fields';

/**
 * Cuts a step's fields into what is asked at a time. Two side-by-side questions stay together. A text block goes with
 * the question after it, or with the last one if none follows.
 */
export function screensOf(fields: readonly Field[]): Field[][] {
  const screens: Field[][] = [];
  let texts: Field[] = [];
  let hasRoomBeside = false;
  for (const field of fields) {
    if (isHidden(field)) continue;
    if (!takesAnswer(field)) {
      texts.push(field);
      hasRoomBeside = false;
    } else if (hasRoomBeside && field.halfWidth) {
      screens.at(-1)?.push(field);
      hasRoomBeside = false;
    } else {
      screens.push([...texts, field]);
      texts = [];
      hasRoomBeside = Boolean(field.halfWidth);
    }
  }
  if (texts.length > 0) screens.push([...(screens.pop() ?? []), ...texts]);
  return screens;
}
