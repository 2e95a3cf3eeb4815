import { textFiller, textOfParts, type TextPart } from '@waybill/domain';
import type { FormSnapshot } from '@waybill/form-engine';

type Filler = (text: string) => TextPart[];

const fillers = new WeakMap<FormSnapshot, Filler>();

export function fillerOf(snapshot: FormSnapshot): Filler {
  const filler = fillers.get(snapshot) ?? textFiller(snapshot.form ?? { steps: [] }, snapshot.values);
  fillers.set(snapshot, filler);
  return filler;
}

/** A text of the form as it reads now: as plain text, and in parts. */
export function shownText(
  snapshot: FormSnapshot,
  written: string | undefined,
): [string | undefined, TextPart[]] {
  const parts = fillerOf(snapshot)(written ?? '');
  return [written && textOfParts(parts), parts];
}
