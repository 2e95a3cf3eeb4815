import {
  answerFields,
  answerOf,
  capturedUtm,
  isHidden,
  linkedAnswers,
  parseAnswer,
  prefilledAnswers,
  walkForm,
  type Answers,
  type Field,
} from '@waybill/domain';
import type { LoadedForm } from './controller-types';
import { parts } from './parts';
import type { Progress } from './progress-store';
import { isSame } from './session-id';
import { clickIdsIn } from './source';

export function freshProgress(form: LoadedForm, query: URLSearchParams, given?: Answers): Progress {
  const preset = prefilledAnswers(form, query, given);
  return {
    version: form.version,
    stepIndex: 0,
    values: { ...preset },
    preset,
    utm: capturedUtm(query),
    clickIds: clickIdsIn(query),
    language: form.language,
    questions: answerFields(form).map(({ key, type, label }) => ({ key, type, label })),
    linked: linkedAnswers(form, query, given),
    unsentFiles: {},
    unsent: {},
  };
}

/** The answers that somebody entered, without those that the form began with. */
export function typedIn({ values, preset = {} }: Progress): Answers {
  return Object.fromEntries(
    Object.entries(values).filter(([key, value]) => !isSame(value, answerOf(preset, key) ?? '')),
  );
}

/** What was typed keeps its meaning in another language: 25.000 in German is not 25 in English. */
export function inLanguageOf(
  form: LoadedForm,
  { language = form.language }: Progress,
  values: Answers,
): Answers {
  const kept = { ...values };
  if (language === form.language) return kept;
  // Also where logic hides it or it is out of range, since neither need stay so.
  for (const field of answerFields(form)) {
    const parsed = parseAnswer(
      { ...field, min: undefined, max: undefined },
      answerOf(values, field.key),
      language,
    );
    if (parsed && 'value' in parsed) kept[field.key] = parsed.value;
  }
  return kept;
}

/** Saved progress as it goes on in this version and under this link. Undefined if the link is somebody else's. */
export function resumedProgress(
  form: LoadedForm,
  fresh: Progress,
  saved: Progress,
  reloaded: boolean,
): Progress | undefined {
  const carry = <Value>(answers: Record<string, Value>) =>
    (saved.version !== form.version &&
      parts.carryOver?.carriedOver(answers, saved.questions, fresh.questions)) ||
    answers;
  const [values, linked] = [inLanguageOf(form, saved, carry(saved.values)), carry(saved.linked)];
  const answers = { ...values, ...walkForm(form, values).answers };
  const defaults = prefilledAnswers(form, new URLSearchParams());

  // A link that says what it said before has no claim on an answer that was corrected since.
  const changed = answerFields(form).filter(({ key }) => {
    const given = answerOf(fresh.linked, key);
    return given !== undefined && ![linked, answers].some((known) => isSame(given, answerOf(known, key)));
  });
  const wasAnswered = (field: Field) => {
    const answer = answerOf(answers, field.key);
    const isBlank = [answer ?? ''].flat().every((item) => item === '');
    return !isHidden(field) && !isBlank && !isSame(answer, answerOf(defaults, field.key));
  };
  // Campaign tags say how someone came, and nothing of who they are.
  const mayNameAnother = changed.some(({ key, prefill }) => !/^utm_/i.test(prefill || key));
  const { lastSend } = saved;
  if (changed.some(wasAnswered) || (lastSend && mayNameAnother && !reloaded)) return undefined;

  const relinked = Object.entries(fresh.linked).filter(([key]) => changed.some((field) => field.key === key));
  return {
    ...fresh,
    // In a newer version the steps may differ, so its respondent walks through them again.
    stepIndex: saved.version === form.version ? saved.stepIndex : 0,
    values: { ...fresh.values, ...values, ...Object.fromEntries(relinked) },
    unsentFiles: carry(saved.unsentFiles),
    utm: Object.keys(fresh.utm).length > 0 ? fresh.utm : saved.utm,
    clickIds: fresh.clickIds ?? saved.clickIds,
    isStarted: saved.isStarted,
    reached: saved.version === form.version ? saved.reached : undefined,
    linked: { ...linked, ...fresh.linked },
    lastSend:
      lastSend && !mayNameAnother
        ? {
            ...lastSend,
            answers: carry(lastSend.answers),
            mayBeAnothers: lastSend.mayBeAnothers || !reloaded,
          }
        : undefined,
    unsent: saved.unsent,
  };
}
