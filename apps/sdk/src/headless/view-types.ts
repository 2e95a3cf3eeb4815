// What `useForm` and `useField` give. `Names` is the framework's spelling of the props.
import type { Answer, FieldType, Phrase, PhraseValues, TextPart } from '@waybill/domain';
import type { AddedFile, ControlKind, CurrentStep, FormOptions, FormSnapshot } from '@waybill/form-engine';
import type { AnswersOf, AnyForm, KeyOf, OrUndefined } from '../form-types';
import type { LaterView } from './later-view';
import type {
  ButtonProps,
  ControlProps,
  FormProps,
  HeadingProps,
  HoneypotProps,
  InputProps,
  LabelProps,
  NoteProps,
  Spelt,
} from './props';

export type UseFormOptions<Form extends AnyForm = AnyForm> = OrUndefined<
  Omit<FormOptions<AnswersOf<Form>>, 'prefill'> & {
    /** Answers to begin with, by field key. */
    prefill?: OrUndefined<Partial<AnswersOf<Form>>>;
  }
>;

type NumberKeyOf<Form extends AnyForm> = Extract<
  Form['definition']['steps'][number]['fields'][number],
  { type: 'number' }
>['key'];

/** A field's value while it is being filled in, when a number is still the text that was typed. */
export type ValueOf<Form extends AnyForm, Key> = Key extends keyof AnswersOf<Form>
  ? NonNullable<AnswersOf<Form>[Key]> | (Key extends NumberKeyOf<Form> ? string : never)
  : never;

export interface ButtonView<Names> {
  label: string;
  props: Spelt<ButtonProps, Names>;
}

export interface OptionView<Names> {
  value: string;
  label: string;
  checked: boolean;
  /** For its `<input>`, or for its `<option>` in a `<select>`. */
  props: Spelt<InputProps, Names>;
}

export interface FileView<Names> extends AddedFile {
  /** Its name and how it stands, in the form's wording. */
  statusText: string;
  /** What can be done with it now. */
  buttons: (ButtonView<Names> & { action: 'retry' | 'leaveOut' | 'remove' })[];
}

export interface FieldView<Names, Value = Answer, Key extends string = string> {
  key: Key;
  type: FieldType;
  control: ControlKind;
  /** Plain text, with its quoted answers filled. */
  label: string;
  /** The same text with its links and emphasis. */
  labelParts: TextPart[];
  description?: string;
  descriptionParts: TextPart[];
  /** What the two ends of a rating's scale mean. Their options' props say it to screen readers. */
  minLabel?: string;
  maxLabel?: string;
  /** It may share a row with a neighbour that has this too. */
  halfWidth: boolean;
  /** For a `select`, the text of its empty option. */
  placeholder?: string;
  required: boolean;
  /** The answers are on their way, so a change would not be in them. */
  disabled: boolean;
  error?: string;
  /** As entered, valid or not. */
  value: Value | undefined;
  // A method, so that a typed field can be passed to a component that takes any field. It is bound all the same.
  setValue(value: Value | null | undefined): void;
  /** The respondent has left the field, so its error may show. */
  touch: () => void;

  labelProps: Spelt<LabelProps, Names>;
  descriptionProps: NoteProps;
  errorProps: NoteProps;
  /** For its `<input>`, `<textarea>` or `<select>`. Empty for `radios`, `checkboxes` and `paragraph`. */
  inputProps: Spelt<InputProps, Names>;
  /** For the element around its options, or for a component that takes `value` and `setValue`. */
  controlProps: ControlProps;

  options: OptionView<Names>[];
  /** For the `<input>` in which "Other" is typed. Present while that option, the last, is chosen. */
  otherProps?: Spelt<InputProps, Names>;
  /** Takes back an optional answer, since a radio button cannot be unticked. */
  clearButton?: ButtonView<Names>;

  files: FileView<Names>[];
  addFiles: (files: Iterable<File>) => void;
  /** How many files it takes, how large and of which types, in the form's wording. */
  limits?: string;
  limitsProps: NoteProps;
}

/** What does not depend on the other answers. */
export type ControlView<Names> = Omit<FieldView<Names>, 'labelParts' | 'descriptionParts'>;

export interface StepView<Names, Key extends string = string> extends Omit<CurrentStep, 'fields'> {
  /** Such as "Step 1 of 3". Absent where there is only one. */
  progress?: string;
  titleParts: TextPart[];
  descriptionParts: TextPart[];
  fields: FieldView<Names, Answer, Key>[];
}

export interface FormView<Names, Form extends AnyForm = AnyForm> extends Omit<
  FormSnapshot<KeyOf<Form>>,
  'step' | 'later'
> {
  /** With a step, for a form that can be continued later. */
  later?: LaterView<Names>;
  step?: StepView<Names, KeyOf<Form>>;
  /** Undefined unless the current step shows it. */
  field: <Key extends KeyOf<Form>>(key: Key) => FieldView<Names, ValueOf<Form, Key>, Key> | undefined;
  /** Splits any text of the form, such as its description, and fills its quotes. */
  partsOf: (text: string) => TextPart[];
  /** The form is sending, or waiting for uploads. */
  busy: boolean;
  /** One of the form's phrases, such as `optional`. */
  phrase: (name: Phrase, values?: PhraseValues) => string;

  setValue: <Key extends KeyOf<Form>>(key: Key, value: ValueOf<Form, Key> | null | undefined) => void;
  next: () => void;
  back: () => void;
  restart: () => void;
  /** Shows the form in one of `form.languages`, and keeps the answers. */
  setLanguage: (language: string) => void;

  formProps: Spelt<FormProps, Names>;
  /** For the heading of the step, and of the ending. */
  headingProps: Spelt<HeadingProps, Names>;
  /** For the element that holds `notice`. It must be in the page while the notice is empty too. */
  noticeProps: NoteProps;
  honeypotProps: Spelt<HoneypotProps, Names>;
  submitButton: ButtonView<Names>;
  /** Absent on the first step. */
  backButton?: ButtonView<Names>;
  /** Present when the form is done, or has failed to load. */
  restartButton?: ButtonView<Names>;
}
