import type { Field } from '@waybill/domain';
import type { FormController, FormSnapshot, LoadedForm } from '@waybill/form-engine';
import type { FieldView } from '../view/field-view';

/** A step whose elements have just been made. */
export interface BuiltStep {
  element: HTMLFormElement;
  form: LoadedForm;
  controller: FormController;
  questions: FieldView[];
  /** The element of each question and text block. */
  rows: Map<Field, HTMLElement>;
  /** What the step's buttons do. A part may put its own in their place. */
  next: () => void;
  back: () => void;
}

/** The card, just after it has been given a new screen: a step, an ending or a message. */
export interface FilledCard {
  card: HTMLElement;
  host: HTMLElement;
  form: Partial<LoadedForm>;
}

export type FollowSnapshot = (snapshot: FormSnapshot) => void;

/** What the module of one `Feature` adds to the widget, for the forms that use it. */
export interface ViewPart {
  css?: string;
  /** What it returns is called with each snapshot, after the step has followed it. */
  extendStep?(step: BuiltStep): FollowSnapshot | undefined;
  dressCard?(filled: FilledCard): void;
}
