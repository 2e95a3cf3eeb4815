import type { BookingReportRequest, BookingReportResult } from '@waybill/contracts';
import { BackgroundSender, FormApi, type FormAddress } from '@waybill/form-engine';

export type BookingSender = BackgroundSender<{ booking: BookingReportRequest }>;

export function bookingSender(address: FormAddress): BookingSender {
  const api = new FormApi(address);
  return new BackgroundSender(`waybill:${address.form}:bookings`, ({ booking }) =>
    // Sent as plain text, which needs no preflight, so that it outlives a page that the scheduler redirects.
    api.request<BookingReportResult>('/bookings', 'submissionId', {
      method: 'POST',
      body: JSON.stringify(booking),
      keepalive: true,
    }),
  );
}
