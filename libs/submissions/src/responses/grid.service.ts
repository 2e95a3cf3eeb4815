import { Injectable } from '@nestjs/common';
import {
  decodeCursor,
  encodeCursor,
  MOST_COUNTED,
  type SubmissionsOverview,
  type SubmissionsPage,
  type SubmissionsQuery,
} from '@waybill/contracts';
import { Database, sql, toTimestamp } from '@waybill/database';
import { destinationsOf, destinationStatuses } from '@waybill/delivery';
import { DestinationKinds } from '@waybill/destinations';
import { findForm } from '@waybill/forms';
import { gridColumns, traitNames } from './columns';
import { fillPage } from './fill-page';
import { FormHistory } from './form-history';
import { hasSignedResponses } from './signed-responses';
import { toSubmission } from './stored-submission';
import { SubmissionScanner } from './submission-scanner';

@Injectable()
export class GridService {
  constructor(
    private readonly database: Database,
    private readonly scanner: SubmissionScanner,
    private readonly history: FormHistory,
    private readonly kinds: DestinationKinds,
  ) {}

  async page(workspaceId: string, formId: string, query: SubmissionsQuery): Promise<SubmissionsPage> {
    const form = await findForm(this.database, workspaceId, formId);
    const chunks = await this.scanner.scan(form, query, {
      before: decodeCursor(query.cursor),
      firstBatchSize: query.limit + 1,
    });
    const { items, next, unfinished } = await fillPage(chunks, query.limit);
    const statuses = await destinationStatuses(
      this.database,
      items.map(({ row }) => row.id),
    );
    return {
      items: items.map((submission) => toSubmission(submission, statuses.get(submission.row.id))),
      nextCursor: next && encodeCursor(next),
      searchedTo: next && unfinished ? toTimestamp(next.at) : null,
    };
  }

  async overview(workspaceId: string, formId: string, spam: boolean): Promise<SubmissionsOverview> {
    const form = await findForm(this.database, workspaceId, formId);
    const { columns, fileNotes, scored } = await this.history.everPublished(form);
    const destinations = await destinationsOf(this.database, formId);
    const describe = this.kinds.describeAll(destinations);
    const sample = await this.scanner.sample(form, spam);
    return {
      count: await this.count(formId, false),
      spamCount: await this.count(formId, true),
      columns: gridColumns(columns, sample, fileNotes),
      scored,
      signed: await hasSignedResponses(this.database, formId),
      traits: traitNames(sample),
      destinations: destinations.map(({ id, kind, enabled }) => ({
        id,
        kind,
        enabled,
        label: describe(id).label,
      })),
    };
  }

  private async count(formId: string, spam: boolean): Promise<number> {
    const [row] = await this.database.query<{ count: number }>(sql`
      select count(*) as count from (
        select 1 from submissions where form_id = ${formId} and spam = ${spam}
        order by created_at desc limit ${MOST_COUNTED + 1}) as counted`);
    return row?.count ?? 0;
  }
}
