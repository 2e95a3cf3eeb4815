import { Injectable } from '@nestjs/common';
import { Database, isUnavailable } from '@waybill/database';
import { DestinationKinds } from '@waybill/destinations';
import { log } from '@waybill/settings';
import type { Finished } from './claim';
import { ClaimMemory, Reservation, type MemoryGrant, type MemoryRequest } from './claim-memory';
import { lockDestination, type LockedDestination } from './lock-destination';
import { Screening } from './screening';
import { settleDeliveries, settleEssentials } from './settle-deliveries';
import { settleAndClaim, type RoundRequest, type Claimed, type RoundHelpers } from './round';
import type { TargetRate } from './throttle';

export interface RoundResult {
  /** Results that could not be recorded, for the lane to hand in again. */
  unrecorded: Finished[];
  next:
    | { type: 'claimed'; claimed: Claimed; unmet: MemoryRequest | null }
    | { type: 'removed' }
    | { type: 'failed' };
}

/** Runs rounds so that a fault stays where it arose: a claim cannot undo a result, nor one result another. */
@Injectable()
export class RoundRunner {
  constructor(
    private readonly database: Database,
    private readonly kinds: DestinationKinds,
    private readonly memory: ClaimMemory,
    private readonly screening: Screening,
  ) {}

  /** It never throws. */
  async run(destinationId: string, request: RoundRequest, grant: MemoryGrant | null): Promise<RoundResult> {
    const { finished, held } = request;
    const reservation = new Reservation(grant);
    const helpers: RoundHelpers = {
      kindOf: ({ kind }) => this.kinds.find(kind),
      targetRateOf: (destination) => this.targetRateOf(destination),
      reserve: (destination, candidates) =>
        reservation.take(
          candidates.map((candidate) => this.memory.requestFor(destination, candidate)),
          held.length === 0,
        ),
    };
    try {
      const claimed = await this.database.hot.transaction((tx) =>
        settleAndClaim(tx, helpers, destinationId, request),
      );
      reservation.keepOnly(claimed?.claims ?? []);
      return {
        unrecorded: [],
        next: claimed ? { type: 'claimed', claimed, unmet: reservation.unmet } : { type: 'removed' },
      };
    } catch (error) {
      reservation.keepOnly([]);
      log.error({ destinationId, err: error }, 'claim and settle failed');
      if (isUnavailable(error) || finished.length === 0)
        return { unrecorded: finished, next: { type: 'failed' } };
    }

    const unrecorded = await this.settleApart(destinationId, finished);
    const stillHeld = [...held, ...unrecorded.map(({ claim }) => claim)];
    const { next } = await this.run(destinationId, { ...request, finished: [], held: stillHeld }, null);
    return { unrecorded, next };
  }

  /** The round's attempts use the same decryption. Damaged settings become their outcome, not the round's. */
  private targetRateOf(destination: LockedDestination): TargetRate | null {
    if (!this.kinds.find(destination.kind)?.rateLimit) return null;
    try {
      const { kind, config } = this.screening.open(destination);
      const rate = kind.rateLimit?.(config);
      return rate ? { ...rate, target: rate.target ?? kind.address?.(config) ?? destination.id } : null;
    } catch {
      return null;
    }
  }

  /** Halves what fails, down to the result that is at fault. Returns those that are still not recorded. */
  private async settleApart(
    destinationId: string,
    finished: Finished[],
    settle = settleDeliveries,
  ): Promise<Finished[]> {
    try {
      await this.database.transaction(async (tx) => {
        const destination = await lockDestination(tx, destinationId);
        if (destination) await settle(tx, destination, finished);
      });
      return [];
    } catch (error) {
      if (isUnavailable(error) || settle === settleEssentials) return finished;
      if (finished.length === 1) {
        log.error({ destinationId, deliveryId: finished[0]?.claim.deliveryId, err: error }, 'settle failed');
        return this.settleApart(destinationId, finished, settleEssentials);
      }
      const half = Math.ceil(finished.length / 2);
      return [
        ...(await this.settleApart(destinationId, finished.slice(0, half))),
        ...(await this.settleApart(destinationId, finished.slice(half))),
      ];
    }
  }
}
