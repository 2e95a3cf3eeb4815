// A booking delivery tells of one change, or syncs the booking as it stands at each attempt. Its `resend` counts them.
import type { DestinationKindName } from '@waybill/contracts';
import { among, sql, type Queries } from '@waybill/database';
import { SKIP_REASONS, type CurrentBooking, type DeliveryState } from '@waybill/domain';
import { changesOf, nextChange, SYNCING_KINDS, tellsOfChange, type StoredChange } from './booking-changes';
import { currentBookings } from './bookings';
import { skipDeliveries, UNCLAIMED } from './change-state';
import { queueDeliveries, type NewDelivery } from './queue-deliveries';
import { KEEP_FROM_REMOVAL, loadRoutes, meetsCondition, type Routable, type Route } from './routing';

interface Earlier {
  submission_id: string;
  destination_id: string;
  event: string;
  resend: number;
  state: DeliveryState;
}

/** A destination that should have a response's booking. */
interface Owed {
  route: Route;
  next: NewDelivery;
  /** The state of its latest booking delivery of this response. */
  latest: DeliveryState | undefined;
  hadResponse: boolean;
  /** False when `next` would repeat what it was last told. */
  isNews: boolean;
}

/** A response with its booking, for one destination. */
interface Standing {
  route: Route;
  response: Routable;
  booking: CurrentBooking;
}

type Next = Pick<Owed, 'next' | 'isNews'>;

function nextAfter(
  { route, response: { submissionId, revisionId } }: Standing,
  lastResend = -1,
): NewDelivery {
  return { destinationId: route.id, submissionId, revisionId, event: 'booking', resend: lastResend + 1 };
}

function nextSync(standing: Standing, latest: Earlier | undefined): Next | null {
  const { route, response, booking } = standing;
  // A destination that never heard of the booking has nothing to take back.
  if (!meetsCondition(route, response) || (booking.status !== 'booked' && !latest)) return null;
  return { next: nextAfter(standing, latest?.resend), isNews: true };
}

function nextTelling(standing: Standing, changes: StoredChange[]): Next | null {
  const next = nextAfter(standing, changes.at(-1)?.resend);
  const told = changes.findLast(({ isTold, facts }) => isTold && facts);
  const change = nextChange(told?.facts ?? null, standing.booking, next.resend);
  if (!change) return null;
  const { facts: booking, isNews } = change;
  if (meetsCondition(standing.route, standing.response)) return { next: { ...next, booking }, isNews };
  // It must not go on expecting the meeting. It gets no answers but those that it has had.
  const takesBack = told && booking.change === 'cancelled';
  return takesBack ? { next: { ...next, revisionId: told.revisionId, booking }, isNews } : null;
}

async function syncingAmong(tx: Queries, routes: Route[]): Promise<Set<string>> {
  const rows = await tx.query<{ id: string; kind: DestinationKindName }>(
    sql`select id, kind from destinations where id ${among(routes.map(({ id }) => id))}`,
  );
  return new Set(rows.filter(({ kind }) => SYNCING_KINDS.includes(kind)).map(({ id }) => id));
}

export async function findOwed(tx: Queries, routes: Route[], responses: Routable[]): Promise<Owed[]> {
  const takers = routes.filter(({ triggers }) => triggers.includes('booking'));
  if (takers.length === 0) return [];
  const bookings = await currentBookings(
    tx,
    responses.map(({ submissionId }) => submissionId),
  );
  if (bookings.size === 0) return [];
  const booked = among([...bookings.keys()]);
  const history = await tx.query<Earlier>(sql`
    select submission_id, destination_id, event, resend, state from deliveries where submission_id ${booked}
    union all
    select submission_id, destination_id, event, resend, case when delivered then 'delivered' else 'skipped' end
    from receipts where submission_id ${booked}
    order by resend`);
  const syncing = await syncingAmong(tx, takers);
  const changes = syncing.size < takers.length ? await changesOf(tx, [...bookings.keys()]) : [];

  function owed(route: Route, response: Routable, booking: CurrentBooking): Owed[] {
    const { submissionId } = response;
    const earlier = history.filter(
      (row) => row.submission_id === submissionId && row.destination_id === route.id,
    );
    const latest = earlier.findLast(({ event }) => event === 'booking');
    const standing = { route, response, booking };
    const next = syncing.has(route.id)
      ? nextSync(standing, latest)
      : nextTelling(
          standing,
          changes.filter((each) => each.submissionId === submissionId && each.destinationId === route.id),
        );
    return next ? [{ route, latest: latest?.state, hadResponse: earlier.length > 0, ...next }] : [];
  }

  return responses.flatMap((response) => {
    const booking = bookings.get(response.submissionId);
    return booking ? takers.flatMap((route) => owed(route, response, booking)) : [];
  });
}

/**
 * The latest row of a destination that syncs carries the change if it is still waiting. One in flight has read the
 * booking already, and an older one may yet be superseded.
 */
async function notCarried(tx: Queries, response: Routable, owed: Owed[]): Promise<Owed[]> {
  if (owed.every(({ next }) => next.booking)) return owed;
  const waiting = await tx.query<{ destination_id: string; resend: number }>(sql`
    update deliveries set revision_id = ${response.revisionId}, progress = null
    where submission_id = ${response.submissionId} and event = 'booking' and due_at is not null and ${UNCLAIMED}
      and not ${tellsOfChange(sql`deliveries`)}
    returning destination_id, resend`);
  return owed.filter(
    ({ route, next }) =>
      !waiting.some((row) => row.destination_id === route.id && row.resend === next.resend - 1),
  );
}

/** Call in the transaction that changed the booking, with the submission locked. Returns the destinations to wake. */
export async function queueBookingChange(tx: Queries, response: Routable): Promise<string[]> {
  const owed = await findOwed(tx, await loadRoutes(tx, [response.formId], KEEP_FROM_REMOVAL), [response]);
  const unserved = await notCarried(
    tx,
    response,
    owed.filter(({ isNews }) => isNews),
  );
  const on = unserved.filter(({ route }) => route.enabled).map(({ next }) => next);
  await queueDeliveries(tx, on);

  const turnedOffMeanwhile = unserved
    .filter(({ route, hadResponse, latest }) => !route.enabled && hadResponse && latest !== 'skipped')
    .map(({ next }) => next);
  const skipped = await queueDeliveries(tx, turnedOffMeanwhile);
  if (skipped.length > 0) await skipDeliveries(tx, sql`id ${among(skipped)}`, SKIP_REASONS.turnedOff);
  return on.map(({ destinationId }) => destinationId);
}

/**
 * Queues the bookings, of these locked responses of one form, that its destinations never got.
 * Returns each new delivery's destination.
 */
export async function queueMissedBookings(tx: Queries, responses: Routable[]): Promise<string[]> {
  const [first] = responses;
  if (!first) return [];
  const routes = (await loadRoutes(tx, [first.formId], KEEP_FROM_REMOVAL)).filter(({ enabled }) => enabled);
  const missed = (await findOwed(tx, routes, responses))
    .filter(({ latest = 'skipped' }) => latest === 'skipped')
    .map(({ next }) => next);
  await queueDeliveries(tx, missed);
  return missed.map((delivery) => delivery.destinationId);
}
