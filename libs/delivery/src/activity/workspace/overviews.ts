import { Injectable } from '@nestjs/common';
import type { ActivitySummary } from '@waybill/contracts';
import { among, Database, sql } from '@waybill/database';
import { ownTurn } from '@waybill/runtime';
import { Origins } from '../groups/origins';
import { inPages, TroubleGroups, type Surveyed } from '../groups/trouble-groups';
import {
  erredAtOf,
  isOfWholeHost,
  sortIntoGroups,
  tallyOf,
  type GroupFacts,
  type Troubled,
} from './group-facts';
import { SharedReadings } from './shared-readings';

/** With 6,000 destinations, an overview is kept for 3 s, and the days before today for a minute. */
const KEPT_MS_A_DESTINATION = { overview: 0.5, pastDays: 10 };

type Days = ActivitySummary['days'];

/** A destination's place in the workspace's list. */
export interface Listed {
  id: string;
  rank: number;
  groupId: string | null;
}

export interface Overview {
  size: number;
  /** By rank, then oldest first. */
  listed: Listed[];
  groups: GroupFacts[];
  totals: ActivitySummary['totals'];
  days: Days;
  sendsMail: boolean;
}

function listedOf({ id, enabled, failedCount, brokenAt, trouble }: Surveyed): Listed {
  const needsSomeone = failedCount > 0 || (enabled && brokenAt !== null);
  return { id, rank: needsSomeone ? 0 : trouble ? 1 : 2, groupId: trouble?.group.id ?? null };
}

const isTroubled = (destination: Surveyed): destination is Troubled => destination.trouble !== undefined;

/** All that takes a look at every destination of a workspace. It holds nothing that depends on the reader. */
@Injectable()
export class Overviews {
  private readonly overviews = new SharedReadings<Overview>(KEPT_MS_A_DESTINATION.overview);
  private readonly pastDays = new SharedReadings<{ size: number; days: Days }>(
    KEPT_MS_A_DESTINATION.pastDays,
  );

  constructor(
    private readonly database: Database,
    private readonly troubleGroups: TroubleGroups,
    private readonly origins: Origins,
  ) {}

  of(workspaceId: string, chartDays: string[]): Promise<Overview> {
    const key = `${workspaceId} ${chartDays.at(-1)}`;
    return this.overviews.get(key, async () => {
      const ids = await this.troubleGroups.destinationIdsOf(workspaceId);
      const past = await this.pastDays.get(key, async () => ({
        size: ids.length,
        days: await this.sumDays(ids, chartDays.slice(0, -1)),
      }));
      return this.read(ids, [...past.days, ...(await this.sumDays(ids, chartDays.slice(-1)))]);
    });
  }

  private async read(destinationIds: string[], days: Days): Promise<Overview> {
    const all: Surveyed[] = [];
    for await (const page of this.troubleGroups.survey(destinationIds)) all.push(...page);
    const on = all.filter(({ enabled }) => enabled);
    const troubled = on.filter(isTroubled);
    await ownTurn();
    const groups = sortIntoGroups(troubled);
    await this.addSuccessesOfHosts(groups.filter(isOfWholeHost), all);
    await ownTurn();
    return {
      size: all.length,
      listed: all.map(listedOf).sort((a, b) => a.rank - b.rank || (a.id < b.id ? -1 : 1)),
      groups,
      totals: {
        ...tallyOf(on),
        deliveredCount: days.reduce((sum, { delivered }) => sum + delivered, 0),
        troubledCount: troubled.length,
        offCount: all.length - on.length,
      },
      days,
      sendsMail: on.some(({ kind }) => kind === 'email'),
    };
  }

  /** A destination outside a group may be the first to find that the group's host is back. */
  private async addSuccessesOfHosts(groups: GroupFacts[], all: Surveyed[]): Promise<void> {
    const earliest = groups.reduce((at, { latest }) => Math.min(at, erredAtOf(latest)), Infinity);
    const succeeded = all.filter(({ lastSuccessAt }) => (lastSuccessAt ?? -Infinity) > earliest);
    const origins = await this.origins.of(succeeded);
    const successAt = new Map<string | undefined, number>();
    for (const { id, lastSuccessAt } of succeeded)
      successAt.set(origins.get(id), Math.max(successAt.get(origins.get(id)) ?? 0, lastSuccessAt ?? 0));
    for (const group of groups)
      group.lastSuccessAt = Math.max(group.lastSuccessAt, successAt.get(group.name.origin) ?? -Infinity);
  }

  private async sumDays(destinationIds: string[], wanted: string[]): Promise<Days> {
    const sums = new Map(wanted.map((day) => [day, { day, delivered: 0, failed: 0 }]));
    for await (const page of inPages(destinationIds)) {
      const rows = await this.database.query<Days[number]>(sql`
        select day, sum(delivered) as delivered, sum(failed) as failed from delivery_days
        where destination_id ${among(page)} and day between ${wanted[0] ?? ''} and ${wanted.at(-1) ?? ''} group by day`);
      for (const { day, delivered, failed } of rows) {
        const sum = sums.get(day);
        if (sum) sums.set(day, { day, delivered: sum.delivered + delivered, failed: sum.failed + failed });
      }
    }
    return [...sums.values()];
  }
}
