import { Injectable } from '@nestjs/common';
import { among, joinByKey, sql, type Flag, type Queries } from '@waybill/database';
import { currentBookings, deliveredComplete, destinationsOf, reachesTeam } from '@waybill/delivery';
import { DestinationKinds } from '@waybill/destinations';
import { displayDay, type FormDefinition } from '@waybill/domain';
import { FormVersions, MissingVersion } from '@waybill/forms';
import { readRow, type SubmissionRow } from '../responses/stored-submission';
import { answerCounts } from './answer-counts';
import { segmentOf } from './segments';
import type { Entries } from './tallied-responses';
import { DESTINATIONS, type Entry } from './tally';

type Row = SubmissionRow & { spam: Flag; visited: Flag | null };

const NO_QUESTIONS: FormDefinition = { steps: [] };

export interface Delivered {
  submission_id: string;
  destination_id: string;
}

/** Works out what responses should add to the tallies, as they are now. */
@Injectable()
export class ResponseEntries {
  constructor(
    private readonly versions: FormVersions,
    private readonly kinds: DestinationKinds,
  ) {}

  /** `known` deliveries count besides those on record, which go with their destination. */
  async of(
    tx: Queries,
    form: { id: string; timeZone: string },
    submissionIds: string[],
    known: Delivered[],
  ): Promise<Entries> {
    const rows = await tx.query<Row>(sql`
      select submissions.id, submissions.phase, spam, created_at, device, visited, form_version, answers, utm, language, outcome
      from submissions ${joinByKey('revisions', sql`revisions.id = submissions.revision_id`)}
      where submissions.id ${among(submissionIds)}`);
    const bookings = await currentBookings(tx, submissionIds);
    const reached = new Map(rows.map(({ id }) => [id, new Set<string>()]));
    for (const row of [...known, ...(await this.delivered(tx, form.id, submissionIds))])
      reached.get(row.submission_id)?.add(row.destination_id);

    const entries: Entries = new Map();
    for (const row of rows.filter(({ spam }) => !spam)) {
      const definition = await this.definition(tx, form.id, row.form_version);
      const { answers, utm } = readRow(row, new Map());
      const entry: Entry = {
        day: displayDay(row.created_at, form.timeZone),
        ...segmentOf(definition, { campaign: utm.utm_campaign, language: row.language, device: row.device }),
        responses: 1,
      };
      entries.set(row.id, entry);
      if (row.phase !== 'complete') continue;
      entry.completions = 1;
      entry.details = answerCounts(definition, answers, row.outcome);
      if (row.visited) entry.visitCompletions = 1;
      if (bookings.get(row.id)?.status === 'booked') entry.booked = 1;
      const destinationIds = [...(reached.get(row.id) ?? [])].sort();
      if (destinationIds.length === 0) continue;
      entry.delivered = 1;
      entry.details[DESTINATIONS] = Object.fromEntries(destinationIds.map((id) => [id, 1]));
    }
    return entries;
  }

  private async delivered(tx: Queries, formId: string, submissionIds: string[]): Promise<Delivered[]> {
    const delivered = await deliveredComplete(tx, submissionIds);
    if (delivered.length === 0) return [];
    const destinations = await destinationsOf(tx, formId);
    const counted = new Set(destinations.filter((each) => reachesTeam(this.kinds, each)).map(({ id }) => id));
    return delivered.filter((row) => counted.has(row.destination_id));
  }

  /** A version that is lost or damaged must not stop the count of all other responses. */
  private definition(tx: Queries, formId: string, version: number): Promise<FormDefinition> {
    return this.versions.definition(tx, formId, version).catch((error: unknown) => {
      if (error instanceof MissingVersion || error instanceof SyntaxError) return NO_QUESTIONS;
      throw error;
    });
  }
}
