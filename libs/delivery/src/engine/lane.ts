import { SECOND } from '@waybill/domain';
import type { Clock } from '@waybill/runtime';
import type { Admission } from './admission';
import { wentWell, type Finished } from './claim';
import type { MemoryGrant, MemoryRequest } from './claim-memory';
import type { Sender } from './sender';
import type { RoundRunner, RoundResult } from './round-runner';
import { Window } from './window';

/** After this long a destination goes to the back of the dispatcher's line, where another worker may take it. */
const TURN_MS = SECOND;
const BACK_OFF_MS = 500;
const QUICK_MS = 50;

/**
 * | State           | The lane                                  | Leaves for                                           |
 * | --------------- | ----------------------------------------- | ---------------------------------------------------- |
 * | idle            | holds no claim, and is forgotten          | in_round, on a wake-up                               |
 * | in_round        | waits to be admitted, settles and claims  | any state, by what the round found                   |
 * | sending         | waits for its attempts                    | in_round, on a result or on a wake-up if it has room |
 * | awaiting_memory | holds no claim, and its next does not fit | in_round, once that memory is granted                |
 * | backing_off     | could not use the database                | in_round if it has results, after half a second      |
 *
 * A wake-up that comes during a round gets a further round. The last two states drop a wake-up: one will run
 * a round anyway, and after the other the sweep finds what is due.
 */
type State =
  | { name: 'idle' | 'in_round' | 'sending' | 'backing_off' }
  | { name: 'awaiting_memory'; giveUp: AbortController };

export interface LaneHost {
  clock: Clock;
  admission: Admission;
  rounds: RoundRunner;
  sender: Sender;
  /** How many claims one lane may hold just now; 0 once the worker is stopping. */
  allowance(): number;
  wake(destinationId: string, afterMs: number): void;
  /** After each round, and on becoming idle. */
  changed(lane: Lane): void;
}

const isQuickSuccess = (finished: Finished) => wentWell(finished) && finished.durationMs < QUICK_MS;

/**
 * One destination's work in this process. Whenever attempts finish it settles them and claims more, so its window
 * stays full. While it waits for a receiver it holds neither a database connection nor a slot of the dispatcher.
 */
export class Lane {
  readonly window: Window;
  private current: State = { name: 'idle' };
  private turnEndsAt = 0;
  /** Wake-ups that no round has begun to answer. */
  private readonly wakeUps: (() => void)[] = [];

  constructor(
    readonly destinationId: string,
    private readonly host: LaneHost,
  ) {
    this.window = new Window(host.sender, host.clock, () => {
      if (this.state === 'sending') this.moveOn();
    });
  }

  get state(): State['name'] {
    return this.current.name;
  }

  /** Resolves when the round that it asks for has ended, or at once if none is needed. */
  takeTurn(): Promise<void> {
    this.turnEndsAt = this.host.clock.now() + TURN_MS;
    const { state } = this;
    if (state === 'awaiting_memory' || state === 'backing_off' || this.window.isFull(this.host.allowance()))
      return Promise.resolve();
    return new Promise((answered) => {
      this.wakeUps.push(answered);
      if (state !== 'in_round') this.moveOn();
    });
  }

  /** Starts nothing more. Attempts under way go on, and are settled. */
  windDown(): void {
    if (this.current.name === 'awaiting_memory') this.current.giveUp.abort();
    this.window.handBack();
  }

  private moveOn(): void {
    if (this.wakeUps.length > 0 || this.window.shouldSettle) return void this.runRound(null);
    this.current = { name: this.window.isEmpty ? 'idle' : 'sending' };
    if (this.state === 'idle') this.host.changed(this);
  }

  private async runRound(grant: MemoryGrant | null): Promise<void> {
    const { host, window, destinationId } = this;
    this.current = { name: 'in_round' };
    const { result, answered, inTurn } = await host.admission.run(
      window.shouldSettle ? 'settle' : 'claim',
      async () => {
        const answered = this.wakeUps.splice(0);
        // However long a wake-up has waited, its turn starts now.
        if (answered.length > 0 || grant) this.turnEndsAt = host.clock.now() + TURN_MS;
        const inTurn = host.clock.now() < this.turnEndsAt && host.allowance() > 0;
        const { finished, held } = window.beginSettling();
        const wanted = inTurn ? host.allowance() - held.length : 0;
        const quick = finished.length > 0 && finished.every(isQuickSuccess);
        const result = await host.rounds.run(destinationId, { finished, held, wanted, quick }, grant);
        return { result, answered, inTurn };
      },
    );
    this.follow(result, inTurn);
    for (const answer of answered) answer();
  }

  private follow({ unrecorded, next }: RoundResult, inTurn: boolean): void {
    const { host, window, destinationId } = this;
    window.endSettling(unrecorded);
    if (next.type === 'claimed') {
      const { claims, wasDue, wakeInMs, ...limits } = next.claimed;
      window.add(claims, limits);
      host.changed(this);
      if (wasDue && !inTurn) host.wake(destinationId, 0);
      else if (wakeInMs !== null) host.wake(destinationId, wakeInMs);
    } else {
      window.handBack();
      if (next.type === 'removed') window.abort();
    }

    if (next.type === 'failed' || unrecorded.length > 0) void this.backOff();
    else if (next.type === 'claimed' && next.unmet && host.allowance() > 0) void this.awaitMemory(next.unmet);
    else this.moveOn();
  }

  private async backOff(): Promise<void> {
    this.pause({ name: 'backing_off' });
    await this.host.clock.sleep(BACK_OFF_MS);
    this.moveOn();
  }

  private async awaitMemory(request: MemoryRequest): Promise<void> {
    const giveUp = new AbortController();
    this.pause({ name: 'awaiting_memory', giveUp });
    const release = await request.share.take(request.need, { signal: giveUp.signal });
    if (release) await this.runRound({ ...request, release });
    else this.moveOn();
  }

  /** No wake-up may wait through a pause, as it would hold a slot of the dispatcher. */
  private pause(state: State): void {
    this.current = state;
    for (const answer of this.wakeUps.splice(0)) answer();
  }
}
