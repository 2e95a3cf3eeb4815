import { Injectable } from '@nestjs/common';
import {
  among,
  empty,
  lockRows,
  objectFromJson,
  sql,
  type DestinationRecord,
  type Json,
  type Queries,
  type SqlQueries,
} from '@waybill/database';
import type { Payload } from '@waybill/destinations';
import {
  bookingKey,
  submissionKey,
  testKey,
  type Answers,
  type Attribution,
  type DeliveryEvent,
  type Phase,
  type Respondent,
  type Trigger,
} from '@waybill/domain';
import { FormVersions, MissingVersion } from '@waybill/forms';
import { log } from '@waybill/settings';
import type { Routable } from './routing';

interface RevisionRow {
  id: string;
  submission_id: string | null;
  session_id: string | null;
  form_id: string;
  form_version: number | null;
  form_name: string;
  phase: Phase;
  answers: Json<Answers>;
  utm: Json<Record<string, string>>;
  respondent: Json<Respondent> | null;
  language: string | null;
  attribution: Json<Attribution> | null;
  score: number;
  outcome: string | null;
  submitted_at: number;
}

export type Contents = Omit<Payload, 'key'>;

/** Stands for a revision whose stored text, or whose form version, is damaged. */
export const UNREADABLE = Symbol('unreadable');

export function deliveryKey(
  delivery: { id: string; event: DeliveryEvent; resend: number },
  destination: Pick<DestinationRecord, 'kind' | 'keyIndex'>,
  { test, submission, phase }: Contents,
): string {
  if (test) return testKey(delivery.id);
  const parts = {
    submissionId: submission.id,
    phase: delivery.event === 'abandoned' ? delivery.event : phase,
    kind: destination.kind,
    index: destination.keyIndex,
    resend: delivery.resend,
  };
  return delivery.event === 'booking' ? bookingKey(parts) : submissionKey(parts);
}

/** A test does not record what it stands for. At a destination with that trigger, a partial one is abandoned. */
export function tellsOfAbandonment(event: DeliveryEvent, triggers: Trigger[], { phase }: Contents): boolean {
  return event === 'abandoned' || (event === 'test' && phase === 'partial' && triggers.includes('abandoned'));
}

export function factsOf({ answers, definition, submission }: Contents): Routable['facts'] {
  return { answers, definition, score: submission.score, outcome: submission.outcome };
}

/** A submission's latest revision, without its answers. */
export type SubmissionHead = Omit<Routable, 'facts'>;

export function readHeads(
  queries: Queries,
  submissionIds: string[],
  lock = empty,
): Promise<SubmissionHead[]> {
  return queries.query<SubmissionHead>(sql`
    select id as "submissionId", form_id as "formId", phase, revision_id as "revisionId" from submissions
    where id ${among(submissionIds)} order by id ${lock}`);
}

async function readRevisions(queries: SqlQueries, ids: (string | null)[]): Promise<RevisionRow[]> {
  const wanted = ids.filter((id) => id !== null);
  if (wanted.length === 0) return [];
  return queries.query<RevisionRow>(sql`
    select id, submission_id, form_id, form_version, form_name, phase, answers, utm, respondent, language, attribution, score, outcome, submitted_at,
      (select session_id from submissions where id = revisions.submission_id) as session_id
    from revisions where id ${among(wanted)}`);
}

/** Reads stored revisions back as what a destination is sent. */
@Injectable()
export class Payloads {
  constructor(private readonly versions: FormVersions) {}

  /** By revision id. An erased revision is absent. The caller keeps what it asks for within a batch's bytes. */
  async contents(
    queries: SqlQueries,
    revisionIds: (string | null)[],
  ): Promise<Map<string | null, Contents | typeof UNREADABLE>> {
    const contents = new Map<string | null, Contents | typeof UNREADABLE>();
    for (const row of await readRevisions(queries, revisionIds))
      contents.set(row.id, await this.toContents(queries, row));
    return contents;
  }

  /** The latest revisions of these submissions, which stay locked against a resubmit until the transaction ends. */
  async lockLatest(tx: Queries, submissionIds: string[]): Promise<Routable[]> {
    return this.withFacts(tx, await readHeads(tx, submissionIds, lockRows('submissions')));
  }

  /** Reads the answers of these revisions, for conditions to test. */
  async withFacts<Each extends SubmissionHead>(
    queries: Queries,
    heads: Each[],
  ): Promise<(Each & Routable)[]> {
    const contents = await this.contents(
      queries,
      heads.map(({ revisionId }) => revisionId),
    );
    return heads.map((head) => {
      const found = contents.get(head.revisionId) ?? UNREADABLE;
      return { facts: found === UNREADABLE ? null : factsOf(found), ...head };
    });
  }

  private async toContents(queries: SqlQueries, row: RevisionRow): Promise<Contents | typeof UNREADABLE> {
    try {
      return {
        test: row.submission_id === null,
        phase: row.phase,
        submittedAt: row.submitted_at,
        form: { id: row.form_id, name: row.form_name },
        definition: await this.versions.definition(queries, row.form_id, row.form_version),
        submission: {
          id: row.submission_id ?? row.id,
          sessionId: row.session_id ?? row.id,
          score: row.score,
          outcome: row.outcome,
        },
        answers: objectFromJson(row.answers),
        utm: objectFromJson(row.utm),
        respondent: row.respondent === null ? undefined : objectFromJson(row.respondent),
        language: row.language ?? undefined,
        attribution: row.attribution === null ? undefined : objectFromJson(row.attribution),
      };
    } catch (error) {
      if (!(error instanceof SyntaxError || error instanceof MissingVersion)) throw error;
      log.error({ revisionId: row.id, err: error }, 'a stored response is unreadable');
      return UNREADABLE;
    }
  }
}
