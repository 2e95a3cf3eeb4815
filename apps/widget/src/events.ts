import type { Answers, BookingStatus, Ending, IdentityProblem, Phase, SchedulerName } from '@waybill/domain';

interface Stored {
  submissionId: string;
  answers: Answers;
}

/** The `detail` of each `waybill:…` event, beside `formId`. */
export interface WidgetEvents {
  ready: { version: number };
  step: { index: number };
  partial: Omit<Stored, 'answers'> & { answers: Partial<Answers> };
  complete: Stored & { ending: Ending };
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

/** False when the host page has called `preventDefault`. */
export type Emit = <Name extends keyof WidgetEvents>(name: Name, detail: WidgetEvents[Name]) => boolean;
