import type { BookingReportRequest, BookingReportResult } from '@waybill/contracts';
import {
  formUrl,
  request,
  resumeInBackground,
  sendInBackground,
  type BackgroundListener,
  type FormAddress,
} from '@waybill/form-engine';
import { bookingsKey } from './bookings-key';

// Sent as plain text, which needs no preflight, so that it outlives a page that the scheduler redirects.
const senderOf =
  (address: FormAddress) =>
  ({ booking }: { booking: BookingReportRequest }) =>
    request<BookingReportResult>(`${formUrl(address)}/bookings`, 'submissionId', {
      method: 'POST',
      body: JSON.stringify(booking),
      keepalive: true,
    });

export function reportBooking(
  address: FormAddress,
  booking: BookingReportRequest,
  listener: BackgroundListener,
): void {
  sendInBackground(bookingsKey(address), senderOf(address), { booking }, listener);
}

/** Goes on with the reports that an earlier page got no reply to. */
export function resumeBookingReports(address: FormAddress): void {
  resumeInBackground(bookingsKey(address), senderOf(address));
}
