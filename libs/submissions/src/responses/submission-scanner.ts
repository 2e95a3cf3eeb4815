import { Injectable } from '@nestjs/common';
import {
  lastDayProblem,
  Refusal,
  type DeliveryFilter,
  type Position,
  type SubmissionFilter,
} from '@waybill/contracts';
import {
  byWeight,
  Database,
  DestinationEntity,
  SubmissionEntity,
  WorkspaceEntity,
  type FormRecord,
} from '@waybill/database';
import {
  deliveryPrefilter,
  destinationStatuses,
  FILTERED_STATES,
  submissionsInState,
} from '@waybill/delivery';
import { FormVersions } from '@waybill/forms';
import { ownTurn } from '@waybill/runtime';
import { Settings } from '@waybill/settings';
import { DateTime } from 'luxon';
import { NIL } from 'uuid';
import { summaryFilter, type SummaryFilter } from '../insights/summary-filter';
import { pastedId } from '../search/pasted-id';
import { searchFor } from '../search/search';
import { SAMPLED_BYTES, SAMPLED_RESPONSES } from './columns';
import type { Chunk } from './fill-page';
import { FormHistory } from './form-history';
import { LARGEST_BATCH, scanBatches } from './scan-batches';
import { SCANNED_ID, withContents, type Scan } from './scan-query';
import { readRow, type Fields, type StoredSubmission, type SubmissionRow } from './stored-submission';

const MOST_CANDIDATES = 2000;

export type ScanChunk = Chunk<StoredSubmission>;

function dayRange({ from, to }: SubmissionFilter, zone: string): { since?: number; until?: number } {
  const problem = lastDayProblem({ from, to });
  if (problem) throw Refusal.invalidField('to', problem);
  return {
    since: from ? DateTime.fromISO(from, { zone }).toMillis() : undefined,
    until: to ? DateTime.fromISO(to, { zone }).endOf('day').toMillis() + 1 : undefined,
  };
}

/** Reads a form's submissions for the grid and the export. It holds no connection between chunks. */
@Injectable()
export class SubmissionScanner {
  constructor(
    private readonly database: Database,
    private readonly history: FormHistory,
    private readonly settings: Settings,
    private readonly versions: FormVersions,
  ) {}

  async timeZoneOf({ workspaceId }: FormRecord): Promise<string> {
    return (await this.database.em.findOneOrFail(WorkspaceEntity, { id: workspaceId })).timeZone;
  }

  /** Refuses a bad filter at once, and reads submissions only as chunks are asked for. */
  async scan(
    form: FormRecord,
    filter: SubmissionFilter,
    {
      before = null,
      firstBatchSize = LARGEST_BATCH,
    }: { before?: Position | null; firstBatchSize?: number } = {},
  ): Promise<AsyncGenerator<ScanChunk>> {
    const { spam, phase, delivery, search: typed = '' } = filter;
    const { since, until } = dayRange(filter, await this.timeZoneOf(form));
    const named = await this.namedIn(typed, form.id);
    const search = named ? null : searchFor(typed, await this.history.everPublished(form));
    const summary = summaryFilter(filter);
    const scan: Scan = {
      formId: form.id,
      spam,
      phase,
      since,
      candidates: named ?? (delivery && (await this.fewInState(form.id, delivery))),
      words: search?.words,
      submissionPrefilter: delivery && deliveryPrefilter(delivery, SCANNED_ID),
      revisionPrefilter: search?.prefilter ?? summary?.prefilter,
    };
    const start = until !== undefined && (!before || before.at >= until) ? { at: until, id: NIL } : before;
    return this.chunks(scan, start, firstBatchSize, async (submissions) => {
      const counted = summary ? await this.countedBy(summary, form.id, submissions) : submissions;
      const matching = counted.filter(
        (submission) => (!phase || submission.row.phase === phase) && (!search || search.matches(submission)),
      );
      return delivery ? this.inState(matching, delivery) : matching;
    });
  }

  /** The latest `SAMPLED_RESPONSES`, or fewer once they come to `SAMPLED_BYTES`. */
  async sample({ id: formId }: FormRecord, spam: boolean): Promise<StoredSubmission[]> {
    const sample: StoredSubmission[] = [];
    let bytes = 0;
    for await (const { found } of this.chunks({ formId, spam }, null, SAMPLED_RESPONSES, (all) => all)) {
      sample.push(...found);
      for (const { row } of found) bytes += Buffer.byteLength(row.answers) + Buffer.byteLength(row.utm);
      if (sample.length >= SAMPLED_RESPONSES || bytes >= SAMPLED_BYTES) break;
    }
    return sample.slice(0, SAMPLED_RESPONSES);
  }

  private async *chunks(
    scan: Scan,
    before: Position | null,
    firstBatchSize: number,
    keep: (submissions: StoredSubmission[]) => StoredSubmission[] | Promise<StoredSubmission[]>,
  ): AsyncGenerator<ScanChunk> {
    let kept = 0;
    for await (const { rows, areMore } of scanBatches(
      this.database,
      scan,
      before,
      firstBatchSize,
      () => kept,
    )) {
      for (const chunk of byWeight(rows, ({ bytes }) => bytes)) {
        const last = chunk.at(-1);
        const next = last && (areMore || last !== rows.at(-1)) ? { at: last.created_at, id: last.id } : null;
        const found = await keep(await this.read(scan.formId, await withContents(this.database, chunk)));
        kept += found.length;
        yield { found, next };
        if (next) await ownTurn();
      }
    }
  }

  private async read(formId: string, rows: SubmissionRow[]): Promise<StoredSubmission[]> {
    const versions = new Map<number, Fields>();
    const submissions: StoredSubmission[] = [];
    for (const row of rows) {
      const { form_version: version } = row;
      const fields = versions.get(version) ?? (await this.history.fieldsOf(this.database, formId, version));
      versions.set(version, fields);
      submissions.push(readRow(row, fields, this.settings.publicUrl));
    }
    return submissions;
  }

  private async countedBy(
    filter: SummaryFilter,
    formId: string,
    submissions: StoredSubmission[],
  ): Promise<StoredSubmission[]> {
    const counted: StoredSubmission[] = [];
    for (const submission of submissions) {
      const definition = await this.versions.definition(this.database, formId, submission.row.form_version);
      if (filter.matches(submission, definition)) counted.push(submission);
    }
    return counted;
  }

  private async namedIn(typed: string, formId: string): Promise<string[] | null> {
    const id = pastedId(typed);
    if (!id) return null;
    return (await this.database.em.count(SubmissionEntity, { id, formId })) > 0 ? [id] : null;
  }

  /** A handful of failures among a million responses is found from the deliveries' side. */
  private async fewInState(formId: string, filter: DeliveryFilter): Promise<string[] | null> {
    // Purged deliveries count as delivered too, and are not in that table.
    if (filter === 'delivered') return null;
    const destinations = await this.database.em.find(DestinationEntity, { formId }, { fields: ['id'] });
    const rows = await this.database.query<{ submission_id: string | null }>(
      submissionsInState(
        destinations.map(({ id }) => id),
        filter,
        MOST_CANDIDATES + 1,
      ),
    );
    return rows.length > MOST_CANDIDATES
      ? null
      : [...new Set(rows.flatMap((row) => row.submission_id ?? []))];
  }

  private async inState(
    submissions: StoredSubmission[],
    filter: DeliveryFilter,
  ): Promise<StoredSubmission[]> {
    const statuses = await destinationStatuses(
      this.database,
      submissions.map(({ row }) => row.id),
    );
    return submissions.filter(({ row }) =>
      statuses.get(row.id)?.some(({ status }) => FILTERED_STATES[filter].includes(status)),
    );
  }
}
