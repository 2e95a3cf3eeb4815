import type { TextPart } from './rich-text';
import type { Theme } from './theme';
import type { Translation } from './translation';
import type { Wording } from './wording';

export type Phase = 'partial' | 'complete';

export const FIELD_TYPES = [
  'text',
  'textarea',
  'email',
  'phone',
  'url',
  'number',
  'date',
  'single_choice',
  'multiple_choice',
  'dropdown',
  'rating',
  'consent',
  'file',
  'hidden',
  'text_block',
] as const;
export type FieldType = (typeof FIELD_TYPES)[number];

/** One file in the answer to a file field. */
export interface UploadedFile {
  id: string;
  name: string;
  /** In bytes. */
  size: number;
  /** A media type, told from the content where that is possible. */
  type: string;
  /** Empty until the file belongs to a submission. */
  url: string;
}

export type Answer = string | number | boolean | string[] | UploadedFile[];
/** By field key. Read one with `answerOf`: a key may be `constructor`. */
export type Answers = Record<string, Answer>;

export const COMPARISONS = ['is', 'is_not', 'greater_than', 'at_least', 'less_than', 'at_most'] as const;
export const OPERATORS = [
  'is',
  'is_not',
  'greater_than',
  'at_least',
  'less_than',
  'at_most',
  'contains',
  'not_contains',
  'answered',
  'not_answered',
] as const;
export type Operator = (typeof OPERATORS)[number];

export interface AnswerRule {
  type: 'answer';
  key: string;
  operator: Operator;
  value?: string | number | boolean;
}

export interface ScoreRule {
  type: 'score';
  operator: (typeof COMPARISONS)[number];
  value: number;
}

export interface OutcomeRule {
  type: 'outcome';
  operator: 'is' | 'is_not';
  /** The outcome's id, so that renaming the outcome breaks nothing. */
  value: string;
}

export type Rule = AnswerRule | ScoreRule | OutcomeRule;

export interface ConditionGroup {
  type: 'all' | 'any';
  conditions: Condition[];
}

export type Condition = Rule | ConditionGroup;

/** Both test earlier answers only. With both set, `hideIf` wins. */
export interface Conditional {
  showIf?: Condition;
  hideIf?: Condition;
}

export interface ChoiceOption {
  /** What is stored and delivered; it stays when the label changes. */
  value: string;
  label: string;
  points?: number;
}

/** Both ends are included. */
export interface PointsRange {
  min?: number;
  max?: number;
  points: number;
}

export interface Field extends Conditional {
  key: string;
  type: FieldType;
  /** The question, or a text block's text. */
  label: string;
  required?: boolean;
  description?: string;
  placeholder?: string;
  /** An HTML autofill token, such as `given-name`. */
  autocomplete?: string;
  options?: ChoiceOption[];
  /** Bounds of a number, of a rating's scale, or of how many options are ticked. */
  min?: number;
  max?: number;
  defaultValue?: string;
  /** The URL parameter that fills it in: the key by default, `false` for none. */
  prefill?: string | false;
  /** Earned by any answer, or by a ticked consent. */
  points?: number;
  /** For a number or rating; the first range that holds the answer counts. */
  ranges?: PointsRange[];
  /** Other names under which a plain post may send its answer. */
  inputNames?: string[];
  maxFiles?: number;
  /** The size of each file, where a megabyte is 1,048,576 bytes. */
  maxMegabytes?: number;
  /** Extensions and media types, as in HTML: `.pdf`, `image/*`. Without any, every type is taken. */
  accept?: string[];
  /** For an email: refuses addresses at free mail providers. */
  workEmail?: boolean;
  /** For an email: a domain here stands for its subdomains too. */
  allowedDomains?: string[];
  refusedDomains?: string[];
  /** In characters. */
  minLength?: number;
  maxLength?: number;
  /** A regular expression in RE2's syntax, which the whole answer must match. */
  pattern?: string;
  /** What an answer that does not match is told. */
  patternMessage?: string;
  /** Adds an option whose answer the respondent types. */
  other?: boolean;
  otherLabel?: string;
  /** What the two ends of a rating's scale mean. */
  minLabel?: string;
  maxLabel?: string;
  /** It shares a row with a neighbour that has this too, where there is room. */
  halfWidth?: boolean;
}

export interface Step extends Conditional {
  title?: string;
  description?: string;
  /** Passing this step stores a partial submission. */
  partialSubmit?: boolean;
  fields: Field[];
}

export const SCHEDULER_NAMES = ['calendly', 'calcom', 'hubspot'] as const;
export type SchedulerName = (typeof SCHEDULER_NAMES)[number];

export interface Scheduler {
  provider: SchedulerName;
  /** The booking page, as the scheduler shares it. */
  url: string;
}

export interface WrittenEnding {
  title: string;
  message?: string;
  /** Always http or https. */
  redirectUrl?: string;
  /** A last step, once the answers are stored. A redirect waits for the booking. */
  scheduler?: Scheduler;
}

/** As a respondent is given it: its quotes are filled, and `title` and `message` are plain text. */
export interface Ending extends WrittenEnding {
  /** Present where the text has links, emphasis or quotes. */
  titleParts?: TextPart[];
  messageParts?: TextPart[];
}

export interface Outcome {
  id: string;
  name: string;
  /** Tests answers and score. Without one, the outcome takes everyone who is left. */
  when?: Condition;
  ending?: Partial<WrittenEnding>;
}

interface Presentation {
  title?: string;
  description?: string;
  theme?: Theme;
  wording?: Partial<Wording>;
  /** A BCP 47 tag, such as `de` or `pt-BR`. */
  language?: string;
  /** Follows the language when absent. */
  direction?: 'ltr' | 'rtl';
}

export interface FormDefinition extends Presentation {
  steps: Step[];
  /** The first that holds is the submission's outcome. */
  outcomes?: Outcome[];
  ending?: Partial<WrittenEnding>;
  /** The input that is a plain post's spam trap, besides `_gotcha`. */
  honeypotName?: string;
  /** By language tag. */
  translations?: Record<string, Translation>;
}

export type PublicField = Omit<Field, 'points' | 'ranges' | 'options' | 'inputNames'> & {
  options?: Omit<ChoiceOption, 'points'>[];
};

export interface PublicDefinition extends Presentation {
  steps: (Omit<Step, 'fields'> & { fields: PublicField[] })[];
}
