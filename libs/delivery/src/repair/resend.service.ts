import { Injectable } from '@nestjs/common';
import { record, type Actor } from '@waybill/audit';
import { Refusal, type RepairResult, type ResendTarget } from '@waybill/contracts';
import { Database, sql, type DestinationRecord, type Queries } from '@waybill/database';
import { DestinationKinds } from '@waybill/destinations';
import type { Trigger } from '@waybill/domain';
import { Dispatcher } from '../dispatch/dispatcher';
import { forgetExclusions } from '../outbox/exclusions';
import { Payloads } from '../outbox/payloads';
import { findOwed } from '../outbox/queue-bookings';
import { queueChosen, queueDeliveries } from '../outbox/queue-deliveries';
import { exclusionOf, type Routable } from '../outbox/routing';
import { destinationsOf } from '../ownership';
import { Holds } from './holds';
import { RepairLimits, requireEnabled } from './repair-limits';

interface Submission {
  id: string;
  formId: string;
  spam: boolean;
}

async function lastResendNumbers(tx: Queries, submissionId: string): Promise<Map<string, number>> {
  const rows = await tx.query<{ destination_id: string; resend: number }>(sql`
    select destination_id, resend from deliveries where submission_id = ${submissionId} and event <> 'booking'
    union all select destination_id, resend from receipts where submission_id = ${submissionId} and event <> 'booking'
    order by resend`);
  return new Map(rows.map((row) => [row.destination_id, row.resend]));
}

/** What a copy is to each destination, and whether that destination's own rules would send it. */
async function copiesOf(queries: Queries, { submissionId, phase, facts }: Routable) {
  const rows = await queries.query<{ destination_id: string }>(sql`
    select destination_id from deliveries where submission_id = ${submissionId} and event = 'abandoned'
    union all select destination_id from receipts where submission_id = ${submissionId} and event = 'abandoned'`);
  return (destination: DestinationRecord): { event: Trigger; matches: boolean } => {
    const { id, enabled, triggers } = destination;
    const wasAbandoned = rows.some((row) => row.destination_id === id);
    const asAbandoned =
      phase === 'partial' &&
      triggers.includes('abandoned') &&
      (wasAbandoned || !triggers.includes('partial'));
    const event = asAbandoned ? 'abandoned' : phase;
    // Only a person may call a response abandoned before its time.
    return {
      event,
      matches: enabled && !exclusionOf(destination, event, facts) && (wasAbandoned || !asAbandoned),
    };
  };
}

function chosen(destinations: DestinationRecord[], ids: string[]): DestinationRecord[] {
  return [...new Set(ids)].map((id) => {
    const destination = destinations.find((candidate) => candidate.id === id);
    if (!destination)
      throw Refusal.invalidField('destinationIds', `${id} is not a destination of this form.`);
    requireEnabled(destination);
    return destination;
  });
}

/** "Re-send": another copy of a response's latest phase under a new key, and its booking as it stands. */
@Injectable()
export class ResendService {
  constructor(
    private readonly database: Database,
    private readonly dispatcher: Dispatcher,
    private readonly kinds: DestinationKinds,
    private readonly payloads: Payloads,
    private readonly holds: Holds,
    private readonly limits: RepairLimits,
  ) {}

  async targets({ id: submissionId, formId }: Submission): Promise<ResendTarget[]> {
    const response = await this.latest(this.database, submissionId);
    const destinations = await destinationsOf(this.database, formId);
    const copyFor = await copiesOf(this.database, response);
    const describe = this.kinds.describeAll(destinations);
    return destinations
      .filter(({ enabled }) => enabled)
      .map((destination) => ({
        id: destination.id,
        kind: destination.kind,
        ...describe(destination.id),
        matches: copyFor(destination).matches,
        paused: destination.paused,
      }));
  }

  async resend(
    actor: Actor,
    { id: submissionId, formId, spam }: Submission,
    destinationIds?: string[],
  ): Promise<RepairResult> {
    if (spam) throw new Refusal(409, 'This response is in Spam. Mark it "Not spam" to deliver it.');
    await this.limits.rowRepairs.take(formId);
    const queued = await this.database.transaction(async (tx) => {
      const response = await this.latest(tx, submissionId);
      const all = await destinationsOf(tx, formId);
      const copyFor = await copiesOf(tx, response);
      const targets = destinationIds
        ? chosen(all, destinationIds)
        : all.filter((destination) => copyFor(destination).matches);
      const last = await lastResendNumbers(tx, submissionId);
      const copies = targets.map((destination) => ({
        destinationId: destination.id,
        submissionId,
        revisionId: response.revisionId,
        event: copyFor(destination).event,
        resend: (last.get(destination.id) ?? 0) + 1,
      }));
      await (destinationIds ? queueChosen : queueDeliveries)(tx, copies);
      await forgetExclusions(tx, copies);
      const bookings = await findOwed(tx, targets, [response]);
      await queueDeliveries(
        tx,
        bookings.map(({ next }) => next),
      );
      if (targets.length > 0) {
        const describe = this.kinds.describeAll(all);
        const details = { destinations: targets.map(({ id }) => describe(id).label) };
        await record(tx, actor, 'repair.resent', { formId, target: { id: submissionId }, details });
      }
      return targets.map(({ id }) => id);
    });
    this.dispatcher.wakeAll(queued);
    return this.holds.addTo({ count: queued.length, continuing: false }, queued);
  }

  private async latest(queries: Queries, submissionId: string): Promise<Routable> {
    const [response] = await this.payloads.lockLatest(queries, [submissionId]);
    if (!response) throw Refusal.notFound('response');
    return response;
  }
}
