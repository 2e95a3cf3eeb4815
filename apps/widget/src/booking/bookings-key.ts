import type { FormAddress } from '@waybill/form-engine';

/** Where the reports that have had no reply are saved. */
export const bookingsKey = ({ form }: FormAddress): string => `waybill:${form}:bookings`;
