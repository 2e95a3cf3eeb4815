import type { SubmitResult } from '@waybill/contracts';
import { parts, type FormAddress, type LoadedForm } from '@waybill/form-engine';
import type { Emit } from '../events';
import { reportBooking } from './reports';
import { SchedulerView } from './scheduler-view';

/** The scheduler of a stored response's ending, if it has one. What is booked there goes to the server and the page. */
export function offerBooking(
  address: FormAddress,
  form: LoadedForm,
  { ending, submissionId, bookingToken: token }: SubmitResult,
  emit: Emit,
  redirect: () => void,
): SchedulerView | undefined {
  const scheduler = ending?.scheduler;
  if (!scheduler || !token) return undefined;
  const { provider } = scheduler;
  return new SchedulerView(form, scheduler, (claim, finished) =>
    reportBooking(address, { ...claim, token, provider }, (failure, retrying) => {
      if (failure) return void emit('error', { during: 'booking', status: failure.status, retrying });
      const { status = 'booked', startsAt = null } = claim;
      parts.campaigns?.announceBooking(form, status);
      if (emit('booking', { submissionId, provider, status, startsAt }) && finished) redirect();
    }),
  );
}
