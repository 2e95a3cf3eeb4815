import { byWeight, ROW_BYTES } from '@waybill/database';
import type { Cancel, Clock } from '@waybill/runtime';
import { unsent, wentWell, type Claim, type Finished } from './claim';
import type { Prepared, Running, Sender } from './sender';
import type { SendLimits } from './round';

/** Bounds how late a pause, a deletion or a change of settings takes effect. */
const LONGEST_AHEAD_MS = 250;

function bytesOf({ outcome }: Finished): number {
  const calls = outcome?.transcript ? [outcome.transcript, ...(outcome.transcript.earlier ?? [])] : [];
  return calls.reduce(
    (sum, { request, response }) => sum + (request.body?.length ?? 0) + (response?.body.length ?? 0),
    ROW_BYTES,
  );
}

/**
 * The claims that a lane holds. Each is at one of these stages, in this order:
 *
 * - ahead: waiting for a slot under the cap. A receiver that answers faster than the database commits would
 *   otherwise stand idle for most of a backlog. What is not sent soon goes back, as if it had never been claimed.
 * - sending: its attempt is under way.
 * - finished: it has a result, or is going back. It holds no memory, but its lease is still renewed.
 * - settling: a round is recording that result. If it cannot, the claim is finished again.
 */
export class Window {
  private readonly ahead: { prepared: Prepared; until: number }[] = [];
  private readonly sending: Running[] = [];
  /** Left by attempts that were not cut off. On Node 20, a new signal for each costs a drain several per cent. */
  private readonly spareAborts: AbortController[] = [];
  private readonly finished: Finished[] = [];
  private readonly settling: Finished[] = [];
  private limits?: SendLimits;
  private cancelHandBack?: Cancel;
  private refill?: NodeJS.Immediate;

  constructor(
    private readonly sender: Pick<Sender, 'prepare' | 'attempt'>,
    private readonly clock: Clock,
    private readonly onChange: () => void,
  ) {}

  get claims(): Claim[] {
    return [...this.unsettled(), ...this.settling.map(({ claim }) => claim)];
  }

  get isEmpty(): boolean {
    return this.ahead.length + this.sending.length + this.finished.length + this.settling.length === 0;
  }

  get isHanging(): boolean {
    return Boolean(this.limits?.destination.hanging);
  }

  /** With over a window of claims still ahead, results are gathered for one larger settle. */
  get shouldSettle(): boolean {
    return this.finished.length > 0 && this.ahead.length <= (this.limits?.cap ?? 0);
  }

  /** No further attempt could start before one of these has finished. */
  isFull(most: number): boolean {
    return this.sending.length > 0 && this.sending.length >= Math.min(most, this.limits?.cap || Infinity);
  }

  /** Hands over as many results as one round should record, and names the claims that it still holds besides. */
  beginSettling(): { finished: Finished[]; held: Claim[] } {
    const count = byWeight(this.finished, bytesOf)[0]?.length ?? 0;
    this.settling.push(...this.finished.splice(0, count));
    return { finished: [...this.settling], held: this.unsettled() };
  }

  endSettling(unrecorded: Finished[]): void {
    this.settling.length = 0;
    this.finished.push(...unrecorded);
  }

  /** Takes a round's claims, and sends as many as the limits allow. */
  add(claims: Claim[], limits: SendLimits): void {
    this.limits = limits;
    // What was claimed ahead before "In order" was switched on is not in the line's order.
    if (limits.destination.ordered) this.handBack();
    const prepared = claims.map((claim) => this.sender.prepare(claim));
    if (limits.batched && prepared.length > 0) return this.send(limits, prepared);
    const until = this.clock.now() + LONGEST_AHEAD_MS;
    this.ahead.push(...prepared.map((each) => ({ prepared: each, until })));
    // A rate limit that came during the round is not in its limits yet.
    if (limits.cap === 0 || this.finished.some(({ outcome }) => outcome?.type === 'rate_limited'))
      this.handBack();
    this.fillSlots();
    this.cancelHandBack?.();
    const [oldest] = this.ahead;
    if (oldest) this.cancelHandBack = this.clock.after(LONGEST_AHEAD_MS, () => this.handBack());
  }

  /** Gives up the claims that are ahead. */
  handBack(): void {
    const prepared = this.ahead.splice(0).map((each) => each.prepared);
    if (prepared.length > 0)
      this.finish(
        prepared,
        prepared.map(({ claim }) => unsent(claim)),
      );
  }

  /** Cuts off the attempts of those claims, or all. */
  abort(claims?: Set<Claim>): void {
    for (const { claim, abort } of this.sending) if (claims?.has(claim) ?? true) abort.abort();
  }

  private unsettled(): Claim[] {
    return [...this.ahead.map(({ prepared }) => prepared), ...this.sending, ...this.finished].map(
      ({ claim }) => claim,
    );
  }

  /** Requests that go out together cost both sides far less than one in answer to each reply. */
  private fillSlotsSoon(): void {
    if (this.ahead.length === 0) return;
    this.refill ??= setImmediate(() => {
      this.refill = undefined;
      this.fillSlots();
      this.onChange();
    });
  }

  private fillSlots(): void {
    const { limits } = this;
    if (this.clock.now() > (this.ahead[0]?.until ?? Infinity)) this.handBack();
    if (!limits) return;
    for (const { prepared } of this.ahead.splice(0, limits.cap - this.sending.length))
      this.send(limits, [prepared]);
  }

  private send({ destination, batched }: SendLimits, prepared: Prepared[]): void {
    const running = prepared.map((each) => ({
      abort: this.spareAborts.pop() ?? new AbortController(),
      ...each,
    }));
    this.sending.push(...running);
    void this.sender.attempt(destination, running).then((finished) => {
      for (const each of running) {
        this.sending.splice(this.sending.indexOf(each), 1);
        // A batch's signals are combined, and would each remember every batch.
        if (!batched && !each.abort.signal.aborted) this.spareAborts.push(each.abort);
      }
      if (finished.every(wentWell)) this.fillSlotsSoon();
      else this.handBack();
      this.finish(prepared, finished);
    });
  }

  private finish(prepared: Prepared[], finished: Finished[]): void {
    for (const { claim, loading } of prepared) {
      loading?.release();
      claim.releaseMemory();
    }
    this.finished.push(...finished);
    this.onChange();
  }
}
