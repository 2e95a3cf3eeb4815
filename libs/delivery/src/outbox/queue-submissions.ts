import type { BookingChange } from '@waybill/contracts';
import { among, given, lockRows, sql, type Json, type SqlQueries } from '@waybill/database';
import { deliveryAfterResubmit, SKIP_REASONS, type DeliveryState } from '@waybill/domain';
import { restartClocks, stopClocks, watchesPartials } from '../abandoned/clocks';
import { ITS_CHANGE, readFacts } from './booking-changes';
import { requeueFailed, skipDeliveries } from './change-state';
import { forgetExclusions, recordExclusions, type Exclusion } from './exclusions';
import { queueDeliveries, queueWhereMissing, type NewDelivery } from './queue-deliveries';
import {
  exclusionOf,
  KEEP_FROM_REMOVAL,
  loadRoutes,
  meetsCondition,
  type Routable,
  type Route,
} from './routing';

interface Stored extends Routable {
  isNew: boolean;
  /** Its session has submitted this phase before. */
  repeatsPhase?: boolean;
}

/** What is on record for a submission: a delivery, the receipt of a purged one, or an exclusion. */
interface Earlier {
  id: string;
  submission_id: string;
  destination_id: string;
  event: string;
  state: DeliveryState | 'excluded';
  /** The change of a booking that it tells of. */
  change?: Json<BookingChange> | null;
}

type Live = Earlier & { state: Exclude<DeliveryState, 'skipped'> };

const isLive = (row: Earlier): row is Live => row.state !== 'skipped' && row.state !== 'excluded';

/** By submission id. */
async function loadEarlier(tx: SqlQueries, submissionIds: string[]): Promise<Map<string, Earlier[]>> {
  const earlier = new Map(submissionIds.map((id): [string, Earlier[]] => [id, []]));
  if (submissionIds.length === 0) return earlier;
  const theirs = sql`submission_id ${among(submissionIds)}`;
  const rows = await tx.query<Earlier>(sql`
    select id, submission_id, destination_id, event, state, ${ITS_CHANGE} as change from deliveries
    where ${theirs} and (resend = 0 or event = 'booking') and to_earlier_target is null ${lockRows('deliveries')}`);
  const facts = await tx.query<Earlier>(sql`
    select '' as id, submission_id, destination_id, event, 'delivered' as state from receipts where ${theirs} and delivered
    union all select '', submission_id, destination_id, phase, 'excluded' from exclusions where ${theirs}`);
  for (const row of [...rows, ...facts]) earlier.get(row.submission_id)?.push(row);
  return earlier;
}

/** What a batch of submissions changes in the outbox. */
class Changes {
  readonly fresh: NewDelivery[] = [];
  readonly repeated: NewDelivery[] = [];
  readonly excluded: Exclusion[] = [];
  readonly noLongerExcluded: NewDelivery[] = [];
  readonly replaced: { id: string; revision: string }[] = [];
  readonly failed: string[] = [];
  readonly unwanted: string[] = [];

  add(route: Route, response: Stored, earlier: Earlier[]): void {
    const own = earlier.filter((row) => row.destination_id === route.id);
    const live = own.filter(isLive);
    const row = live.find(({ event }) => event === response.phase);
    const action = deliveryAfterResubmit(row?.state ?? null);
    if (!row) this.addFirst(route, response, own);

    const waiting = live.filter(
      (each) => each.state !== 'delivered' && (each === row || each.event === 'booking'),
    );
    if (waiting.length === 0) return;
    if (!meetsCondition(route, response)) {
      // One that is in flight cannot be skipped now. It takes the new answers, which stop any next attempt.
      // A change of a booking keeps its bytes, and a cancellation goes to whoever was told of the meeting.
      for (const { id, change = null } of waiting) {
        if (!change) this.replaced.push({ id, revision: response.revisionId });
        if (readFacts(change)?.change !== 'cancelled') this.unwanted.push(id);
      }
    } else if (row && action !== 'keep') {
      this.replaced.push({ id: row.id, revision: response.revisionId });
      if (action === 'requeue' && route.enabled) this.failed.push(row.id);
    }
  }

  private addFirst(route: Route, response: Stored, own: Earlier[]): void {
    if (!route.enabled) return;
    const { submissionId, revisionId, phase, facts } = response;
    const exclusion = exclusionOf(route, phase, facts);
    if (exclusion === 'condition') this.excluded.push({ submissionId, destinationId: route.id, phase });
    if (exclusion) return;
    const delivery = { destinationId: route.id, submissionId, revisionId, event: phase, resend: 0 };
    const wasSkipped = own.some(({ event, state }) => event === phase && state === 'skipped');
    const wasExcluded = own.some(({ state }) => state === 'excluded');
    // A destination that is newer than the response may write to a target that has it.
    (wasSkipped || (response.repeatsPhase && !wasExcluded) ? this.repeated : this.fresh).push(delivery);
    if (wasExcluded) this.noLongerExcluded.push(delivery);
  }
}

/** It runs no statement for a form that has nothing to do with abandoned responses. */
async function followClocks(
  tx: SqlQueries,
  routes: Route[],
  responses: Stored[],
  earlier: Map<string, Earlier[]>,
): Promise<void> {
  const watched = new Set(routes.filter(watchesPartials).map(({ formId }) => formId));
  const completed = responses.filter(
    ({ submissionId, formId, phase, isNew }) =>
      phase === 'complete' &&
      !isNew &&
      (watched.has(formId) || earlier.get(submissionId)?.some(({ event }) => event === 'abandoned')),
  );
  await stopClocks(
    tx,
    completed.map(({ submissionId }) => submissionId),
  );
  await restartClocks(
    tx,
    routes,
    responses.filter(({ phase }) => phase === 'partial'),
  );
}

/**
 * Brings the outbox in line with submissions stored in this transaction, which holds their rows' locks.
 * Returns the destinations to wake once it has committed.
 */
export async function queueSubmissions(tx: SqlQueries, responses: Stored[]): Promise<string[]> {
  if (responses.length === 0) return [];
  const routes = await loadRoutes(tx, [...new Set(responses.map(({ formId }) => formId))], KEEP_FROM_REMOVAL);
  const earlier = await loadEarlier(
    tx,
    responses.filter(({ isNew }) => !isNew).map(({ submissionId }) => submissionId),
  );
  const changes = new Changes();
  for (const response of responses) {
    for (const route of routes.filter(({ formId }) => formId === response.formId))
      changes.add(route, response, earlier.get(response.submissionId) ?? []);
  }

  const { fresh, repeated, replaced, failed, unwanted } = changes;
  await queueDeliveries(tx, fresh);
  await queueWhereMissing(tx, repeated);
  await recordExclusions(tx, changes.excluded);
  await forgetExclusions(tx, changes.noLongerExcluded);
  if (replaced.length > 0) {
    await tx.query(sql`update deliveries set revision_id = given.revision
      from ${given({ id: 'uuid', revision: 'uuid' }, replaced)} where deliveries.id = given.id`);
  }
  if (unwanted.length > 0) await skipDeliveries(tx, sql`id ${among(unwanted)}`, SKIP_REASONS.noLongerMatches);
  await followClocks(tx, routes, responses, earlier);
  const requeued = failed.length > 0 ? await requeueFailed(tx, sql`id ${among(failed)}`) : [];
  const owed = new Set([...[...fresh, ...repeated].map(({ destinationId }) => destinationId), ...requeued]);
  return routes.flatMap(({ id, paused }) => (owed.has(id) && !paused ? [id] : []));
}
