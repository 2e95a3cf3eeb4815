// A field type is defined in two parts, so that a bundler can leave the second out of a respondent's download.
import type { Comparable } from '../form/comparable';
import type { Answer, ChoiceOption, Field, Operator } from '../form/definition';
import type { Parsed } from '../form/parsed';
import type { DefinitionProblem } from '../form/problems';
import type { Scalar } from '../form/text';
import type { Phrase } from '../form/wording';

/** What an answer is, for code that treats all types of one kind alike. */
export type ValueKind =
  | 'text'
  | 'number'
  /** A day, as `2030-12-31`. */
  | 'date'
  /** Whether a box is ticked. */
  | 'boolean'
  /** The value of one of the field's options. */
  | 'choice'
  /** A list of such values. */
  | 'choices'
  /** A list of uploaded files. */
  | 'files'
  /** The field takes no answer. */
  | 'none';

export type TextFormat = 'line' | 'multiline' | 'email' | 'phone' | 'url';

/** The members of a field that only some types use. */
export type FieldSetting = Exclude<
  keyof Field,
  'key' | 'type' | 'label' | 'inputNames' | 'showIf' | 'hideIf'
>;

/** Reads input that may be anything at all. Undefined when it is blank. */
export type InputReader<Value = Answer> = (
  raw: unknown,
  field: Field,
  language?: string,
) => Parsed<Value> | undefined;

/** A negative operator is the opposite of its positive one, and `answered` means the same for every type. */
export type Comparison = (given: Comparable, operator: Operator, wanted: Scalar) => boolean;

type KindAndFormat =
  | { kind: 'text'; format: TextFormat }
  | { kind: Exclude<ValueKind, 'text'>; format?: never };

/** What filling in a form needs. The widget carries this part of every type. */
export type FieldTypeCore = KindAndFormat & {
  /** The respondent never sees it, so its answer comes from the link or the default. */
  hidden?: true;
  /**
   * Gives the answer to store. Reading that again must give the same JSON, members in the same order, because
   * answers are compared as text.
   */
  read: InputReader;
  /** Puts the value in a condition's rule into the form that answers have. By default, `read` does. */
  readRuleValue?: InputReader<Scalar>;
  /** By default, `compareScalar`. */
  compare?: Comparison;
};

/** A whole answer, or one item of a list. */
export interface AnswerItem {
  /** As a program takes it. */
  value: string;
  /** As a person reads it. */
  label: string;
}

/** How a page without scripts shows a field. An `input` is a box that takes typed text. */
export type HtmlControl =
  | { control: 'input'; attributes: Record<string, Scalar> }
  | { control: 'file'; attributes: Record<string, Scalar> }
  | { control: 'textarea' | 'select' | 'radios' | 'checkboxes' | 'checkbox' | 'hidden' | 'paragraph' };

/** Where the values of one name in a plain post came from. */
export interface PostedSource {
  /** What the page may be written in, where the post does not say and `language` is only the visitor's. */
  pageLanguages?: string[];
  field: Field;
  language?: string;
  /** The type of the input, where the post tells. */
  input?: 'text' | 'number';
}

/** What only the server and the admin need. */
export interface FieldTypeDetails {
  /** They must agree with `canBeRequired`, `canBePreset` and `hasOptions`, which a browser goes by. */
  settings: readonly FieldSetting[];
  /** Of its settings. Those of options, ranges and the default are found for every type alike. */
  problems: (field: Field) => DefinitionProblem[];
  operators: readonly Operator[];
  /** Lists every answer that the field can have. Null for a type whose answers are free. */
  choices: ((field: Field) => ChoiceOption[]) | null;
  /**
   * Also gets the value in a condition's rule. Search finds a label only where the stored answer contains it, or
   * where it is an option's.
   */
  display: (answer: Answer, field: Field) => AnswerItem[];
  /** For "Send test". It is the same every time, and an address in it reaches nobody. */
  sample: (field: Field) => Answer | undefined;
  html: (field: Field) => HtmlControl;
  /**
   * Settles a plain post's values before they are read, or gives undefined to leave them as they are. Null for a type
   * whose values mean the same whatever input sent them.
   */
  settlePosted: ((texts: string[], source: PostedSource) => Parsed<Scalar[], Phrase> | undefined) | null;
}
