import { conditionTester } from './conditions';
import type { FormDefinition, Phase } from './definition';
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

/** A phase's answers as the server reads them. A partial submission owes none beyond its step. */
export function readAnswers(
  definition: FormDefinition,
  phase: Phase,
  raw: Record<string, unknown>,
): AnswersResult {
  const lastDemanded =
    phase === 'complete' ? Infinity : definition.steps.findIndex((step) => step.partialSubmit);
  const { problems, ...walk } = walkForm(definition, raw, {
    lastDemanded,
    tester: (answers) => conditionTester({ answers, score: 0, outcome: null }, definition),
  });
  return {
    ...walk,
    errors: problems.map(({ key, problem, values }) => answerError(definition, key, problem, values)),
  };
}
