import { coreOf } from '../field-types';
import { answerTester } from './answer-conditions';
import type { Answers, Conditional, Field, FormDefinition, Step } from './definition';
import { answerOf, canBeRequired, isAnswered, takesAnswer } from './fields';
import { unsentFilesKey } from './files';
import { parseAnswer } from './parse-answer';
import type { AnswerProblem } from './parsed';
import type { RulePhrase } from './rule-wording';

export interface ShownStep {
  /** Its place among all the form's steps. */
  index: number;
  step: Step;
  fields: Field[];
}

export interface Walk {
  /** The steps and fields that logic shows for these answers. */
  shown: ShownStep[];
  /** The valid answers to them. */
  answers: Answers;
  problems: (AnswerProblem<RulePhrase> & { key: string })[];
}

/**
 * The one pass over a form that both browser and server make. Conditions test only earlier answers,
 * so an answer that logic has dropped can never show or hide anything.
 */
export function walkForm(
  definition: FormDefinition,
  raw: Record<string, unknown>,
  { lastDemanded = Infinity, tester = answerTester, parse = parseAnswer } = {},
): Walk {
  const shown: ShownStep[] = [];
  const answers: Answers = {};
  const problems: Walk['problems'] = [];
  const holds = tester(answers, definition);
  const isShown = ({ showIf, hideIf }: Conditional) =>
    (!showIf || holds(showIf)) && !(hideIf && holds(hideIf));

  function read(field: Field, demanded: boolean): void {
    const { key } = field;
    const { kind, hidden } = coreOf(field);
    const parsed =
      parse(field, answerOf(raw, key), definition.language) ??
      (hidden ? parseAnswer(field, field.defaultValue) : undefined);
    if (parsed && 'problem' in parsed) {
      problems.push({ key, ...parsed });
      return;
    }
    if (parsed) answers[key] = parsed.value;
    if (kind === 'files' && answerOf(raw, unsentFilesKey(field))) return;
    if (demanded && field.required && !isAnswered(parsed?.value) && canBeRequired(field)) {
      problems.push({ key, problem: kind === 'boolean' ? 'consentRequired' : 'required' });
    }
  }

  for (const [index, step] of definition.steps.entries()) {
    if (!isShown(step)) continue;
    const fields: Field[] = [];
    for (const field of step.fields) {
      if (!isShown(field)) continue;
      fields.push(field);
      if (takesAnswer(field)) read(field, index <= lastDemanded);
    }
    shown.push({ index, step, fields });
  }
  return { shown, answers, problems };
}
