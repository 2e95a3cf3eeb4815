import { detailsOf, type AnswerItem } from '../field-types';
import { displayAsStored } from '../field-types/shared/display';
import type { Answer, Field } from './definition';
import { takesFiles } from './fields';
import { unsentFilesKey } from './files';
import { plainLabel } from './rich-text';

/** One item, or one for each in a list. `field` is undefined for an answer that the form does not declare. */
export function answerItems(field: Field | undefined, answer: Answer | undefined): AnswerItem[] {
  if (answer === undefined) return [];
  return field ? detailsOf(field).display(answer, field) : displayAsStored(answer);
}

/** An answer as a person reads it. */
export function formatAnswer(field: Field | undefined, answer: Answer | undefined, separator = ', '): string {
  return answerItems(field, answer)
    .map(({ label }) => label)
    .join(separator);
}

/** An answer for a spreadsheet, where a number stays one. An option's label often has a comma in it. */
export function answerCell(field: Field | undefined, answer: Answer | undefined): string | number {
  return typeof answer === 'number' ? answer : formatAnswer(field, answer, '; ');
}

/** What people read in place of the keys of the notes that go with the file fields among these. */
export function unsentFilesLabels(fields: Iterable<Field>): Map<string, string> {
  return new Map(
    [...fields]
      .filter(takesFiles)
      .map((field) => [unsentFilesKey(field), `${plainLabel(field.label) || field.key} (not received)`]),
  );
}
