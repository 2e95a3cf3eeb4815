import { Injectable } from '@nestjs/common';
import { isUnavailable } from '@waybill/database';
import type { BatchItem, Busy, Outcome } from '@waybill/destinations';
import {
  isGivenUp,
  KEEPS_INTERRUPTING,
  SECOND,
  SKIP_REASONS,
  UNREADABLE_RESPONSE,
  type Problem,
} from '@waybill/domain';
import { Clock, ownTurn } from '@waybill/runtime';
import { log } from '@waybill/settings';
import { Metrics } from '../metrics/metrics';
import { targetsReached, type Opened, type Target } from '../outbox/arrivals';
import { UNREADABLE } from '../outbox/payloads';
import { postponed, unsent, type Claim, type Finished } from './claim';
import type { LockedDestination } from './lock-destination';
import { PayloadLoader, type Loading } from './payload-loader';
import { ProgressStore } from './progress-store';
import { Screening, type Screened } from './screening';

const OUR_FAULT: Outcome = {
  type: 'retry',
  problem: {
    code: 'internal_error',
    summary: 'Waybill itself failed while sending.',
    advice: "Look in Waybill's log for this delivery's id.",
  },
};
/** Encoding and signing this much takes about a millisecond. */
const HEAVY_BYTES = 64 * 1024;

/** A claim whose answers are being loaded. */
export interface Prepared {
  claim: Claim;
  /** Null when it is not going to be sent. */
  loading: Loading | null;
}

/** A claim whose attempt has begun. */
export type Running = Prepared & { abort: AbortController };

type Ready = Running & { screened: Screened };

interface Result {
  outcome: Outcome;
  reached?: Target[];
}

/** Makes attempts. Whatever goes wrong with one delivery or one kind becomes that delivery's outcome. */
@Injectable()
export class Sender {
  constructor(
    private readonly screening: Screening,
    private readonly loader: PayloadLoader,
    private readonly progress: ProgressStore,
    private readonly metrics: Metrics,
    private readonly clock: Clock,
  ) {}

  prepare(claim: Claim): Prepared {
    return { claim, loading: isGivenUp(claim) ? null : this.loader.load(claim) };
  }

  /** One attempt at each claim: a single one, or a batch for a kind that takes them. It never throws. */
  async attempt(destination: LockedDestination, running: Running[]): Promise<Finished[]> {
    const ready: Ready[] = [];
    const finished: Finished[] = [];
    for (const each of running) {
      const loaded = await this.load(destination, each);
      if (!loaded || each.abort.signal.aborted) finished.push(unsent(each.claim));
      else if ('payload' in loaded) ready.push({ screened: loaded, ...each });
      else if ('code' in loaded) finished.push(unsent(each.claim, loaded));
      else finished.push(this.report(destination, each, { outcome: loaded }, Date.now(), 0));
    }
    if (ready.length === 0) return finished;

    const startedAt = Date.now();
    const started = this.clock.now();
    const results = await this.send(destination, ready);
    const durationMs = Math.round(this.clock.now() - started);
    const report = (each: Ready, i: number) => {
      const result = results[i] ?? { outcome: OUR_FAULT };
      return 'outcome' in result
        ? this.report(destination, each, result, startedAt, durationMs)
        : postponed(each.claim, result.waitMs);
    };
    return [...finished, ...ready.map(report)];
  }

  /** What to send, the reason to skip it, or the outcome of having nothing to send. Null while the database is away. */
  private async load(
    destination: LockedDestination,
    { claim, loading }: Prepared,
  ): Promise<Screened | Problem | Outcome | null> {
    if (!loading) return { type: 'refused', problem: KEEPS_INTERRUPTING };
    try {
      const payload = await loading.payload(destination);
      if (payload === UNREADABLE) return { type: 'refused', problem: UNREADABLE_RESPONSE };
      if ((claim.answerBytes ?? 0) + claim.definitionBytes > HEAVY_BYTES) await ownTurn();
      if (!payload) return { type: 'skipped', problem: SKIP_REASONS.responseDeleted };
      return await this.screening.screen(destination, claim, payload);
    } catch (error) {
      log.error({ deliveryId: claim.deliveryId, err: error }, 'could not read the answers');
      return isUnavailable(error) ? null : OUR_FAULT;
    }
  }

  /** A batch that throws is halved, down to the delivery that is at fault. */
  private async send(destination: LockedDestination, ready: Ready[]): Promise<(Result | Busy)[]> {
    try {
      const opened = this.screening.open(destination);
      const outcomes = await this.handOver(destination, opened, ready);
      return ready.map(({ claim, screened }, i) => {
        const outcome = outcomes[i] ?? OUR_FAULT;
        if (outcome.type === 'busy') return outcome;
        const { key } = screened.payload;
        const progress = outcome.progress ?? claim.progress;
        return {
          outcome,
          reached: targetsReached(opened, { key, delivered: outcome.type === 'delivered', progress }),
        };
      });
    } catch (error) {
      if (ready.length > 1 && !isUnavailable(error)) {
        const half = Math.ceil(ready.length / 2);
        return [
          ...(await this.send(destination, ready.slice(0, half))),
          ...(await this.send(destination, ready.slice(half))),
        ];
      }
      const deliveryIds = ready.map(({ claim }) => claim.deliveryId);
      log.error(
        { destinationId: destination.id, kind: destination.kind, deliveryIds, err: error },
        'sending threw',
      );
      return ready.map(() => ({ outcome: OUR_FAULT }));
    }
  }

  private handOver(
    destination: LockedDestination,
    { kind, config }: Opened,
    ready: Ready[],
  ): Promise<(Outcome | Busy)[]> {
    const items = ready.map((each) => this.toItem(destination, each));
    return (
      kind.sendBatch?.(items, config) ??
      Promise.all(items.map(({ payload, context }) => kind.send(payload, config, context)))
    );
  }

  private toItem({ id, connectionId }: LockedDestination, { claim, screened, abort }: Ready): BatchItem {
    const { payload, otherKeys, targetsWithIt } = screened;
    const { deliveryId, progress, attemptNumber } = claim;
    return {
      payload,
      context: {
        deliveryId,
        destinationId: id,
        signal: abort.signal,
        progress,
        attemptNumber,
        connectionId,
        otherKeys,
        targetsWithIt,
        saveProgress: (made) => this.progress.save(claim, made),
      },
    };
  }

  private report(
    { id: destinationId, kind, sealedConfig }: LockedDestination,
    { claim, abort }: Running,
    { outcome, reached }: Result,
    startedAt: number,
    durationMs: number,
  ): Finished {
    const { metrics } = this;
    const cutOff = abort.signal.aborted && outcome.type !== 'delivered';
    const result = cutOff ? 'interrupted' : outcome.type;
    metrics.attempts.inc({ kind, outcome: result });
    metrics.attemptSeconds.observe({ kind }, durationMs / SECOND);
    if (result === 'delivered')
      metrics.latencySeconds.observe({ kind }, (claim.waitedMs + durationMs) / SECOND);
    log.info(
      {
        destinationId,
        kind,
        deliveryId: claim.deliveryId,
        attempt: claim.attemptNumber,
        outcome: result,
        cause: outcome.type === 'delivered' || cutOff ? undefined : outcome.problem.code,
        durationMs,
      },
      'attempt',
    );
    return { claim, outcome: cutOff ? null : outcome, sealedConfig, reached, startedAt, durationMs };
  }
}
