import { Injectable } from '@nestjs/common';
import { ConnectionEntity, Database, fromJson, sql } from '@waybill/database';
import { CONNECTION_ORIGIN, DestinationKinds, displayNames, OAUTH2 } from '@waybill/destinations';
import { troubleTitle, type Problem } from '@waybill/domain';
import { isSeen, type Reach } from '@waybill/forms';
import { ownTurn } from '@waybill/runtime';
import { DESTINATIONS_A_PAGE } from '../../outbox/destinations-with';
import { findTroubles } from '../../trouble/find-troubles';
import { Origins } from './origins';
import { loadStandings, loadUndelivered, type Standing, type Undelivered } from './standings';
import { troubleGroupOf, type TroubleGroupName } from './trouble-group';

export interface DestinationTrouble extends Omit<Undelivered, 'id' | 'problem'> {
  group: TroubleGroupName;
  problem: Problem | null;
}

export interface Surveyed extends Standing {
  /** Set while it is on, and is failing, retrying, stalled, paused or in need of a reconnect. */
  trouble?: DestinationTrouble;
}

export interface TitledGroup extends TroubleGroupName {
  /** The host, the connection or the mail server. */
  target: string;
  title: string;
}

export async function* inPages(ids: string[]): AsyncGenerator<string[]> {
  for (let start = 0; start < ids.length; start += DESTINATIONS_A_PAGE) {
    if (start > 0) await ownTurn();
    yield ids.slice(start, start + DESTINATIONS_A_PAGE);
  }
}

const NOTHING_UNDELIVERED = { since: null, deliveryId: null, erredAt: null, problem: null };

const idsOf = (rows: { id: string }[]) => rows.map(({ id }) => id);

/** Sorts destinations in trouble into groups, by what is at the other end and why nothing gets there. */
@Injectable()
export class TroubleGroups {
  constructor(
    private readonly database: Database,
    private readonly kinds: DestinationKinds,
    private readonly origins: Origins,
  ) {}

  /** Those of these destinations that are in the group just now. None is once its trouble is over. */
  async membersAmong(destinationIds: string[], groupId: string): Promise<string[]> {
    const members: string[] = [];
    for await (const page of this.survey(destinationIds))
      members.push(...idsOf(page.filter(({ trouble }) => trouble?.group.id === groupId)));
    return members;
  }

  /** By destination, for those of them that are in trouble. Call it outside any transaction. */
  async groupsOf(workspaceId: string, destinationIds: string[]): Promise<Map<string, TitledGroup>> {
    const titled = await this.titlesIn(workspaceId);
    const groups = new Map<string, TitledGroup>();
    for await (const page of this.survey(destinationIds))
      for (const { id, trouble } of page) if (trouble) groups.set(id, titled(trouble.group));
    return groups;
  }

  async destinationIdsOf(workspaceId: string, hiddenFormIds?: Reach['hiddenFormIds']): Promise<string[]> {
    return idsOf(
      await this.database.query(sql`
        select destinations.id from forms join destinations on form_id = forms.id
        where workspace_id = ${workspaceId} and ${isSeen(sql`forms.id`, { workspaceId, hiddenFormIds })}`),
    );
  }

  /** A page at a time, with other requests served in between. */
  async *survey(destinationIds: string[]): AsyncGenerator<Surveyed[]> {
    const now = await this.database.now();
    for await (const page of inPages(destinationIds)) yield this.surveyPage(page, now);
  }

  async titlesIn(workspaceId: string): Promise<(group: TroubleGroupName) => TitledGroup> {
    const connections = await this.database.em.find(
      ConnectionEntity,
      { workspaceId },
      { fields: ['provider', 'name', 'label'], orderBy: { id: 'asc' } },
    );
    const names = displayNames(connections);
    const providerTitles = new Map([...this.kinds.providers, OAUTH2].map(({ name, title }) => [name, title]));
    const targets = new Map<string, string>([['email', 'the mail server']]);
    for (const { id, provider } of connections)
      targets.set(CONNECTION_ORIGIN + id, `${providerTitles.get(provider) ?? provider} (${names.get(id)})`);
    return (group) => {
      const target = targets.get(group.origin) ?? group.origin.replace(/^https?:\/\//, '');
      return { ...group, target, title: troubleTitle(group.cause, target) };
    };
  }

  private async surveyPage(destinationIds: string[], now: number): Promise<Surveyed[]> {
    const { standings, undelivered, stalled } = await this.database.snapshot(async (tx) => {
      const standings = await loadStandings(tx, destinationIds);
      const owing = standings.filter((each) => each.enabled && each.failedCount + each.waitingCount > 0);
      const undelivered = owing.length > 0 ? await loadUndelivered(tx, idsOf(owing)) : [];
      const untried = undelivered.filter(({ deliveryId }) => !deliveryId);
      const troubles = await findTroubles(tx, idsOf(untried), now);
      return {
        standings,
        undelivered: new Map(undelivered.map((each) => [each.id, each])),
        stalled: new Set(troubles.map(({ destinationId }) => destinationId)),
      };
    });
    const origins = await this.origins.of(
      standings.filter(
        ({ id, enabled, paused, brokenAt }) =>
          enabled && (paused || brokenAt !== null || undelivered.get(id)?.deliveryId || stalled.has(id)),
      ),
    );

    return standings.map((standing) => {
      const { id, paused, connectionId, brokenAt } = standing;
      const origin = origins.get(id);
      if (!origin) return standing;
      const { since, deliveryId, erredAt, problem: stored } = undelivered.get(id) ?? NOTHING_UNDELIVERED;
      const problem = fromJson(stored);
      const group = troubleGroupOf({
        origin,
        connectionId,
        reconnectNeeded: brokenAt !== null,
        paused,
        problem,
      });
      return Object.assign(standing, { trouble: { group, since, deliveryId, problem, erredAt } });
    });
  }
}
