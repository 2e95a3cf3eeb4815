import type { Answers, FieldType, UploadedFile } from '@waybill/domain';

/** The least that `defineForm` gives. As a default, it stands for a form whose keys are not known. */
export interface AnyForm {
  definition: { steps: readonly { fields: readonly { key: string; type: FieldType }[] }[] };
}

type StepOf<Form extends AnyForm> = Form['definition']['steps'][number];
type FieldOf<Form extends AnyForm> = StepOf<Form>['fields'][number];
type QuestionOf<Form extends AnyForm> = Exclude<FieldOf<Form>, { type: 'text_block' }>;

/** The keys of its questions and text blocks. */
export type KeyOf<Form extends AnyForm> = FieldOf<Form>['key'];

type ValueOf<Option> = Option extends { value: infer Value } ? Value : Option;
type OptionOf<Field> = Field extends { other: true } ? ListedIn<Field> | (string & {}) : ListedIn<Field>;
type ListedIn<Field> = Field extends { options: readonly (infer Option)[] } ? ValueOf<Option> : string;

/** It names every type, so that the compiler asks about a new one. */
interface AnswerByType<Option> {
  text: string;
  textarea: string;
  email: string;
  phone: string;
  url: string;
  number: number;
  date: string;
  single_choice: Option;
  multiple_choice: Option[];
  dropdown: Option;
  rating: number;
  consent: boolean;
  file: UploadedFile[];
  hidden: string;
  text_block: never;
}

type AnswerTo<Field extends { type: FieldType }> = AnswerByType<OptionOf<Field>>[Field['type']];

type Skippable = { showIf: object } | { hideIf: object };

/** Logic may skip a required question, and a respondent may go on without a file that failed. */
type AlwaysAnswered<Form extends AnyForm> = Exclude<
  Extract<Exclude<StepOf<Form>, Skippable>['fields'][number], { required: true }>,
  Skippable | { type: 'file' | 'hidden' | 'text_block' }
>;

type Flat<Members> = { [Key in keyof Members]: Members[Key] } & {};

/** Under `exactOptionalPropertyTypes` too, what may be left out may be `undefined`, such as data that has not loaded. */
export type OrUndefined<Options> = {
  [Name in keyof Options]: Options[Name] | (undefined extends Options[Name] ? undefined : never);
};

/** The answers of a complete response, by key. */
export type AnswersOf<Form extends AnyForm> =
  string extends KeyOf<Form>
    ? Answers
    : Flat<
        { [Field in QuestionOf<Form> as Field['key']]?: AnswerTo<Field> } & {
          [Field in AlwaysAnswered<Form> as Field['key']]: AnswerTo<Field>;
        }
      >;
