// Merges the responses of many forms into one order. No index has that order, so each form's list is read on by itself.
import type { Position } from '@waybill/contracts';
import { given, joinByKey, joinTopRows, sql, type Flag, type SqlQueries } from '@waybill/database';
import { ownTurn } from '@waybill/runtime';
import { NIL } from 'uuid';

const BATCH = 200;
const PLACES_AT_ONCE = 1000;
const NEWEST: Position = { at: Number.MAX_SAFE_INTEGER, id: NIL };

export interface Place extends Position {
  formId: string;
  spam: Flag;
}

/** A form's responses or its Spam, and how far back they have been read. */
interface List {
  formId: string;
  spam: boolean;
  before: Position;
}

const newerFirst = (a: Position, b: Position) => b.at - a.at || Number(b.id > a.id) - Number(b.id < a.id);

const PLACE = sql`submissions.id, created_at as at, form_id as "formId", submissions.spam`;

/** Newest first, and only those that are older than `before`. */
export async function placesOf(
  queries: SqlQueries,
  ids: string[],
  before: Position | null,
): Promise<Place[]> {
  const places: Place[] = [];
  for (let first = 0; first < ids.length; first += PLACES_AT_ONCE) {
    const wanted = ids.slice(first, first + PLACES_AT_ONCE).map((id) => ({ wanted: id }));
    places.push(
      ...(await queries.query<Place>(
        sql`select ${PLACE} from ${given({ wanted: 'uuid' }, wanted)} ${joinByKey('submissions', sql`submissions.id = wanted`)}`,
      )),
    );
  }
  return places.filter((place) => !before || newerFirst(before, place) < 0).sort(newerFirst);
}

function nextPlaces(queries: SqlQueries, lists: List[], each: number): Promise<(Place & { list: number })[]> {
  const rows = lists.map(({ formId, spam, before }, list) => ({
    list,
    form: formId,
    in_spam: spam,
    before_at: before.at,
    before_id: before.id,
  }));
  const columns = {
    list: 'int',
    form: 'uuid',
    in_spam: 'boolean',
    before_at: 'bigint',
    before_id: 'uuid',
  } as const;
  const next = sql`select id from submissions as listed
    where form_id = form and spam = in_spam and (created_at, listed.id) < (before_at, before_id)
    order by created_at desc, listed.id desc limit ${each}`;
  return queries.query(
    sql`select list, ${PLACE} from ${given(columns, rows)} ${joinTopRows('submissions', next)}`,
  );
}

/** The `known` places, and those of these forms that are older than `before`, a batch at a time. */
export async function* newestFirst(
  queries: SqlQueries,
  known: Place[],
  formIds: string[],
  before: Position | null,
): AsyncGenerator<{ places: Place[]; areMore: boolean }> {
  const start = before ?? NEWEST;
  const lists = new Set(
    formIds.flatMap((formId) => [false, true].map((spam) => ({ formId, spam, before: start }))),
  );
  const read = [...known];
  while (read.length > 0 || lists.size > 0) {
    const edge = read.sort(newerFirst)[BATCH - 1];
    // These may still have something that belongs in the next batch.
    const behind = [...lists].filter((list) => !edge || newerFirst(list.before, edge) < 0).slice(0, BATCH);
    if (behind.length === 0) {
      const places = read.splice(0, BATCH);
      yield { places, areMore: read.length > 0 || lists.size > 0 };
      continue;
    }
    const each = Math.ceil((2 * BATCH) / behind.length);
    const places = (await nextPlaces(queries, behind, each)).sort(newerFirst);
    for (const [number, list] of behind.entries()) {
      const last = places.filter((place) => place.list === number)[each - 1];
      if (last) list.before = last;
      else lists.delete(list);
    }
    read.push(...places);
    await ownTurn();
  }
}
