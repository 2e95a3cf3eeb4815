// The filters that a link from Insights brings to the grid.
import {
  answerFields,
  choicesOf,
  coreOf,
  plainLabel,
  type Field,
  type FormDefinition,
} from '@waybill/domain';
import { segmentLabel, SEGMENTS } from '../insights/words';

const OF_ANSWER = ['question', 'answer', 'other', 'atLeast', 'below'] as const;
export const SUMMARY_FILTERS = [...OF_ANSWER, 'outcome', 'campaign', 'language', 'device'] as const;

type Read = (name: (typeof SUMMARY_FILTERS)[number]) => string;

function answerWords(read: Read, field?: Field): string {
  const answer = read('answer');
  if (read('other') === 'true') return field?.otherLabel || 'Other';
  if (!answer) {
    const ends = [
      read('atLeast') && `at least ${read('atLeast')}`,
      read('below') && `under ${read('below')}`,
    ];
    return ends.filter(Boolean).join(' and ');
  }
  if (field && coreOf(field).kind === 'boolean') return answer === 'true' ? 'Ticked' : 'Not ticked';
  return (field && choicesOf(field)?.find(({ value }) => value === answer)?.label) || answer;
}

/** Each in words, with the parameters that make it up. */
export function describeFilters(
  read: Read,
  definition: FormDefinition,
): { words: string; names: readonly string[] }[] {
  const field = answerFields(definition).find(({ key }) => key === read('question'));
  const question = plainLabel(field?.label ?? '') || read('question') || 'Answer';
  return [
    { words: `${question.replace(/[:?]$/, '')}: ${answerWords(read, field)}`, names: OF_ANSWER },
    { words: `Outcome: ${read('outcome')}`, names: ['outcome'] as const },
    ...SEGMENTS.map((segment) => ({
      words: `${segment.label}: ${segmentLabel(segment, read(segment.name))}`,
      names: [segment.name],
    })),
  ].filter(({ names }) => names.some(read));
}
