import { Injectable } from '@nestjs/common';
import { Database, fromJson, sql } from '@waybill/database';
import { DestinationKinds, type Payload } from '@waybill/destinations';
import { SKIP_REASONS, submissionKey, TRIGGER_REMOVED, type Problem } from '@waybill/domain';
import { whyNotAbandoned } from '../abandoned/standing';
import { loadArrivals, Targets, type Opened } from '../outbox/arrivals';
import { wasToldBefore } from '../outbox/booking-changes';
import { factsOf } from '../outbox/payloads';
import { exclusionOf, type Rules } from '../outbox/routing';
import type { Claim } from './claim';
import type { LockedDestination } from './lock-destination';

/** Each costs Notion a request for every page. */
const MOST_OTHER_KEYS = 5;

/** A delivery that is to be sent. */
export interface Screened {
  payload: Payload;
  targetsWithIt?: string[];
  otherKeys?: string[];
}

/** One round's claims share one reading of their destination, and so one decryption. */
function oncePerRound<Value>(read: (destination: LockedDestination) => Value) {
  const known = new WeakMap<LockedDestination, Value>();
  return (destination: LockedDestination): Value => {
    const value = known.get(destination) ?? read(destination);
    known.set(destination, value);
    return value;
  };
}

/**
 * Decides, as an attempt is about to begin, whether its delivery still applies. It goes by the destination as it is
 * now, so it covers every way in which a row can come to wait.
 */
@Injectable()
export class Screening {
  readonly open = oncePerRound((destination): Opened => this.targets.open(destination));

  private readonly rulesOf = oncePerRound(({ triggers, condition }): Rules => ({
    triggers: fromJson(triggers),
    condition: fromJson(condition),
  }));

  constructor(
    private readonly database: Database,
    private readonly kinds: DestinationKinds,
    private readonly targets: Targets,
  ) {}

  /** Gives the reason to skip the delivery, or else how to send it. */
  screen(
    destination: LockedDestination,
    claim: Claim,
    payload: Payload,
  ): Problem | Screened | Promise<Problem | Screened> {
    if (claim.event !== 'abandoned') return this.byRules(destination, claim, payload);
    // Not even a copy that a person chose may call a complete response abandoned.
    return whyNotAbandoned(this.database.hot, payload.submission.id, { chosen: Boolean(claim.chosen) }).then(
      (reason) => reason ?? this.byRules(destination, claim, payload),
    );
  }

  private byRules(
    destination: LockedDestination,
    claim: Claim,
    payload: Payload,
  ): Problem | Screened | Promise<Problem | Screened> {
    const { event, chosen, resend } = claim;
    if (event === 'test' || chosen) return { payload };
    const exclusion = exclusionOf(this.rulesOf(destination), event, factsOf(payload));
    if (payload.booking?.change === 'cancelled' && exclusion !== 'trigger')
      return this.whereTold(destination, claim, payload);
    if (exclusion) return exclusion === 'trigger' ? TRIGGER_REMOVED[event] : SKIP_REASONS.conditionUnmet;
    // A re-send is meant to be another copy, and a booking changes.
    const isFirstCopy = resend === 0 && event !== 'booking';
    return isFirstCopy && this.hasTargets(destination)
      ? this.whereMissing(destination, claim, payload)
      : { payload };
  }

  /** A cancellation goes wherever its booking went, whatever the condition says now. */
  private async whereTold(
    { id }: LockedDestination,
    { resend }: Claim,
    payload: Payload,
  ): Promise<Problem | Screened> {
    const change = { destinationId: id, submissionId: payload.submission.id, resend };
    return (await wasToldBefore(this.database.hot, change)) ? { payload } : SKIP_REASONS.neverTold;
  }

  private hasTargets(destination: LockedDestination): boolean {
    return (
      this.kinds.find(destination.kind)?.targets !== undefined && this.open(destination).targets.length > 0
    );
  }

  /**
   * A past response goes only where it is missing. Any other also goes where a second destination has sent it, as two
   * notices to one person may, but not where it was sent as a past response while this delivery waited.
   */
  private async whereMissing(
    destination: LockedDestination,
    { event, onlyIfMissing }: Claim,
    payload: Payload,
  ): Promise<Problem | Screened> {
    const { targets } = this.open(destination);
    const { id: submissionId } = payload.submission;
    const lackingOf = await loadArrivals(this.database.hot, [submissionId], { onlyPast: !onlyIfMissing });
    const lacking = lackingOf(targets, submissionId, event);
    if (lacking.length === 0) return SKIP_REASONS.alreadyThere;
    const targetsWithIt = targets.filter((target) => !lacking.includes(target)).map(({ name }) => name);
    if (!onlyIfMissing) return { payload, targetsWithIt };
    const { kind } = destination;
    const phase = payload.abandoned ? 'abandoned' : payload.phase;
    const otherKeys = (await this.removedIndexes(destination)).map((index) =>
      submissionKey({ submissionId, phase, kind, index, resend: 0 }),
    );
    return { payload, targetsWithIt, otherKeys };
  }

  /** The indexes of the form's removed destinations of this kind, latest first. */
  private async removedIndexes({ formId, kind }: LockedDestination): Promise<number[]> {
    const rows = await this.database.hot.query<{ key_index: number; last_given: number }>(sql`
      select key_index, last_given from destinations join key_indexes using (form_id, kind)
      where form_id = ${formId} and kind = ${kind}`);
    const inUse = new Set(rows.map((row) => row.key_index));
    const removed = [];
    for (let index = rows[0]?.last_given ?? -1; index >= 0 && removed.length < MOST_OTHER_KEYS; index--)
      if (!inUse.has(index)) removed.push(index);
    return removed;
  }
}
