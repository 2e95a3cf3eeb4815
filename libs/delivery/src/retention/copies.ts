// Where responses have gone, for someone who must have them erased there too.
import { Injectable } from '@nestjs/common';
import type { DestinationKindName } from '@waybill/contracts';
import { among, fromJson, sql, type Flag, type Json, type Queries } from '@waybill/database';
import { DestinationKinds } from '@waybill/destinations';
import type { Problem } from '@waybill/domain';
import { Targets } from '../outbox/arrivals';
import { destinationsOf } from '../ownership';

/** After these, nothing has left Waybill. Any other failure may have come after the receiver had read the response. */
const NEVER_SENT = new Set([
  'certificate_expired',
  'certificate_mismatch',
  'certificate_untrusted',
  'connection_refused',
  'name_not_found',
  'no_mail_server',
  'private_address',
]);

export interface Copy {
  submissionId: string;
  destinationId: string;
  /** Otherwise it was in flight, written in part, or sent without being accepted. */
  isCertain: boolean;
}

export interface CopiesFound {
  copies: Copy[];
  /** The form's destinations, as they are called now. */
  destinations: Map<string, { kind: DestinationKindName; label: string }>;
  /** Those that reached a target, such as a sheet's tab, which no destination of the form has any more. */
  atFormerTargets: string[];
}

interface Trace {
  submissionId: string;
  destinationId: string;
  isCertain: Flag;
}

const ITS_IDS = sql`submission_id as "submissionId", destination_id as "destinationId"`;

async function tracesOf(queries: Queries, submissionIds: string[]): Promise<Trace[]> {
  const theirs = sql`submission_id ${among(submissionIds)}`;
  // An attempt is counted when it is claimed, so one without a record is in flight or was cut off.
  const traces = await queries.query<Trace>(sql`
    select ${ITS_IDS}, state = 'delivered' as "isCertain" from deliveries
    where ${theirs} and (state = 'delivered' or progress is not null or lease_token is not null
      or deliveries.attempts > (select count(*) from attempts where delivery_id = deliveries.id)) is true
    union select ${ITS_IDS}, delivered from receipts where ${theirs}
    union select ${ITS_IDS}, false from purged_failures where ${theirs}`);
  const attempts = await queries.query<Trace & { problem: Json<Problem> | null }>(sql`
    select distinct ${ITS_IDS}, outcome = 'delivered' as "isCertain", attempts.problem
    from deliveries cross join attempts where ${theirs} and delivery_id = deliveries.id and outcome <> 'skipped'`);
  return [...traces, ...attempts.filter(({ problem }) => !NEVER_SENT.has(fromJson(problem)?.code ?? ''))];
}

@Injectable()
export class Copies {
  constructor(
    private readonly kinds: DestinationKinds,
    private readonly targets: Targets,
  ) {}

  /** For a batch of one form's responses. A response and a destination may be paired more than once. */
  async of(queries: Queries, formId: string, submissionIds: string[]): Promise<CopiesFound> {
    const destinations = await destinationsOf(queries, formId);
    const traces = await tracesOf(queries, submissionIds);
    const copies = traces.map(({ submissionId, destinationId, isCertain }) => ({
      submissionId,
      destinationId,
      isCertain: Boolean(isCertain),
    }));

    const writers = new Map<string, string[]>();
    for (const destination of destinations)
      for (const { digest } of this.targets.openIfIntact(destination)?.targets ?? [])
        writers.set(digest, [...(writers.get(digest) ?? []), destination.id]);
    const arrivals = await queries.query<{ submissionId: string; target: string }>(
      sql`select distinct submission_id as "submissionId", target from arrivals where submission_id ${among(submissionIds)}`,
    );
    for (const { submissionId, target } of arrivals)
      for (const destinationId of writers.get(target) ?? [])
        copies.push({ submissionId, destinationId, isCertain: true });

    const describe = this.kinds.describeAll(destinations);
    return {
      copies,
      destinations: new Map(destinations.map(({ id, kind }) => [id, { kind, label: describe(id).label }])),
      atFormerTargets: arrivals.flatMap(({ submissionId, target }) =>
        writers.has(target) ? [] : submissionId,
      ),
    };
  }
}
