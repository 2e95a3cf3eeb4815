import type { Answers, BookingStatus, Ending, IdentityProblem, Phase, SchedulerName } from '@waybill/domain';

/** The `detail` of each of the element's `waybill:…` events, beside `formId`. */
export interface WidgetEvents<FormAnswers = Answers> {
  ready: { version: number };
  start: object;
  step: { index: number };
  partial: { submissionId: string; answers: Partial<FormAnswers> };
  complete: { submissionId: string; answers: FormAnswers; ending: Ending };
  booking: { submissionId: string; provider: SchedulerName; status: BookingStatus; startsAt: string | null };
  error: {
    during: 'load' | Phase | 'booking';
    status: number;
    retrying: boolean;
    identity?: IdentityProblem;
  };
  open: object;
  close: object;
}
