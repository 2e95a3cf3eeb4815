import { Injectable } from '@nestjs/common';
import {
  decodeCursor,
  pageOf,
  type ActivitySummary,
  type ActivitySummaryQuery,
  type Page,
  type TroubleGroup,
  type WorkspaceCard,
  type WorkspaceCardsQuery,
} from '@waybill/contracts';
import { Database, DestinationEntity, FormEntity, toTimestamp } from '@waybill/database';
import type { Reach } from '@waybill/forms';
import { ownTurn } from '@waybill/runtime';
import { Workers } from '../../engine/workers';
import { ActivityService } from '../activity.service';
import { TroubleGroups } from '../groups/trouble-groups';
import { mailOfWorkers } from '../mail-facts';
import { Charts } from './charts';
import { FormLabels } from './form-labels';
import { errorsOfGroups } from './group-errors';
import { erredAtOf, type GroupFacts } from './group-facts';
import { Overviews, type Listed } from './overviews';

const GROUPS_SHOWN = 50;
const CARDS_AT_ONCE = 50;

@Injectable()
export class WorkspaceActivity {
  constructor(
    private readonly database: Database,
    private readonly activity: ActivityService,
    private readonly overviews: Overviews,
    private readonly charts: Charts,
    private readonly troubleGroups: TroubleGroups,
    private readonly labels: FormLabels,
    private readonly workers: Workers,
  ) {}

  async cards(reach: Reach, { group, cursor, limit }: WorkspaceCardsQuery): Promise<Page<WorkspaceCard>> {
    const after = decodeCursor(cursor) ?? { at: -1, id: '' };
    const chartDays = await this.activity.chartDaysOf(reach.workspaceId);
    const { listed } = await this.overviews.of(reach);
    const following = listed.filter(
      ({ id, rank, groupId }) =>
        (!group || groupId === group) && (rank > after.at || (rank === after.at && id > after.id)),
    );
    const { items, nextCursor } = pageOf(following, limit, ({ rank }) => rank);
    const cards: WorkspaceCard[] = [];
    while (items.length > 0) cards.push(...(await this.cardsOf(items.splice(0, CARDS_AT_ONCE), chartDays)));
    return { items: cards, nextCursor };
  }

  async summary(reach: Reach, query: ActivitySummaryQuery): Promise<ActivitySummary> {
    const { workspaceId } = reach;
    const chartDays = await this.activity.chartDaysOf(workspaceId);
    const overview = await this.overviews.of(reach);
    const { listed, groups, totals, sendsMail } = overview;
    const days = await this.charts.of(overview, chartDays);
    const named = listed.find(({ id }) => id === query.destination);
    const isFirst = ({ name }: GroupFacts) => name.id === named?.groupId;
    const shown = [...groups.filter(isFirst), ...groups.filter((group) => !isFirst(group))];
    const [destination = null] = named ? await this.cardsOf([named], chartDays) : [];
    return {
      totals: { ...totals, deliveredCount: days.reduce((sum, { delivered }) => sum + delivered, 0) },
      days,
      groups: groups.length > 0 ? await this.present(workspaceId, shown.slice(0, GROUPS_SHOWN)) : [],
      groupCount: groups.length,
      destination,
      workerRunning: await this.workers.anyRunning(),
      mailNotSent: sendsMail && (await mailOfWorkers(this.database)).lacking > 0,
    };
  }

  private async cardsOf(listed: Listed[], chartDays: string[]): Promise<WorkspaceCard[]> {
    await ownTurn();
    const destinations = await this.database.em.find(DestinationEntity, { id: listed.map(({ id }) => id) });
    const cards = await this.database.snapshot((tx) =>
      this.activity.unlabelledCards(tx, destinations, chartDays),
    );
    const found = new Map<string, Omit<WorkspaceCard, 'groupId'>>();
    for (const form of (await this.formsOf(destinations.map(({ formId }) => formId))).values()) {
      const describe = await this.labels.of(form.id);
      const own = new Set(destinations.flatMap(({ id, formId }) => (formId === form.id ? id : [])));
      for (const card of cards)
        if (own.has(card.id)) found.set(card.id, { ...card, ...describe(card.id), form });
    }
    return listed.flatMap(({ id, groupId }) => {
      const card = found.get(id);
      return card ? { ...card, groupId } : [];
    });
  }

  private async present(workspaceId: string, groups: GroupFacts[]): Promise<TroubleGroup[]> {
    const titled = await this.troubleGroups.titlesIn(workspaceId);
    const errorOf = await errorsOfGroups(this.database, groups);
    const forms = await this.formsOf(groups.flatMap(({ formIds }) => formIds));
    return groups.map((group) => {
      const { tally, formIds, reconnectId, since, latest, lastSuccessAt } = group;
      const { id, cause, target, title } = titled(group.name);
      const deliveryId = latest?.trouble.deliveryId;
      const hasAnswered = latest && !reconnectId && lastSuccessAt > erredAtOf(latest);
      return {
        id,
        cause,
        target,
        title,
        ...tally,
        forms: formIds.flatMap((formId) => forms.get(formId) ?? []),
        reconnectId,
        since: toTimestamp(since),
        ...errorOf(group),
        lastErrorAt: toTimestamp(latest?.trouble.erredAt ?? null),
        latest: deliveryId ? { deliveryId, destinationId: latest.id, formId: latest.formId } : null,
        answeredAt: hasAnswered ? toTimestamp(lastSuccessAt) : null,
      };
    });
  }

  private async formsOf(ids: string[]): Promise<Map<string, WorkspaceCard['form']>> {
    const forms = await this.database.em.find(FormEntity, { id: [...new Set(ids)] }, { fields: ['name'] });
    return new Map(forms.map(({ id, name }) => [id, { id, name }]));
  }
}
