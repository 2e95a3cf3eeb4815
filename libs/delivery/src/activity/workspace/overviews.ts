import { hash } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import type { ActivitySummary } from '@waybill/contracts';
import { Database, sql } from '@waybill/database';
import { seenBy, type Reach } from '@waybill/forms';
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

/** With 6,000 destinations, a survey is kept for 3 s. */
const KEPT_MS_A_DESTINATION = 0.5;

/** A destination's place in the workspace's list. */
export interface Listed {
  id: string;
  rank: number;
  groupId: string | null;
}

export interface Overview {
  /** Names the forms that it covers. Only overviews with the same key may share a reading. */
  key: string;
  /** By rank, then oldest first. */
  listed: Listed[];
  groups: GroupFacts[];
  totals: Omit<ActivitySummary['totals'], 'deliveredCount'>;
  sendsMail: boolean;
}

/** How all of a workspace's destinations stand, and the overviews that have been made of that, by key. */
interface Survey {
  size: number;
  destinations: Surveyed[];
  overviews: Map<string, Promise<Overview>>;
}

function listedOf({ id, enabled, failedCount, brokenAt, trouble }: Surveyed): Listed {
  const needsSomeone = failedCount > 0 || (enabled && brokenAt !== null);
  return { id, rank: needsSomeone ? 0 : trouble ? 1 : 2, groupId: trouble?.group.id ?? null };
}

const isTroubled = (destination: Surveyed): destination is Troubled => destination.trouble !== undefined;

/** How the destinations of the forms that a reader can open stand. All readers share the survey, which is the cost. */
@Injectable()
export class Overviews {
  private readonly surveys = new SharedReadings<Survey>(KEPT_MS_A_DESTINATION);

  constructor(
    private readonly database: Database,
    private readonly troubleGroups: TroubleGroups,
    private readonly origins: Origins,
  ) {}

  async of(reach: Reach): Promise<Overview> {
    const { workspaceId, hiddenFormIds = [] } = reach;
    const surveyKey = await this.keyOfForms(workspaceId);
    const { destinations, overviews } = await this.surveys.get(surveyKey, () => this.survey(workspaceId));
    const key = `${surveyKey} ${hash('sha256', hiddenFormIds.toSorted().join())}`;
    const sees = seenBy(reach);
    const overview =
      overviews.get(key) ??
      this.summarise(
        key,
        destinations.filter(({ formId }) => sees(formId)),
      );
    overviews.set(key, overview);
    return overview;
  }

  /** A restricted form that has been deleted is hidden from nobody, so no reading from before that may be used. */
  private async keyOfForms(workspaceId: string): Promise<string> {
    const [forms] = await this.database.query<{ count: number; newest: number | null }>(
      sql`select count(*) as count, max(created_at) as newest from forms where workspace_id = ${workspaceId}`,
    );
    return `${workspaceId} ${forms?.count} ${forms?.newest}`;
  }

  private async survey(workspaceId: string): Promise<Survey> {
    const destinationIds = await this.troubleGroups.destinationIdsOf(workspaceId);
    const destinations: Surveyed[] = [];
    for await (const page of this.troubleGroups.survey(destinationIds)) destinations.push(...page);
    return { size: destinations.length, destinations, overviews: new Map() };
  }

  private async summarise(key: string, all: Surveyed[]): Promise<Overview> {
    const on = all.filter(({ enabled }) => enabled);
    const troubled = on.filter(isTroubled);
    await ownTurn();
    const groups = sortIntoGroups(troubled);
    await this.addSuccessesOfHosts(groups.filter(isOfWholeHost), all);
    await ownTurn();
    return {
      key,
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
