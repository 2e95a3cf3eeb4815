import { parseWithRules } from './answer-rules';
import type { Answers, FormDefinition, Phase } from './definition';
import { answerFields, answerOf } from './fields';
import { FORM_LIMITS } from './limits';
import { ruleTools } from './rule-tools';
import { parseWithOther } from './other-choice';
import type { PlainPost } from './plain-post';
import {
  answerError,
  lastDemandedStep,
  readAnswers,
  type AnswerError,
  type AnswersResult,
} from './read-answers';
import { scoreAnswers, type Scored } from './scoring';
import { excerpt } from './text';
import { readUndeclared } from './undeclared';

export type Evaluation = ({ ok: true; answers: Answers } & Scored) | { ok: false; errors: AnswerError[] };

/**
 * What a submission means: the answers to store with their score, outcome and ending, or what is wrong.
 * `loadRuleTools` comes first.
 */
export function evaluateSubmission(
  definition: FormDefinition,
  phase: Phase,
  rawAnswers: Record<string, unknown>,
  post?: Pick<PlainPost, 'shown' | 'errors'>,
): Evaluation {
  const declared = readAnswers(definition, phase, rawAnswers, ruleParser(definition, phase));
  const kept = post?.shown.length ? withSkipped(definition, declared, rawAnswers, post.shown) : declared;
  const undeclared = readUndeclared(definition, rawAnswers);
  // What the post itself left open is the cause of any other error in that answer.
  const open = new Set(post?.errors.map(({ key }) => key));
  const errors = [
    ...(post?.errors ?? []),
    ...[...kept.errors, ...undeclared.errors].filter(({ key }) => !open.has(key)),
  ];
  if (errors.length > 0) return { ok: false, errors };
  return {
    ok: true,
    answers: { ...kept.answers, ...undeclared.answers },
    ...scoreAnswers(definition, declared.answers, declared.answers),
  };
}

/** An answer beyond a partial's step may be half typed. If it breaks a rule, it is left out and the rest is kept. */
function ruleParser(definition: FormDefinition, phase: Phase): typeof parseWithOther {
  const beyond = definition.steps.slice(lastDemandedStep(definition, phase) + 1);
  const unfinished = new Set(beyond.flatMap(({ fields }) => fields));
  return (field, raw, language) => {
    const judged = parseWithRules(ruleTools, field, raw, language);
    if (!unfinished.has(field) || !judged || 'value' in judged) return judged;
    const read = parseWithOther(field, raw, language);
    return read && 'problem' in read ? read : undefined;
  };
}

/** Adds the answers to questions that logic skips but a page showed. They decide nothing, and no rule holds them. */
function withSkipped(
  definition: FormDefinition,
  reading: AnswersResult,
  raw: Record<string, unknown>,
  shownKeys: string[],
): Pick<AnswersResult, 'answers' | 'errors'> {
  const read = new Set(reading.shown.flatMap(({ fields }) => fields));
  const answers: Answers = {};
  const errors = [...reading.errors];
  for (const field of answerFields(definition)) {
    const { key } = field;
    const isSkipped = !read.has(field) && shownKeys.includes(key);
    const parsed = isSkipped ? parseWithOther(field, answerOf(raw, key), definition.language) : undefined;
    if (parsed && 'problem' in parsed)
      errors.push(answerError(definition, key, parsed.problem, parsed.values));
    const value = parsed && 'value' in parsed ? parsed.value : answerOf(reading.answers, key);
    if (value !== undefined) answers[key] = value;
  }
  return { answers, errors };
}

/** What is kept of the honeypot, so that a person can tell a robot from a respondent who was shown it. */
export function honeypotText(entered?: string | null): string | null {
  return (entered && excerpt(entered, FORM_LIMITS.honeypotLength)) || null;
}
