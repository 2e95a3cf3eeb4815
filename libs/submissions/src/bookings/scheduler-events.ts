// How Calendly and Cal.com sign and word their webhooks.
import { createHmac } from 'node:crypto';
import type { IncomingHttpHeaders } from 'node:http';
import {
  bookingIdSchema,
  instantSchema,
  Refusal,
  toFieldProblems,
  type SigningScheduler,
} from '@waybill/contracts';
import { CALCOM_TOKEN_KEY, MINUTE, SECOND, type BookingReport, type BookingStatus } from '@waybill/domain';
import { z } from 'zod';
import { sameText } from './booking-tokens';

const CALENDLY_CLOCK_TOLERANCE = 3 * MINUTE;

export interface SchedulerEvent {
  report: Omit<BookingReport, 'provider' | 'verified'>;
  token?: string;
}

interface Dialect {
  isSigned(headers: IncomingHttpHeaders, body: Buffer, secret: string, now: number): boolean;
  /** Null for an event that changes no booking. */
  read(body: unknown, now: number): SchedulerEvent | null;
}

function hmac(secret: string, prefix: string, body: Buffer): string {
  return createHmac('sha256', secret).update(prefix).update(body).digest('hex');
}

function parse<Schema extends z.ZodType>(schema: Schema, body: unknown): z.output<Schema> {
  const result = schema.safeParse(body);
  if (!result.success) throw Refusal.invalid(toFieldProblems(result.error.issues));
  return result.data;
}

/** For what a booking can do without: missing, null and unreadable are all the same. */
const ifReadable = <Schema extends z.ZodType>(schema: Schema) => schema.optional().catch(undefined);

/** The invitee, not the event: a group event has many. */
const inviteeId = z
  .string()
  .transform((uri) => uri.slice(uri.lastIndexOf('/') + 1))
  .pipe(bookingIdSchema);

export const CALENDLY_EVENTS = ['invitee.created', 'invitee.canceled'];

const calendlyInvitee = z.object({
  payload: z.object({
    uri: inviteeId,
    old_invitee: ifReadable(inviteeId),
    rescheduled: ifReadable(z.boolean()),
    created_at: ifReadable(instantSchema),
    tracking: ifReadable(z.object({ utm_content: z.string() })),
    scheduled_event: ifReadable(z.object({ start_time: instantSchema })),
  }),
});

const calendly: Dialect = {
  isSigned(headers, body, secret, now) {
    const parts = new URLSearchParams(String(headers['calendly-webhook-signature']).replace(/,\s*/g, '&'));
    const seconds = parts.get('t');
    return (
      Math.abs(now - Number(seconds) * SECOND) <= CALENDLY_CLOCK_TOLERANCE &&
      sameText(parts.get('v1') ?? '', hmac(secret, `${seconds}.`, body))
    );
  },
  read(body, now) {
    const { event } = parse(z.object({ event: z.string() }), body);
    if (!CALENDLY_EVENTS.includes(event)) return null;
    const { payload } = parse(calendlyInvitee, body);
    const cancelled = event === 'invitee.canceled';
    // Half of a reschedule. The other half, which may come first or second, names the old invitee.
    if (cancelled && payload.rescheduled) return null;
    return {
      token: payload.tracking?.utm_content,
      report: {
        externalId: payload.uri,
        replaces: payload.old_invitee,
        status: cancelled ? 'cancelled' : 'booked',
        startsAt: payload.scheduled_event?.start_time ?? null,
        bookedAt: payload.created_at ?? now,
      },
    };
  },
};

const CALCOM_TRIGGERS = new Map<string, BookingStatus>([
  ['BOOKING_REQUESTED', 'pending'],
  // The only event of a paid booking that carries the token. Its `status` says ACCEPTED before anything is paid.
  ['BOOKING_PAYMENT_INITIATED', 'pending'],
  ['BOOKING_PAID', 'booked'],
  ['BOOKING_CREATED', 'booked'],
  ['BOOKING_RESCHEDULED', 'booked'],
  ['BOOKING_CANCELLED', 'cancelled'],
  ['BOOKING_REJECTED', 'cancelled'],
]);

const calcomBooking = z.object({
  createdAt: ifReadable(instantSchema),
  payload: z.object({
    uid: bookingIdSchema,
    rescheduleUid: ifReadable(bookingIdSchema),
    startTime: ifReadable(instantSchema),
    status: ifReadable(z.string()),
    requiresConfirmation: ifReadable(z.boolean()),
    iCalUID: ifReadable(z.string().min(1).max(500)),
    iCalSequence: ifReadable(z.int32().nonnegative()),
    metadata: ifReadable(z.object({ [CALCOM_TOKEN_KEY]: z.string() })),
  }),
});

type CalcomPayload = z.output<typeof calcomBooking>['payload'];

/**
 * A move that the host must confirm comes as a request without `rescheduleUid`. Its calendar sequence tells it from a
 * second booking; without one it is taken for a move, as a link is meant for one meeting. A cancellation counts itself.
 */
function movesOf(trigger: string, { iCalSequence }: CalcomPayload): number | undefined {
  if (iCalSequence === undefined) return trigger === 'BOOKING_REQUESTED' ? 1 : undefined;
  return trigger === 'BOOKING_CANCELLED' ? Math.max(0, iCalSequence - 1) : iCalSequence;
}

function awaitsHost(trigger: string, { status, requiresConfirmation }: CalcomPayload): boolean {
  return status === 'PENDING' || (trigger === 'BOOKING_PAID' && requiresConfirmation === true);
}

const calcom: Dialect = {
  isSigned: (headers, body, secret) =>
    sameText(String(headers['x-cal-signature-256']), hmac(secret, '', body)),
  read(body, now) {
    const { triggerEvent } = parse(z.object({ triggerEvent: z.string() }), body);
    const status = CALCOM_TRIGGERS.get(triggerEvent);
    if (!status) return null;
    const { createdAt, payload } = parse(calcomBooking, body);
    return {
      token: payload.metadata?.[CALCOM_TOKEN_KEY],
      report: {
        externalId: payload.uid,
        replaces: payload.rescheduleUid,
        status: status === 'booked' && awaitsHost(triggerEvent, payload) ? 'pending' : status,
        startsAt: payload.startTime ?? null,
        bookedAt: createdAt ?? now,
        meetingId: payload.iCalUID,
        moves: movesOf(triggerEvent, payload),
      },
    };
  },
};

export const SCHEDULER_DIALECTS: Record<SigningScheduler, Dialect> = { calendly, calcom };
