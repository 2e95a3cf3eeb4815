// Tallies, put into the words and the order of the form.
import type { CountedValue, Insights, QuestionSummary } from '@waybill/contracts';
import { shownRanges } from './number-ranges';
import type { Labels, Outline, OutlinedQuestion } from './outlines';
import { ANSWERED, FRACTIONS, nameOf, OTHER, OUTCOMES, stepName, STEPS, sumOf, type Details } from './tally';

type Counts = Details[string];

const CONSENTS: Labels = new Map([
  ['true', { label: 'Ticked', earlier: false }],
  ['false', { label: 'Not ticked', earlier: false }],
]);

const total = (numbers: number[]) => numbers.reduce((sum, number) => sum + number, 0);
/** So that 0.1 + 0.2 is 0.3. */
const rounded = (number: number) => (Number.isInteger(number) ? number : Number(number.toPrecision(12)));
const averageOf = (sum: number, count: number) => (count > 0 ? rounded(sum / count) : null);

function valuesOf(labels: Labels, counts: Counts = {}, otherLabel?: string): CountedValue[] {
  const values = [...labels].map(([value, named]) => ({
    value,
    ...named,
    count: counts[nameOf(value)] ?? 0,
  }));
  const other = counts[OTHER]
    ? [{ value: null, label: otherLabel || 'Other', earlier: false, count: counts[OTHER] }]
    : [];
  return [...values.filter(({ earlier, count }) => !earlier || count > 0), ...other];
}

function ofRating(labels: Labels, counts: Counts) {
  const values = valuesOf(labels, counts).filter(({ value }) => value !== null);
  const between = (least: number, most: number) =>
    total(
      values.filter(({ value }) => Number(value) >= least && Number(value) <= most).map(({ count }) => count),
    );
  const [detractors, passives, promoters] = [between(0, 6), between(7, 8), between(9, 10)];
  const rated = detractors + passives + promoters;
  const score = Math.round((100 * (promoters - detractors)) / rated) + 0;
  return {
    values,
    average: averageOf(total(values.map(({ value, count }) => Number(value) * count)), rated),
    nps: labels.has('0') && labels.has('10') && rated > 0 ? { score, promoters, passives, detractors } : null,
  };
}

function ofNumber(counts: Counts) {
  const prefix = nameOf('');
  const counted = Object.entries(counts).filter(([name]) => name.startsWith(prefix));
  const sum = total(counted.map(([name]) => counts[sumOf(name)] ?? 0));
  return {
    sum: rounded(sum),
    average: averageOf(sum, counts[ANSWERED] ?? 0),
    whole: !counts[FRACTIONS],
    ranges: shownRanges(
      counted.map(([name, count]) => ({ start: Number(name.slice(prefix.length)), count })),
    ),
  };
}

function summaryOf(
  { type, labels, otherLabel, ...named }: OutlinedQuestion,
  counts: Counts = {},
): QuestionSummary {
  const question = { ...named, answered: counts[ANSWERED] ?? 0 };
  if (type === 'number') return { type, ...question, ...ofNumber(counts) };
  if (type === 'rating') return { type, ...question, ...ofRating(labels, counts) };
  return { type, ...question, values: valuesOf(type === 'consent' ? CONSENTS : labels, counts, otherLabel) };
}

export function summariesOf(
  { steps, questions, outcomes }: Outline,
  details: Details,
): Pick<Insights, 'steps' | 'questions' | 'outcomes'> {
  const counted = (name: string) => details[STEPS]?.[name] ?? 0;
  return {
    steps: steps.map(({ places, ...step }) => ({
      ...step,
      reached: total([...places].map(([version, place]) => counted(stepName(version, place)))),
      starts: total([...places.keys()].map((version) => counted(stepName(version)))),
    })),
    questions: [...questions]
      .map(([subject, question]) => summaryOf(question, details[subject]))
      .filter(({ earlier, answered }) => !earlier || answered > 0),
    outcomes: valuesOf(outcomes, details[OUTCOMES]),
  };
}
