import { Injectable } from '@nestjs/common';
import { Batcher, Database, fromJson, isDiskFault } from '@waybill/database';
import type { Payload } from '@waybill/destinations';
import { changeOf, SYNCING_KINDS } from '../outbox/booking-changes';
import { deliveryKey, Payloads, tellsOfAbandonment, UNREADABLE, type Contents } from '../outbox/payloads';
import type { Claim } from './claim';
import type { LockedDestination } from './lock-destination';

/** Null when the response has been deleted. */
type Read = Contents | typeof UNREADABLE | null;
export type Loaded = Payload | typeof UNREADABLE | null;

/** A claim's answers, on their way from the database. */
export interface Loading {
  /** Rejects if the database fails. */
  payload(destination: LockedDestination): Promise<Loaded>;
  release(): void;
}

/** The claim has just been written, so the disk works. Taken for an outage, a bad page would be tried for ever. */
function blameTheRows(error: unknown): never {
  throw isDiskFault(error) ? new Error('The disk cannot give these answers.', { cause: error }) : error;
}

/** Reads what claims are to send, after their commit. A revision is read once for all who hold it at the same time. */
@Injectable()
export class PayloadLoader {
  private readonly held = new Map<string, { read: Promise<Read>; holders: number }>();

  private readonly reads = new Batcher<Claim, Read>(
    async (claims) => {
      const ids = claims.map(({ revisionId }) => revisionId);
      const contents = await this.payloads.contents(this.database.hot, ids).catch(blameTheRows);
      return ids.map((id) => contents.get(id) ?? null);
    },
    { bytesOf: ({ answerBytes }) => answerBytes ?? 0 },
  );

  constructor(
    private readonly database: Database,
    private readonly payloads: Payloads,
  ) {}

  load(claim: Claim): Loading {
    const { revisionId, answerBytes } = claim;
    if (revisionId === null || answerBytes === null)
      return {
        payload: () => Promise.resolve(revisionId === null ? null : UNREADABLE),
        release: () => undefined,
      };
    const entry = this.held.get(revisionId) ?? this.beginReading(claim, revisionId);
    const forget = () => this.held.get(revisionId) === entry && this.held.delete(revisionId);
    // A failure is met by those who wait for it, and is not kept for the next claim.
    if (entry.holders++ === 0) entry.read.catch(forget);
    return {
      payload: async (destination) => this.toPayload(await entry.read, claim, destination),
      release: () => void (--entry.holders === 0 && forget()),
    };
  }

  private beginReading(claim: Claim, revisionId: string) {
    const entry = { read: this.reads.add(claim), holders: 0 };
    this.held.set(revisionId, entry);
    return entry;
  }

  private toPayload(contents: Read, claim: Claim, destination: LockedDestination): Loaded | Promise<Loaded> {
    if (contents === null || contents === UNREADABLE) return contents;
    const { deliveryId: id, event, resend } = claim;
    const key = deliveryKey({ id, event, resend }, destination, contents);
    const payload = { key, ...contents };
    if (event === 'partial' || event === 'complete') return payload;
    return tellsOfAbandonment(event, fromJson(destination.triggers), contents)
      ? { abandoned: true, ...payload }
      : this.withBooking(payload, claim, destination);
  }

  private async withBooking(payload: Payload, claim: Claim, { kind }: LockedDestination): Promise<Loaded> {
    const isTest = claim.event === 'test';
    if (SYNCING_KINDS.includes(kind)) return isTest ? payload : { ...payload, syncsBooking: true };
    const booking = await changeOf(this.database.hot, claim.deliveryId);
    if (booking === null) return UNREADABLE;
    if (booking) return { ...payload, booking };
    // The change is erased with its response.
    return isTest ? payload : null;
  }
}
