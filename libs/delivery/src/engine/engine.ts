import { Injectable } from '@nestjs/common';
import { Database } from '@waybill/database';
import { SECOND } from '@waybill/domain';
import { Clock } from '@waybill/runtime';
import { Dispatcher } from '../dispatch/dispatcher';
import { Admission, ROUNDS_AT_ONCE } from './admission';
import { Lane, type LaneHost } from './lane';
import { expireAllLeases, renewLeases } from './renew-leases';
import { Sender } from './sender';
import { RoundRunner } from './round-runner';
import { Sweep } from './sweep';

/** Claims that the answering destinations divide equally. Each may hold at least one, memory permitting. */
const SHARED_CLAIMS = 1024;
const HAND_BACK_MS = 3 * SECOND;

/** Sends what the outbox holds: wake → claim → load → send → settle, in a lane for each busy destination. */
@Injectable()
export class Engine {
  private readonly lanes = new Map<string, Lane>();
  private readonly hanging = new Set<Lane>();
  private readonly host: LaneHost;
  private running = false;
  private onIdle?: () => void;

  constructor(
    private readonly database: Database,
    private readonly dispatcher: Dispatcher,
    private readonly sweeper: Sweep,
    private readonly clock: Clock,
    rounds: RoundRunner,
    sender: Sender,
  ) {
    this.host = {
      clock,
      admission: new Admission(),
      rounds,
      sender,
      allowance: () =>
        this.running ? Math.ceil(SHARED_CLAIMS / Math.max(this.lanes.size - this.hanging.size, 1)) : 0,
      wake: (destinationId, afterMs) => dispatcher.wake(destinationId, afterMs),
      changed: (lane) => this.track(lane),
    };
  }

  async start(): Promise<void> {
    if (this.database.dialect === 'sqlite') await expireAllLeases(this.database);
    this.running = true;
    this.dispatcher.startTakingTurns((destinationId) => this.takeTurn(destinationId), ROUNDS_AT_ONCE);
  }

  /** What each lane is doing, by destination. */
  get states(): Map<string, Lane['state']> {
    return new Map([...this.lanes].map(([id, lane]) => [id, lane.state]));
  }

  /** Finds what no wake-up announced: lost hints, and claims whose worker died. */
  sweep(signal?: AbortSignal): Promise<void> {
    return this.sweeper.run((id) => this.lanes.get(id)?.state !== 'awaiting_memory', signal);
  }

  async renewLeases(): Promise<void> {
    const lanes = [...this.lanes.values()];
    const claims = lanes.flatMap(({ window }) => window.claims);
    if (claims.length === 0) return;
    const lost = new Set(await this.database.transaction((tx) => renewLeases(tx, claims)));
    for (const { window } of lanes) window.abort(lost);
  }

  /** Claims nothing more, lets attempts finish for `graceMs`, then cuts off the rest and hands them back. */
  async stop(graceMs: number): Promise<void> {
    this.running = false;
    this.dispatcher.stopTakingTurns();
    for (const lane of this.lanes.values()) lane.windDown();
    await this.untilIdle(graceMs);
    for (const { window } of this.lanes.values()) window.abort();
    await this.untilIdle(HAND_BACK_MS);
  }

  private async untilIdle(atMostMs: number): Promise<void> {
    if (this.lanes.size === 0) return;
    await new Promise<void>((resolve) => {
      const cancel = this.clock.after(atMostMs, resolve);
      this.onIdle = () => (cancel(), resolve());
    });
  }

  private takeTurn(destinationId: string): Promise<void> {
    const lane = this.lanes.get(destinationId) ?? new Lane(destinationId, this.host);
    this.lanes.set(destinationId, lane);
    return lane.takeTurn();
  }

  private track(lane: Lane): void {
    if (lane.window.isHanging && lane.state !== 'idle') this.hanging.add(lane);
    else this.hanging.delete(lane);
    if (lane.state === 'idle') this.lanes.delete(lane.destinationId);
    if (this.lanes.size === 0) this.onIdle?.();
  }
}
