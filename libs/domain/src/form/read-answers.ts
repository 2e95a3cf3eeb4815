import { conditionTester } from './conditions';
import type { FormDefinition, Phase } from './definition';
import { parseWithOther } from './other-choice';
import { walkForm, type Walk } from './walk-form';
import { phrase, type Phrase, type PhraseValues } from './wording';

export interface AnswerError {
  key: string;
  code: string;
  message: string;
}

export interface AnswersResult extends Omit<Walk, 'problems'> {
  errors: AnswerError[];
}

export function answerError(
  definition: FormDefinition,
  key: string,
  name: Phrase,
  values?: PhraseValues,
): AnswerError {
  const code = name === 'consentRequired' ? 'required' : name.replace(/[A-Z]/g, '_$&').toLowerCase();
  return { key, code, message: phrase(definition, name, values) };
}

/** A partial submission owes no answer beyond its step. */
export function lastDemandedStep({ steps }: FormDefinition, phase: Phase): number {
  return phase === 'complete' ? Infinity : steps.findIndex((step) => step.partialSubmit);
}

/** A phase's answers as the server reads them. Only `evaluateSubmission` holds them to the author's rules. */
export function readAnswers(
  definition: FormDefinition,
  phase: Phase,
  raw: Record<string, unknown>,
  parse = parseWithOther,
): AnswersResult {
  const { problems, ...walk } = walkForm(definition, raw, {
    lastDemanded: lastDemandedStep(definition, phase),
    parse,
    tester: (answers) => conditionTester({ answers, score: 0, outcome: null }, definition),
  });
  return {
    ...walk,
    errors: problems.map(({ key, problem, values, message }) => ({
      ...answerError(definition, key, problem, values),
      ...(message && { message }),
    })),
  };
}
