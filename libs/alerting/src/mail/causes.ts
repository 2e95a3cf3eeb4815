import { Injectable } from '@nestjs/common';
import { Database } from '@waybill/database';
import { TroubleGroups } from '@waybill/delivery';
import { formsHiddenFrom } from '@waybill/forms';
import { LRUCache } from 'lru-cache';
import type { Report } from '../sending/reports';
import type { Recipient } from './mails';

/** The part of a mail that is about one of the groups on the workspace's Activity page. */
export interface Cause {
  title: string;
  reports: [Report, ...Report[]];
  /** How many forms have the same trouble without being in this mail, such as those that are still retrying. */
  otherForms: number;
}

interface Census {
  /** The ids of each group's forms. */
  byGroup: Map<string, Set<string>>;
  /** The ids of the forms with any trouble but a pause. */
  troubled: Set<string>;
}

/** Sorts a mail's alerts as the Activity page sorts their destinations, so that the two tell the same story. */
@Injectable()
export class Causes {
  private readonly censuses = new LRUCache<string, Census>({ max: 16 });

  constructor(
    private readonly database: Database,
    private readonly groups: TroubleGroups,
  ) {}

  /** The widest first, each with its forms in order of name. */
  async of({ workspaceId, recipient }: Recipient, reports: Report[]): Promise<Cause[]> {
    const groups = await this.groups.groupsOf(
      workspaceId,
      reports.map(({ destination }) => destination.id),
    );
    const { byGroup } = await this.census(workspaceId);
    const hidden = await formsHiddenFrom(this.database, workspaceId, recipient);
    const causes = new Map<string, Omit<Cause, 'otherForms'>>();
    const byName = new Intl.Collator('en', { numeric: true });
    for (const report of reports.toSorted((a, b) => byName.compare(a.form.name, b.form.name))) {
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
          otherForms: [...(byGroup.get(id) ?? [])].filter(
            (formId) => !named.has(formId) && !hidden.has(formId),
          ).length,
        };
      })
      .sort((a, b) => b.reports.length - a.reports.length);
  }

  async troubledFormCount({ workspaceId, recipient }: Recipient): Promise<number> {
    const { troubled } = await this.census(workspaceId);
    const hidden = await formsHiddenFrom(this.database, workspaceId, recipient);
    return [...troubled].filter((formId) => !hidden.has(formId)).length;
  }

  /** It is kept for a millisecond for each destination, so that a large workspace's many recipients share one. */
  private async census(workspaceId: string): Promise<Census> {
    const known = this.censuses.get(workspaceId);
    if (known) return known;
    const destinationIds = await this.groups.destinationIdsOf(workspaceId);
    const census: Census = { byGroup: new Map(), troubled: new Set() };
    for await (const page of this.groups.survey(destinationIds))
      for (const { trouble, formId } of page) {
        if (!trouble) continue;
        const { id, cause } = trouble.group;
        census.byGroup.set(id, (census.byGroup.get(id) ?? new Set<string>()).add(formId));
        if (cause !== 'paused') census.troubled.add(formId);
      }
    this.censuses.set(workspaceId, census, { ttl: destinationIds.length + 1 });
    return census;
  }
}
