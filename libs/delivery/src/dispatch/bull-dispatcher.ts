import { InjectQueue } from '@nestjs/bull';
import { Injectable, type BeforeApplicationShutdown } from '@nestjs/common';
import { SECOND } from '@waybill/domain';
import { Clock } from '@waybill/runtime';
import { log } from '@waybill/settings';
import type { Job, JobId, Queue, QueueOptions } from 'bull';
import { Dispatcher, type TakeTurn } from './dispatcher';
import { FOLLOW_CLUSTER } from './follow-cluster';
import { IgnoredWakeUps } from './ignored-wake-ups';
import { InProcessDispatcher } from './in-process-dispatcher';

export interface Turn {
  destinationId: string;
}

/** The braces are a hash tag, without which a Redis Cluster refuses Bull's scripts. */
export const TURNS_QUEUE = '{turns}';

export const TURNS_QUEUE_OPTIONS: QueueOptions = {
  prefix: 'waybill',
  defaultJobOptions: { attempts: 1, removeOnComplete: true, removeOnFail: true },
  // A dead worker's job keeps its destination from getting another, so Bull must notice within seconds.
  settings: { lockDuration: 4000, stalledInterval: 4000, retryProcessDelay: 1000 },
  redis: {
    maxRetriesPerRequest: null,
    enableReadyCheck: false,
    // Reconnects when Redis falls silent. Bull's own wait for a job is answered every 5 s.
    socketTimeout: 7000,
    connectTimeout: 3000,
    ...FOLLOW_CLUSTER,
  },
};

/** Timers for one destination that fall in the same slot are one job. */
const TIMER_SLOT_MS = 25;
/** Past this many unanswered commands, Redis counts as down even though its socket is open. */
const MOST_UNANSWERED = 5000;

const PING_EVERY_MS = 3 * SECOND;
const ANSWER_WAIT_MS = SECOND;
/** A worker that asks for turns and is given none for this long takes them itself, whatever is wrong with the queue. */
const NEGLECTED_AFTER_MS = 5 * SECOND;

/**
 * Spreads turns and timers over all workers. A job is one round of one destination, so Bull's concurrency limits a
 * worker's use of the database, and no job waits for a receiver. While Redis is down, each worker dispatches for itself.
 */
@Injectable()
export class BullDispatcher extends Dispatcher implements BeforeApplicationShutdown {
  private readonly fallback: InProcessDispatcher;
  private readonly ignored: IgnoredWakeUps;
  private readonly pinging: NodeJS.Timeout;
  private takeTurn: TakeTurn | null = null;
  private unanswered = 0;
  /** When this worker first asked for a turn after the last that it was given. */
  private askingSince: number | null = null;
  /** Redis answers, but refused the last job: it is full, read-only or forbids the command. */
  private isRefusing = false;
  private lastComplaint?: string;
  private closing = false;
  private started?: Promise<unknown>;

  constructor(
    @InjectQueue(TURNS_QUEUE) private readonly queue: Queue<Turn>,
    private readonly clock: Clock,
  ) {
    super();
    this.fallback = new InProcessDispatcher(clock);
    this.ignored = new IgnoredWakeUps(clock, (destinationId) => this.wake(destinationId));
    queue.on('error', (error) => log.debug({ err: error }, 'Redis error'));
    queue.client.on('error', (error: Error) => this.complain(error));
    queue.client.on('ready', () => {
      this.lastComplaint = undefined;
      log.info('Redis is up');
      queue.client.once(
        'close',
        () => this.closing || log.warn('Redis is down; workers dispatch in process'),
      );
    });
    // A connection that only listens would never notice a silence.
    this.pinging = setInterval(() => {
      for (const client of queue.clients) if (client.status === 'ready') client.ping().catch(() => undefined);
    }, PING_EVERY_MS).unref();
  }

  get redis(): 'up' | 'down' {
    return this.isAnswering && !this.isRefusing ? 'up' : 'down';
  }

  wake(destinationId: string, afterMs = 0): void {
    if (!this.isAnswering) return this.fallback.wake(destinationId, afterMs);
    if (afterMs <= 0) this.askingSince ??= this.clock.now();
    if (afterMs <= 0 && this.isNeglected) this.fallback.wake(destinationId);
    const now = Date.now();
    const at = Math.ceil((now + afterMs) / TIMER_SLOT_MS) * TIMER_SLOT_MS;
    const options =
      afterMs > 0 ? { jobId: `${destinationId}@${at}`, delay: at - now } : { jobId: destinationId };
    this.unanswered++;
    void this.queue
      .add({ destinationId }, options)
      .then(() => (this.isRefusing = false))
      .catch((error: Error) => {
        this.isRefusing = true;
        this.complain(error);
        this.fallback.wake(destinationId, afterMs);
      })
      .finally(() => this.unanswered--);
  }

  startTakingTurns(takeTurn: TakeTurn, atOnce: number): void {
    this.takeTurn = takeTurn;
    this.fallback.startTakingTurns(takeTurn, atOnce);
    this.queue.on('global:duplicated', (jobId: JobId) => this.ignored.noteIgnored(String(jobId)));
    this.queue.on('completed', ({ id }: Job<Turn>) => this.ignored.noteGone(String(id)));
    this.queue
      .process(atOnce, (job) => this.perform(job))
      .catch((error: unknown) => this.closing || log.error({ err: error }, 'Bull stopped giving turns'));
    // Bull awaits neither its subscriptions nor the naming of a connection, so closing one must wait until they are
    // answered. They are sent once their connection is ready, which is before the second ping.
    this.started = this.pingAll().then(() => this.pingAll());
  }

  stopTakingTurns(): void {
    this.takeTurn = null;
    this.fallback.stopTakingTurns();
    this.started
      ?.then(() => (this.closing ? undefined : this.queue.pause(true, true)))
      .catch(() => undefined);
  }

  async waiting(): Promise<number> {
    const isBullGiving = this.redis === 'up' && !this.isNeglected;
    return (
      (isBullGiving ? await this.promptly(this.queue.getWaitingCount()) : undefined) ??
      this.fallback.waiting()
    );
  }

  /** The engine has stopped by now, so the queue is closed without the wait for its jobs that Nest would make. */
  async beforeApplicationShutdown(): Promise<void> {
    this.closing = true;
    clearInterval(this.pinging);
    // Its answer means that the last wake-ups have gone out.
    await this.promptly(Promise.all([this.started, this.queue.client.ping()]));
    await this.promptly(this.queue.close(true));
  }

  private async perform({ id, data: { destinationId } }: Job<Turn>): Promise<void> {
    this.askingSince = null;
    this.ignored.noteBegun(String(id), destinationId);
    // One that reached a stopping worker goes back for another.
    if (this.takeTurn) await this.takeTurn(destinationId);
    else this.ignored.noteIgnored(String(id));
  }

  private pingAll(): Promise<unknown> {
    return Promise.allSettled(this.queue.clients.map((client) => client.ping()));
  }

  /** Once for each cause, since a connection that keeps failing does so every second. */
  private complain({ message, code }: NodeJS.ErrnoException): void {
    const cause = message || code;
    if (cause !== this.lastComplaint && !this.closing) log.warn({ cause }, 'Redis cannot be used');
    this.lastComplaint = cause;
  }

  private get isAnswering(): boolean {
    return this.queue.client.status === 'ready' && this.unanswered < MOST_UNANSWERED;
  }

  private get isNeglected(): boolean {
    return this.askingSince !== null && this.clock.now() - this.askingSince > NEGLECTED_AFTER_MS;
  }

  /** Undefined if Redis fails, or does not answer soon. */
  private promptly<Answer>(answer: Promise<Answer>): Promise<Answer | undefined> {
    return new Promise((resolve) => {
      const cancel = this.clock.after(ANSWER_WAIT_MS, () => resolve(undefined));
      void answer.then(resolve, () => resolve(undefined)).finally(cancel);
    });
  }
}
