import { Injectable } from '@nestjs/common';
import type { Activity, DestinationCard } from '@waybill/contracts';
import {
  Database,
  LOST,
  toTimestamp,
  WorkspaceEntity,
  type DestinationRecord,
  type Queries,
} from '@waybill/database';
import { DestinationKinds } from '@waybill/destinations';
import { daysEndingWith, displayDay, dominantHealth, purgeWarningAt } from '@waybill/domain';
import { findForm } from '@waybill/forms';
import { Settings } from '@waybill/settings';
import { Workers } from '../engine/workers';
import { destinationsOf } from '../ownership';
import { loadCardFacts, type CardFacts } from './card-facts';
import { DeliveryHistory } from './delivery-history';
import { explain } from './delivery-row';
import { loadMailFacts } from './mail-facts';
import { recipientsOf } from './recipients';

const RECENT_ROWS = 50;
const CHART_DAYS = 30;

type UnlabelledCard = Omit<DestinationCard, 'label' | 'detail'>;

@Injectable()
export class ActivityService {
  constructor(
    private readonly database: Database,
    private readonly settings: Settings,
    private readonly kinds: DestinationKinds,
    private readonly history: DeliveryHistory,
    private readonly workers: Workers,
  ) {}

  async ofForm(workspaceId: string, formId: string): Promise<Activity> {
    await findForm(this.database, workspaceId, formId);
    const chartDays = await this.chartDaysOf(workspaceId);
    const destinations = await destinationsOf(this.database, formId);
    // One snapshot, so that a delivery which settles meanwhile cannot make a card and the list disagree.
    const [cards, recent] = await this.database.snapshot(
      async (tx) =>
        [
          await this.unlabelledCards(tx, destinations, chartDays),
          await this.history.page(tx, destinations, { limit: RECENT_ROWS }),
        ] as const,
    );
    const describe = this.kinds.describeAll(destinations);
    return {
      destinations: cards.map((card) => ({ ...card, ...describe(card.id) })),
      recent: recent.items,
      hasMore: recent.nextCursor !== null,
      nextCursor: recent.nextCursor,
      workerRunning: await this.workers.anyRunning(),
      retentionDays: this.settings.retentionDays,
    };
  }

  /** Oldest first, ending with the workspace's today. */
  async chartDaysOf(workspaceId: string): Promise<string[]> {
    const { timeZone } = await this.database.em.findOneOrFail(WorkspaceEntity, { id: workspaceId });
    // Days that are already purged would read as days on which nothing was delivered.
    const shownDays = Math.min(CHART_DAYS, this.settings.retentionDays + 1);
    return daysEndingWith(displayDay(Date.now(), timeZone), shownDays);
  }

  /** In the given order. One that has just been removed is left out. */
  async unlabelledCards(
    queries: Queries,
    destinations: DestinationRecord[],
    chartDays: string[],
  ): Promise<UnlabelledCard[]> {
    const ids = destinations.map(({ id }) => id);
    const facts = await loadCardFacts(queries, ids, chartDays[0] ?? '');
    const mailFacts = await loadMailFacts(queries, destinations);
    return destinations.flatMap((destination) => {
      const own = facts.get(destination.id);
      return own ? { ...this.card(destination, own, chartDays), ...mailFacts.get(destination.id) } : [];
    });
  }

  private card(destination: DestinationRecord, facts: CardFacts, chartDays: string[]): UnlabelledCard {
    const { id, kind, enabled, paused, retry } = destination;
    const { backlog, latest } = facts;
    const now = Date.now();
    const heldUntil = destination.heldUntil && destination.heldUntil > now ? destination.heldUntil : null;
    const throttledUntil = (destination.throttledUntil ?? 0) > now ? destination.throttledUntil : null;
    const undelivered = latest.find(({ state }) => state === 'failed' || state === 'retrying');
    const { error, advice } = explain(undelivered);
    return {
      id,
      kind,
      preset: this.kinds.presetOf(destination),
      status: dominantHealth(backlog),
      enabled,
      paused,
      reconnectNeeded: facts.reconnectNeeded,
      ...(destination.sealedConfig === LOST && { lacksSecrets: true }),
      retry,
      failedCount: backlog.failedCount,
      waitingCount: backlog.waitingCount,
      deliveredCount: backlog.deliveredCount,
      backlogSince: toTimestamp(backlog.backlogSince),
      nextAttemptAt:
        backlog.nextDueAt === null
          ? null
          : toTimestamp(Math.max(backlog.nextDueAt, heldUntil ?? 0, throttledUntil ?? 0)),
      heldUntil: toTimestamp(heldUntil),
      ordered: destination.ordered,
      rateLimit: destination.rateLimit ?? null,
      throttledUntil: toTimestamp(throttledUntil ?? null),
      lastSuccessAt: toTimestamp(latest.find(({ state }) => state === 'delivered')?.changed_at ?? null),
      lastError: error,
      advice,
      recipients: recipientsOf(this.kinds, destination, undelivered),
      retriesExhausted: facts.retriesExhausted,
      skippedCount: backlog.skippedCount,
      lastSkipReason: explain(latest.find(({ state }) => state === 'skipped')).error,
      excludedCount: backlog.excludedCount,
      failedPurgeAt: toTimestamp(purgeWarningAt(backlog.oldestFailureAt, this.settings.retentionDays, now)),
      repair: facts.repair,
      days: chartDays.map((day) => {
        const counted = facts.days.find((bucket) => bucket.day === day);
        return { day, delivered: counted?.delivered ?? 0, failed: counted?.failed ?? 0 };
      }),
    };
  }
}
