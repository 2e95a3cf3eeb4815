import { Injectable } from '@nestjs/common';
import { DestinationKinds } from '@waybill/destinations';
import { QUARANTINED_AFTER } from '@waybill/domain';
import { MemoryBudget, Share, type MemoryNeed, type Release } from '@waybill/runtime';
import type { Candidate, Reserved } from './claim';
import type { LockedDestination } from './lock-destination';

/** A socket with its buffers, and a reply. */
const ATTEMPT_BYTES = 32 * 1024;
/** Stored text is in memory about this many times, once it has been parsed and made into a request. */
const COPIES = 3;
const LARGE_ANSWERS = 8 * 1024;
const LARGE_DEFINITION = 128 * 1024;
/** The rest of a share is kept for destinations with nothing in flight, so that busy ones cannot shut them out. */
const FOR_FURTHER_ATTEMPTS = 2 / 3;

/** What one attempt needs, and of which share. */
export interface MemoryRequest {
  candidate: Candidate;
  share: Share;
  need: MemoryNeed;
}

/** A request that was met after a wait. */
export type MemoryGrant = MemoryRequest & { release: Release };

/** Says what an attempt needs of the memory budget. */
@Injectable()
export class ClaimMemory {
  /** Each has room for one attempt. There are two, so that a hanging receiver does not hold up the others' turns. */
  private readonly quarantine = { answering: new Share(1), hanging: new Share(1) };

  constructor(
    private readonly budget: MemoryBudget,
    private readonly kinds: DestinationKinds,
  ) {}

  requestFor({ formId, kind, hanging }: LockedDestination, candidate: Candidate): MemoryRequest {
    const { revisionId, formVersion, definitionBytes, interruptions } = candidate;
    if (interruptions >= QUARANTINED_AFTER)
      return { candidate, share: this.quarantine[hanging ? 'hanging' : 'answering'], need: { bytes: 1 } };

    const answerBytes = candidate.answerBytes ?? 0;
    const isLarge = answerBytes > LARGE_ANSWERS || definitionBytes > LARGE_DEFINITION;
    const { attempts, largeAttempts, hangingAttempts } = this.budget;
    const ownCopies = this.kinds.find(kind)?.sharesAnswers ? 0 : COPIES;
    return {
      candidate,
      share: hanging ? hangingAttempts : isLarge ? largeAttempts : attempts,
      need: {
        bytes: ATTEMPT_BYTES + ownCopies * answerBytes,
        common: [
          { key: String(revisionId), bytes: COPIES * answerBytes },
          { key: `${formId} ${formVersion}`, bytes: COPIES * definitionBytes },
        ],
      },
    };
  }
}

/** The memory that one round takes for its claims. */
export class Reservation {
  /** Set when a lane with nothing in flight found no room even for one attempt. */
  unmet: MemoryRequest | null = null;
  private readonly taken: Release[] = [];

  constructor(private grant: MemoryGrant | null) {
    if (grant) this.taken.push(grant.release);
  }

  /** Makes room for as many of these, in order, as fit. */
  take(requests: MemoryRequest[], holdsNothing: boolean): Reserved[] {
    const reserved: Reserved[] = [];
    this.unmet = null;
    for (const request of requests) {
      const isFirst = holdsNothing && reserved.length === 0;
      const release =
        this.granted(request) ?? request.share.tryTake(request.need, isFirst ? 1 : FOR_FURTHER_ATTEMPTS);
      if (!release) {
        if (isFirst) this.unmet = request;
        break;
      }
      this.taken.push(release);
      reserved.push({ releaseMemory: release, ...request.candidate });
    }
    return reserved;
  }

  /** Gives back all but what these claims go on to hold. */
  keepOnly(claims: Reserved[]): void {
    const kept = new Set(claims.map(({ releaseMemory }) => releaseMemory));
    for (const release of this.taken) if (!kept.has(release)) release();
  }

  private granted({ share, candidate }: MemoryRequest): Release | null {
    const { grant } = this;
    this.grant = null;
    if (grant?.share === share && grant.candidate.revisionId === candidate.revisionId) return grant.release;
    grant?.release();
    return null;
  }
}
