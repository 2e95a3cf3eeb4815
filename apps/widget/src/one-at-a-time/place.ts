// Which of a step's questions is on show. The engine knows only the step.
import { answerOf, takesAnswer, type Field } from '@waybill/domain';
import { readStored, writeStored, type FormSnapshot } from '@waybill/form-engine';

export interface Place {
  /** The step's place among the form's steps. */
  step: number;
  /** Among the step's screens, from 0, or `OPENING`. */
  screen: number;
  /** Logic and edits move a question, which is then found by this. */
  key?: string;
}

/** The screen with the form's title and introduction. */
export const OPENING = -1;

const storageKey = (formId: string) => `waybill:${formId}:question`;

/** A preview has no id, and stores nothing. */
export function savePlace(formId: string, place: Place): void {
  if (formId) writeStored(storageKey(formId), place);
}

export function screenWith(screens: Field[][], key: string | undefined): number | undefined {
  const found = screens.findIndex((fields) => fields.some((field) => field.key === key));
  return found < 0 ? undefined : found;
}

/** Where a response that was begun goes on: where this tab left it, or else at its first question without an answer. */
export function resumedScreen({ form, step, values }: FormSnapshot, screens: Field[][]): number {
  const saved = form && readStored<Place>(storageKey(form.id));
  const left = saved?.step === step?.index ? screenWith(screens, saved?.key) : undefined;
  const isBlank = (field: Field) => takesAnswer(field) && String(answerOf(values, field.key) ?? '') === '';
  const open = screens.findIndex((fields) => fields.some(isBlank));
  return left ?? (open < 0 ? screens.length - 1 : open);
}
