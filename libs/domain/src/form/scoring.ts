import { conditionTester } from './conditions';
import type { Answer, Answers, Ending, Field, FormDefinition } from './definition';
import { answerFields, answerOf, hasOptions, isAnswered } from './fields';
import { shownEnding } from './shown-ending';
import { scalarsIn } from './text';

export interface Scored {
  score: number;
  /** The outcome's name. */
  outcome: string | null;
  ending: Ending;
}

/** The ending quotes only the answers in `quoted`, so that nobody is shown any by oversight. */
export function scoreAnswers(definition: FormDefinition, answers: Answers, quoted: Answers = {}): Scored {
  const total = answerFields(definition).reduce(
    (sum, field) => sum + pointsFor(field, answerOf(answers, field.key)),
    0,
  );
  // Rounded so that 0.1 + 0.2 meets "is 0.3".
  const score = Math.round(total * 1e6) / 1e6 + 0;
  const holds = conditionTester({ answers, score, outcome: null }, definition);
  const outcome = definition.outcomes?.find(({ when }) => !when || holds(when));
  const written = [outcome?.ending, definition.ending].find(
    (ending) => ending && Object.values(ending).some(Boolean),
  );
  return { score, outcome: outcome?.name ?? null, ending: shownEnding(definition, written ?? {}, quoted) };
}

function pointsFor(field: Field, answer: Answer | undefined): number {
  if (!isAnswered(answer)) return 0;
  const base = field.points ?? 0;
  if (typeof answer === 'number') {
    const range = field.ranges?.find(({ min = -Infinity, max = Infinity }) => answer >= min && answer <= max);
    return base + (range?.points ?? 0);
  }
  const chosen = new Set(scalarsIn(answer));
  const options = hasOptions(field) ? (field.options ?? []) : [];
  return options.reduce((sum, { value, points = 0 }) => (chosen.has(value) ? sum + points : sum), base);
}
