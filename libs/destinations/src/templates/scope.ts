import type { BookingChange } from '@waybill/contracts';
import {
  respondentText,
  strayLabel,
  type Answers,
  type Attribution,
  type Phase,
  type Respondent,
  type Trigger,
} from '@waybill/domain';
import { responseLink, settingsLink } from '../admin-links';
import type { Payload } from '../kind';
import { answeredFields, type AnsweredField } from '../response-text';
import { Budget } from './budget';

/** All that a template can see. */
export interface TemplateNames {
  answers: Answers;
  texts: Record<string, string>;
  fields: AnsweredField[];
  utm: Record<string, string>;
  form: Payload['form'];
  submission: Payload['submission'] & { phase: Phase; submittedAt: string; url: string };
  respondent: Respondent | null;
  language: string | null;
  attribution: Attribution | null;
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

export function templateScope(payload: Payload, publicUrl: string): TemplateScope {
  const { answers, utm, form, submission, key, test, phase, respondent = null, booking = null } = payload;
  const fields = answeredFields(payload);
  const names: TemplateNames = {
    answers,
    texts: Object.fromEntries(fields.map(({ key, text }) => [key, text])),
    fields,
    utm: Object.fromEntries(Object.entries(utm).map(([name, value]) => [strayLabel(name), value])),
    form,
    submission: {
      ...submission,
      phase,
      submittedAt: new Date(payload.submittedAt).toISOString(),
      url: (test ? settingsLink : responseLink)(payload, publicUrl),
    },
    respondent,
    language: payload.language ?? null,
    attribution: payload.attribution ?? null,
    booking,
    key,
    event: booking ? 'booking' : payload.abandoned ? 'abandoned' : phase,
    test,
    shortened: null,
  };
  const characters = fields.reduce((sum, { label, text }) => sum + label.length + text.length, 0);
  return {
    names,
    budget: Budget.forResponse(characters + (respondent ? respondentText(respondent).length : 0)),
  };
}
