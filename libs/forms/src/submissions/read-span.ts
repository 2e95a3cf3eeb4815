import {
  among,
  byDialect,
  empty,
  given,
  sql,
  type Position,
  type Queries,
  type Sql,
} from '@waybill/database';
import type { Phase } from '@waybill/domain';
import type { SubmissionRow } from './stored-submission';

/** Answers up to this size come with their row; a span of larger ones could be gigabytes. */
const INLINE_BYTES = 4096;

/** Which of a form's submissions to walk through. The sieves may let through rows that are not wanted. */
export interface Walk {
  formId: string;
  spam: boolean;
  phase?: Phase;
  /** The earliest `created_at`. */
  since?: number;
  /** When only a few submissions can match: these. */
  candidates?: string[] | null;
  /** A condition on `span`, and one on `revisions`. */
  spanSieve?: Sql | null;
  revisionSieve?: Sql | null;
}

type Contents = Pick<SubmissionRow, 'answers' | 'utm'>;
export type SpanRow = Omit<SubmissionRow, keyof Contents> & {
  [Name in keyof Contents]: Contents[Name] | null;
} & { bytes: number; spanned: number };

/** A join that is always one index probe a row. Left to choose, PostgreSQL may hash the whole table. */
function lookUp(table: Sql, id: Sql): Sql {
  return byDialect({
    postgres: () => sql`cross join lateral (select * from ${table} where id = ${id} offset 0) as ${table}`,
    sqlite: () => sql`cross join ${table} on ${table}.id = ${id}`,
  });
}

function span({ formId, spam, phase, since, candidates }: Walk, before: Position | null, size: number): Sql {
  const ids = candidates?.map((candidate) => ({ candidate }));
  return sql`
    select id, created_at, phase, revision_id
    from ${ids ? sql`${given({ candidate: 'uuid' }, ids)} ${lookUp(sql`submissions`, sql`candidate`)}` : sql`submissions`}
    where form_id = ${formId} and spam = ${spam}
      ${phase === 'partial' ? sql`and phase = 'partial'` : empty}
      ${since === undefined ? empty : sql`and created_at >= ${since}`}
      ${before ? sql`and (created_at, id) < (${before.at}, ${before.id})` : empty}
    order by created_at desc, id desc limit ${size}`;
}

/**
 * Looks at the next `size` submissions, and no more however few pass the sieves. The oldest of them always comes
 * back, since it is where the walk goes on.
 */
export function spanQuery(walk: Walk, before: Position | null, size: number): Sql {
  const bytes = sql`(octet_length(answers) + octet_length(utm))`;
  const inline = sql`${bytes} <= ${INLINE_BYTES}`;
  const orOldest = (sieve?: Sql | null) =>
    sieve ? sql`and (${sieve} or span.id = (select id from span order by created_at, id limit 1))` : empty;
  return sql`
    with span as materialized (${span(walk, before, size)})
    select span.id, span.created_at, span.phase, span.revision_id, form_version, score, outcome, submitted_at,
      case when ${inline} then answers end as answers, case when ${inline} then utm end as utm,
      ${bytes} as bytes, (select count(*) from span) as spanned
    from span ${lookUp(sql`revisions`, sql`span.revision_id`)}
    where true ${orOldest(walk.phase === 'complete' ? sql`span.phase = 'complete'` : null)} ${orOldest(walk.spanSieve)}
      ${orOldest(walk.revisionSieve && sql`case when ${inline} then ${walk.revisionSieve} else true end`)}
    order by span.created_at desc, span.id desc`;
}

/** Fetches the large answers. A submission that was deleted meanwhile drops out. */
export async function withContents(queries: Queries, rows: SpanRow[]): Promise<SubmissionRow[]> {
  const large = new Map(rows.filter((row) => row.answers === null).map((row) => [row.revision_id, row]));
  if (large.size > 0) {
    const fetched = await queries.query<Contents & { id: string }>(
      sql`select id, answers, utm from revisions where id ${among([...large.keys()])}`,
    );
    const contents = new Map(fetched.map(({ id, ...rest }) => [id, rest]));
    rows = rows.map((row) => ({ ...row, ...contents.get(row.revision_id) }));
  }
  return rows.filter((row): row is SpanRow & Contents => row.answers !== null);
}
