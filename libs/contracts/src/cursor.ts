import { Refusal, type Page } from './common';

/** A place in a list that is ordered by a time, then by id. */
export interface Position {
  at: number;
  id: string;
}

export function encodeCursor({ at, id }: Position): string {
  return `${at}_${id}`;
}

export function decodeCursor(cursor: string | undefined): Position | null {
  if (!cursor) return null;
  const [, at, id] = /^(\d{1,15})_([\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12})$/.exec(cursor) ?? [];
  if (!at || !id) throw Refusal.invalidField('cursor', 'Use the nextCursor of the previous page.');
  return { at: Number(at), id };
}

/** `rows` was read with one more than `limit`, to learn whether another page follows. */
export function pageOf<Row extends { id: string }>(
  rows: Row[],
  limit: number,
  timeOf: (row: Row) => number,
): Page<Row> {
  const items = rows.slice(0, limit);
  const last = items.at(-1);
  return {
    items,
    nextCursor: rows.length > limit && last ? encodeCursor({ at: timeOf(last), id: last.id }) : null,
  };
}
