// Tells a tag manager how far a respondent has come. Any script of the page can read these, so none holds an answer.
import type { BookingStatus } from '@waybill/domain';
import type { LoadedForm, Tracking } from './controller-types';

export type Milestone = 'view' | 'start' | 'step' | 'partial' | 'complete';

/** All that is seen here of a response, so its answers are out of reach. */
export interface Tracked {
  form: LoadedForm;
  progress: { stepIndex: number };
  tab?: { tracking: readonly Tracking[] };
}

function pushEvent(
  { form, progress }: Tracked,
  name: Milestone | 'booking',
  bookingStatus?: BookingStatus,
): void {
  const page = globalThis as { dataLayer?: unknown[] };
  // A tag manager merges each event into the earlier ones, so a member that does not apply is still there to clear it.
  const waybill = {
    formId: form.id,
    formName: form.name,
    formVersion: form.version,
    language: form.language,
    step: name === 'step' ? progress.stepIndex : undefined,
    bookingStatus,
  };
  try {
    (page.dataLayer ??= []).push({ event: `waybill_${name}`, waybill });
  } catch (error) {
    // It replaces `push` with its own code, which must not stop the form.
    console.error(error);
  }
}

/** The last response that each form completed, and what has been pushed of its booking. */
const completed = new WeakMap<LoadedForm, { flow: Tracked; status?: BookingStatus }>();
const viewed = new WeakSet<Tracked>();

export function announce(flow: Tracked, milestone: Milestone, tracking: readonly Tracking[]): void {
  if (milestone === 'complete') completed.set(flow.form, { flow });
  if (!tracking.includes('data-layer') || (milestone === 'view' && viewed.has(flow))) return;
  if (milestone === 'view') viewed.add(flow);
  pushEvent(flow, milestone);
}

/** A scheduler may tell of one meeting twice, which must not count as two conversions. */
export function announceBooking(form: LoadedForm, status: BookingStatus): void {
  const response = completed.get(form);
  if (!response?.flow.tab?.tracking.includes('data-layer') || response.status === status) return;
  response.status = status;
  pushEvent(response.flow, 'booking', status);
}
