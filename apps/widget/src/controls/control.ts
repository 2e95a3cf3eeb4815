import type { Answer, Field, FormDefinition } from '@waybill/domain';
import type { AddedFile, FormController } from '@waybill/form-engine';

/** What a respondent operates to answer one field. */
export interface Control {
  element: HTMLElement;
  /** How it is labelled: as one input, as a box beside its label, or as a group with that ARIA role. */
  role: 'input' | 'checkbox' | 'radiogroup' | 'group';
  /** As entered, valid or not. */
  read?(): Answer;
  /** Where an error leads, if not to its first input. */
  focus?(): void;
  /** For a control whose answer the engine makes, from the files that it is given. */
  showFiles?(files: AddedFile[]): void;
}

export interface ControlProps {
  form: FormDefinition;
  field: Field;
  id: string;
  /** What it starts with. That may have been entered in an earlier version, into a control of another type. */
  value: Answer | undefined;
  controller: FormController;
}

export type CreateControl = (props: ControlProps) => Control;
