import type { BookingChange } from '@waybill/contracts';
import {
  answerFields,
  answerOf,
  formatAnswer,
  type Answer,
  type Answers,
  type Phase,
  type Trigger,
} from '@waybill/domain';
import { responseLink, settingsLink } from '../admin-links';
import type { Payload } from '../kind';
import { Budget } from './budget';

export interface AnsweredField {
  key: string;
  label: string;
  /** Null for an answer that the form does not declare. */
  type: string | null;
  value: Answer;
  text: string;
}

/** All that a template can see. */
export interface TemplateNames {
  answers: Answers;
  texts: Record<string, string>;
  fields: AnsweredField[];
  utm: Record<string, string>;
  form: Payload['form'];
  submission: Payload['submission'] & { phase: Phase; submittedAt: string; url: string };
  booking: BookingChange | null;
  key: string;
  event: Trigger;
  test: boolean;
  /** What was shortened or left out to fit the target. */
  shortened: string | null;
}

/** One response as templates see it. It serves one attempt, since rendering uses up its budget. */
export interface TemplateScope {
  names: TemplateNames;
  budget: Budget;
}

function answeredFields({ definition, answers }: Payload): AnsweredField[] {
  const declared = new Map(answerFields(definition).map((field) => [field.key, field]));
  return [...new Set([...declared.keys(), ...Object.keys(answers)])].flatMap((key) => {
    const field = declared.get(key);
    const value = answerOf(answers, key);
    const text = formatAnswer(field, value);
    if (value === undefined || text === '') return [];
    return { key, label: field?.label || key, type: field?.type ?? null, value, text };
  });
}

export function templateScope(payload: Payload, publicUrl: string): TemplateScope {
  const { answers, utm, form, submission, key, test, phase, booking = null } = payload;
  const fields = answeredFields(payload);
  const names: TemplateNames = {
    answers,
    texts: Object.fromEntries(fields.map(({ key, text }) => [key, text])),
    fields,
    utm,
    form,
    submission: {
      ...submission,
      phase,
      submittedAt: new Date(payload.submittedAt).toISOString(),
      url: (test ? settingsLink : responseLink)(payload, publicUrl),
    },
    booking,
    key,
    event: booking ? 'booking' : phase,
    test,
    shortened: null,
  };
  const characters = fields.reduce((sum, { label, text }) => sum + label.length + text.length, 0);
  return { names, budget: Budget.forResponse(characters) };
}
