import { Injectable } from '@nestjs/common';
import type { ActivitySummary } from '@waybill/contracts';
import { ownTurn } from '@waybill/runtime';
import { Origins } from '../groups/origins';
import { TroubleGroups, type Surveyed } from '../groups/trouble-groups';
import {
  erredAtOf,
  isOfWholeHost,
  sortIntoGroups,
  tallyOf,
  type GroupFacts,
  type Troubled,
} from './group-facts';
import { SharedReadings } from './shared-readings';

/** With 6,000 destinations, an overview is kept for 3 s. */
const KEPT_MS_A_DESTINATION = 0.5;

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
  totals: Omit<ActivitySummary['totals'], 'deliveredCount'>;
  sendsMail: boolean;
}

function listedOf({ id, enabled, failedCount, brokenAt, trouble }: Surveyed): Listed {
  const needsSomeone = failedCount > 0 || (enabled && brokenAt !== null);
  return { id, rank: needsSomeone ? 0 : trouble ? 1 : 2, groupId: trouble?.group.id ?? null };
}

const isTroubled = (destination: Surveyed): destination is Troubled => destination.trouble !== undefined;

/** How all of a workspace's destinations stand. It holds nothing that depends on the reader. */
@Injectable()
export class Overviews {
  private readonly overviews = new SharedReadings<Overview>(KEPT_MS_A_DESTINATION);

  constructor(
    private readonly troubleGroups: TroubleGroups,
    private readonly origins: Origins,
  ) {}

  of(workspaceId: string): Promise<Overview> {
    return this.overviews.get(workspaceId, () => this.read(workspaceId));
  }

  private async read(workspaceId: string): Promise<Overview> {
    const destinationIds = await this.troubleGroups.destinationIdsOf(workspaceId);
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
        troubledCount: troubled.length,
        offCount: all.length - on.length,
      },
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
}
