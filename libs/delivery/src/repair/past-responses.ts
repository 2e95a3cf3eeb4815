import { Injectable } from '@nestjs/common';
import { encodeCursor, Refusal, type BackfillCount, type Position } from '@waybill/contracts';
import {
  among,
  DestinationEntity,
  lockRows,
  sql,
  Upkeep,
  type DestinationRecord,
  type Queries,
} from '@waybill/database';
import { pastResponseStatus, type DeliveryEvent, type PastDelivery, type Trigger } from '@waybill/domain';
import { abandonedAmong } from '../abandoned/standing';
import { loadArrivals, Targets, type Opened } from '../outbox/arrivals';
import { forgetExclusions } from '../outbox/exclusions';
import { Payloads, readHeads, type SubmissionHead } from '../outbox/payloads';
import { findOwed } from '../outbox/queue-bookings';
import { queueDeliveries, queueWhereMissing, type NewDelivery } from '../outbox/queue-deliveries';
import { meetsCondition } from '../outbox/routing';
import { loadPastRows } from './past-deliveries';
import { nextResponses } from './repair-batches';

/** A request counts this many batches, and leaves the rest to the next. */
const BATCHES_A_COUNT = 10;

type Missing = NewDelivery & { dismissed: boolean };

/** What is known of a batch of responses at one destination. */
interface History {
  deliveriesOf(submissionId: string, event: DeliveryEvent): PastDelivery[];
  /** Null where the destination is its own target. */
  targetsHave(submissionId: string, event: DeliveryEvent): boolean | null;
}

const isBooking = ({ event }: Missing) => event === 'booking';

/** "Send past responses". Its count and its sending find the same deliveries. */
@Injectable()
export class PastResponses {
  constructor(
    private readonly payloads: Payloads,
    private readonly targets: Targets,
    private readonly upkeep: Upkeep,
  ) {}

  async count(destination: DestinationRecord, start: Position): Promise<BackfillCount> {
    const counts = { responseCount: 0, bookingCount: 0, dismissedCount: 0 };
    let after: Position | undefined = start;
    for (let batch = 0; after && batch < BATCHES_A_COUNT; batch++) {
      const from: Position = after;
      const found = await this.upkeep.batch(async (tx) => {
        const next = await nextResponses(tx, destination.formId, from);
        return {
          after: next.after,
          missing: await this.find(tx, destination, await readHeads(tx, next.ids)),
        };
      });
      for (const each of found.missing)
        counts[each.dismissed ? 'dismissedCount' : isBooking(each) ? 'bookingCount' : 'responseCount']++;
      after = found.after;
    }
    const { kind, config } = this.open(destination);
    const mailsRespondents = kind.mailsRespondent?.(config) ?? false;
    return { ...counts, mailsRespondents, nextCursor: after ? encodeCursor(after) : null };
  }

  /** Queues what a locked destination lacks of these responses, and returns the new deliveries' ids. */
  async queue(
    tx: Queries,
    { destinationId, leaveDismissed }: { destinationId: string; leaveDismissed?: boolean },
    submissionIds: string[],
  ): Promise<string[]> {
    const destination = await tx.em.findOneOrFail(DestinationEntity, { id: destinationId });
    const heads = await readHeads(tx, submissionIds, lockRows('submissions'));
    const wanted = (await this.find(tx, destination, heads)).filter(
      ({ dismissed }) => !(dismissed && leaveDismissed),
    );
    const responses = wanted.filter((each) => !isBooking(each));
    await forgetExclusions(tx, responses);
    return [
      ...(await queueWhereMissing(tx, responses)),
      ...(await queueDeliveries(tx, wanted.filter(isBooking))),
    ];
  }

  private async find(
    tx: Queries,
    destination: DestinationRecord,
    heads: SubmissionHead[],
  ): Promise<Missing[]> {
    if (!destination.enabled) return [];
    const history = await this.historyOf(tx, destination, heads);
    return [
      ...(await this.missingResponses(tx, destination, heads, history)),
      ...(await this.missingBookings(tx, destination, heads, history)),
    ];
  }

  private async historyOf(
    tx: Queries,
    destination: DestinationRecord,
    heads: SubmissionHead[],
  ): Promise<History> {
    const ids = heads.map(({ submissionId }) => submissionId);
    const { kind, config, targets } = this.open(destination);
    const past = await loadPastRows(tx, destination.id, ids);
    const lacking = targets.length > 0 ? await loadArrivals(tx, ids) : null;
    const deliveriesOf: History['deliveriesOf'] = (id, event) =>
      (past.get(id) ?? []).flatMap((row) => (row.event === event ? row.state : []));
    // Another email question may well lead to the same person, so a respondent who was mailed stays mailed.
    const isFinal = kind.mailsRespondent?.(config) ?? false;
    return {
      deliveriesOf,
      targetsHave: (id, event) =>
        (isFinal && deliveriesOf(id, event).includes('delivered')) ||
        (lacking && lacking(targets, id, event).length === 0),
    };
  }

  private open(destination: DestinationRecord): Opened {
    const opened = this.targets.openIfIntact(destination);
    if (!opened)
      throw new Refusal(409, "This destination's settings cannot be read. Enter them again in Settings.");
    return opened;
  }

  private async missingResponses(
    tx: Queries,
    destination: DestinationRecord,
    heads: SubmissionHead[],
    history: History,
  ): Promise<Missing[]> {
    const abandoned = await abandonedAmong(
      tx,
      destination,
      heads.map(({ submissionId }) => submissionId),
    );
    const unsettled = heads.flatMap((head) => {
      const { submissionId: id, phase } = head;
      // An abandoned delivery holds all that the partial one would.
      const event: Trigger = abandoned.has(id) ? 'abandoned' : phase;
      const status = pastResponseStatus(history.deliveriesOf(id, event), history.targetsHave(id, event));
      const isWanted = status !== 'settled' && destination.triggers.includes(event);
      return isWanted ? { event, dismissed: status === 'dismissed', ...head } : [];
    });
    // Answers are read only where a condition needs them.
    const taken = destination.condition
      ? (await this.payloads.withFacts(tx, unsettled)).filter((response) =>
          meetsCondition(destination, response),
        )
      : unsettled;
    return taken.map(({ submissionId, revisionId, event, dismissed }) => ({
      destinationId: destination.id,
      submissionId,
      revisionId,
      event,
      resend: 0,
      dismissed,
    }));
  }

  /** A booking changes, so only its latest delivery counts. Syncing one again makes no second copy, but telling of it would. */
  private async missingBookings(
    tx: Queries,
    destination: DestinationRecord,
    heads: SubmissionHead[],
    history: History,
  ): Promise<Missing[]> {
    if (!destination.triggers.includes('booking')) return [];
    const rows = await tx.query<{ submission_id: string }>(
      sql`select submission_id from bookings where submission_id ${among(heads.map((head) => head.submissionId))}`,
    );
    const bookedIds = new Set(rows.map((row) => row.submission_id));
    const booked = await this.payloads.withFacts(
      tx,
      heads.filter(({ submissionId }) => bookedIds.has(submissionId)),
    );
    return (await findOwed(tx, [destination], booked)).flatMap(({ next, isNews, latest = 'skipped' }) => {
      const id = next.submissionId ?? '';
      const targetsHave = history.targetsHave(id, 'booking');
      // Another destination has told its target.
      if (next.booking && next.resend === 0 && targetsHave) return [];
      const wentElsewhere =
        latest === 'delivered' && targetsHave === false && next.booking?.change !== 'cancelled';
      // A change leaves no row while the trigger is unticked or the condition keeps it out.
      const isBehind = next.booking !== undefined && isNews;
      const dismissed = history.deliveriesOf(id, 'booking').at(-1) === 'dismissed';
      return latest === 'skipped' || isBehind || wentElsewhere ? { dismissed, ...next } : [];
    });
  }
}
