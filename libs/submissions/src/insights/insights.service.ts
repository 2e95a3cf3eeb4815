import { Injectable } from '@nestjs/common';
import { lastDayProblem, Refusal, type Insights, type InsightsQuery } from '@waybill/contracts';
import { Database, WorkspaceEntity } from '@waybill/database';
import { destinationsOf, reachesTeam } from '@waybill/delivery';
import { DestinationKinds } from '@waybill/destinations';
import { findForm } from '@waybill/forms';
import { Outlines } from './outlines';
import { readBreakdown, readDays } from './read-tallies';
import { campaignOf } from './segments';
import { summariesOf } from './summaries';
import { Tallier } from './tallier';
import { DESTINATIONS, type Details } from './tally';
import { VisitCounter } from './visit-counter';

@Injectable()
export class InsightsService {
  constructor(
    private readonly database: Database,
    private readonly visits: VisitCounter,
    private readonly tallier: Tallier,
    private readonly outlines: Outlines,
    private readonly kinds: DestinationKinds,
  ) {}

  async ofForm(workspaceId: string, formId: string, query: InsightsQuery): Promise<Insights> {
    const { database } = this;
    const form = await findForm(database, workspaceId, formId);
    const problem = lastDayProblem(query);
    if (problem) throw Refusal.invalidField('to', problem);
    const filter = { ...query, campaign: query.campaign && campaignOf(query.campaign) };

    await this.visits.flush(formId);
    const counting = await this.tallier.catchUp(formId);
    const { total, days } = await readDays(database, formId, filter);
    const { details, ...counts } = total;
    return {
      ...counts,
      // A view can be blocked, or lie before the first day.
      completionRate: counts.views > 0 ? Math.min(1, counts.visitCompletions / counts.views) : null,
      counting,
      timeZone: (await database.em.findOneOrFail(WorkspaceEntity, { id: workspaceId })).timeZone,
      days,
      destinations: await this.destinations(formId, details),
      campaigns: await readBreakdown(database, formId, filter, 'campaign'),
      languages: await readBreakdown(database, formId, filter, 'language'),
      devices: await readBreakdown(database, formId, filter, 'device'),
      ...summariesOf(await this.outlines.of(form), details),
    };
  }

  private async destinations(formId: string, details: Details): Promise<Insights['destinations']> {
    const destinations = await destinationsOf(this.database, formId);
    const describe = this.kinds.describeAll(destinations);
    return destinations.flatMap((destination) => {
      const { id, triggers } = destination;
      const delivered = details[DESTINATIONS]?.[id] ?? 0;
      // One that takes only partial or abandoned responses would look as if it had lost all the others.
      const isShown =
        reachesTeam(this.kinds, destination) && (delivered > 0 || triggers.includes('complete'));
      return isShown ? { id, label: describe(id).label, delivered } : [];
    });
  }
}
