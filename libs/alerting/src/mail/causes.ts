import { Injectable } from '@nestjs/common';
import { TroubleGroups } from '@waybill/delivery';
import { LRUCache } from 'lru-cache';
import type { Report } from '../sending/reports';

/** The part of a mail that is about one of the groups on the workspace's Activity page. */
export interface Cause {
  title: string;
  reports: [Report, ...Report[]];
  /** How many forms have the same trouble without being in this mail, such as those that are still retrying. */
  otherForms: number;
}

const BY_NAME = new Intl.Collator('en', { numeric: true });

/** The ids of each group's forms. */
type Census = Map<string, Set<string>>;

/** Sorts a mail's alerts as the Activity page sorts their destinations, so that the two tell the same story. */
@Injectable()
export class Causes {
  private readonly censuses = new LRUCache<string, Census>({ max: 16 });

  constructor(private readonly groups: TroubleGroups) {}

  /** The widest first, each with its forms in order of name. */
  async of(workspaceId: string, reports: Report[]): Promise<Cause[]> {
    const groups = await this.groups.groupsOf(
      workspaceId,
      reports.map(({ destination }) => destination.id),
    );
    const census = await this.census(workspaceId);
    const causes = new Map<string, Omit<Cause, 'otherForms'>>();
    for (const report of reports.toSorted((a, b) => BY_NAME.compare(a.form.name, b.form.name))) {
      // It has no group if it was mended a moment ago.
      const { id, title } = groups.get(report.destination.id) ?? {
        id: report.destination.id,
        title: `Not arriving at ${report.destination.label}`,
      };
      const cause = causes.get(id);
      if (cause) cause.reports.push(report);
      else causes.set(id, { title, reports: [report] });
    }
    return [...causes]
      .map(([id, cause]) => {
        const named = new Set(cause.reports.map(({ form }) => form.id));
        return {
          ...cause,
          otherForms: [...(census.get(id) ?? [])].filter((formId) => !named.has(formId)).length,
        };
      })
      .sort((a, b) => b.reports.length - a.reports.length);
  }

  /** It is kept for a millisecond for each destination, so that a large workspace's many recipients share one. */
  private async census(workspaceId: string): Promise<Census> {
    const known = this.censuses.get(workspaceId);
    if (known) return known;
    const destinationIds = await this.groups.destinationIdsOf(workspaceId);
    const census: Census = new Map();
    for await (const page of this.groups.survey(destinationIds))
      for (const { trouble, formId } of page)
        if (trouble)
          census.set(trouble.group.id, (census.get(trouble.group.id) ?? new Set<string>()).add(formId));
    this.censuses.set(workspaceId, census, { ttl: destinationIds.length + 1 });
    return census;
  }
}
