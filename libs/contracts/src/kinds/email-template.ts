// Fills in an email's subject and body. The server sends the result and the admin previews it.
import {
  answerFields,
  answerOf,
  filesIn,
  formatAnswer,
  isHidden,
  plainLabel,
  RESPONDENT_LABEL,
  respondentText,
  strayLabel,
  unsentFilesLabels,
  type Answers,
  type Field,
  type FormDefinition,
  type Respondent,
  type UploadedFile,
} from '@waybill/domain';
import { respondentPathIn, respondentValue } from './respondent';

/** A mail's content before it is laid out. Every string is plain text. */
export type MailBlock =
  | { type: 'paragraph'; text: string }
  | { type: 'facts'; rows: { label: string; value: string; files?: UploadedFile[] }[] }
  | { type: 'link'; label: string; url: string };

export interface TemplateFacts {
  formName: string;
  definition: FormDefinition;
  answers: Answers;
  respondent?: Respondent;
  score: number;
  outcome: string | null;
}

interface Template {
  type: 'notice' | 'confirmation';
  subject: string;
  body: string;
}

export const ALL_ANSWERS = 'response.answers';

/** The placeholders other than a field's key and `respondent.…`, and what each stands for. */
export const BUILT_IN_PLACEHOLDERS: Record<string, string> = {
  [ALL_ANSWERS]: 'All answers',
  'form.name': 'Form name',
  'response.score': 'Score',
  'response.outcome': 'Outcome',
};

const PLACEHOLDER = /\{\{([^{}\n]{1,120})\}\}/g;
const LONGEST_SUBJECT = 200;

export function placeholdersIn(text: string): string[] {
  return [...text.matchAll(PLACEHOLDER)].map(([, name = '']) => name.trim());
}

/** The keys of the fields whose answers these texts quote. */
export function keysQuotedIn(...texts: string[]): string[] {
  return texts
    .flatMap(placeholdersIn)
    .filter((name) => !Object.hasOwn(BUILT_IN_PLACEHOLDERS, name) && !respondentPathIn(name));
}

/** A respondent gets only the names of their files. With the links, anyone could use a form to host files. */
function shown(
  field: Field,
  answers: Answers,
  forRespondent: boolean,
): { value: string; files?: UploadedFile[] } {
  const answer = answerOf(answers, field.key);
  const files = filesIn(answer);
  if (files.length === 0) return { value: formatAnswer(field, answer) };
  return forRespondent
    ? { value: files.map(({ name }) => name).join(', ') }
    : { value: formatAnswer(field, answer, '\n'), files };
}

function answerRows({ definition, answers, respondent }: TemplateFacts, forRespondent: boolean) {
  const fields = answerFields(definition);
  const keys = new Set(fields.map(({ key }) => key));
  const declared = fields
    .filter((field) => !forRespondent || !isHidden(field))
    .map((field) => ({
      label: plainLabel(field.label || field.key),
      ...shown(field, answers, forRespondent),
    }));
  const notes = unsentFilesLabels(fields);
  const undeclared = Object.entries(answers)
    .filter(([key]) => !forRespondent && !keys.has(key))
    .map(([key, answer]) => ({
      label: notes.get(key) ?? strayLabel(key),
      value: formatAnswer(undefined, answer),
    }));
  const verified = {
    label: RESPONDENT_LABEL,
    value: respondent && !forRespondent ? respondentText(respondent) : '',
  };
  return [verified, ...declared, ...undeclared].filter(({ value }) => value !== '');
}

function placeholderValues(
  { formName, definition, answers, score, outcome }: TemplateFacts,
  forRespondent: boolean,
) {
  return new Map([
    ...answerFields(definition).map(
      (field) => [field.key, shown(field, answers, forRespondent).value] as const,
    ),
    ['form.name', formName],
    ['response.score', String(score)],
    ['response.outcome', outcome ?? ''],
  ]);
}

function oneLine(text: string): string {
  const line = text.replace(/\s+/g, ' ').trim();
  return line.length > LONGEST_SUBJECT
    ? `${line.slice(0, LONGEST_SUBJECT - 1).replace(/\p{Cs}$/u, '')}…`
    : line;
}

/** Only the template is searched for placeholders, so an answer that looks like one stays as it was typed. */
export function fillTemplate(
  { type, subject, body }: Template,
  facts: TemplateFacts,
): { subject: string; blocks: MailBlock[] } {
  const values = placeholderValues(facts, type === 'confirmation');
  const valueOf = (name: string) =>
    values.get(name) ?? String(respondentValue(facts.respondent, respondentPathIn(name) ?? ''));
  const fill = (text: string) => text.replace(PLACEHOLDER, (_, name: string) => valueOf(name.trim()));
  const paragraphs = (text: string): MailBlock[] =>
    text
      .split(/\n[ \t]*\n/)
      .map((paragraph) => ({ type: 'paragraph' as const, text: fill(paragraph).trim() }))
      .filter((block) => block.text !== '');

  const table = [...body.matchAll(PLACEHOLDER)].find(([, name]) => name?.trim() === ALL_ANSWERS);
  const blocks: MailBlock[] = table
    ? [
        ...paragraphs(body.slice(0, table.index)),
        { type: 'facts', rows: answerRows(facts, type === 'confirmation') },
        ...paragraphs(body.slice(table.index + table[0].length)),
      ]
    : paragraphs(body);
  return { subject: oneLine(fill(subject)) || oneLine(facts.formName), blocks };
}
