import type { Position } from '@waybill/contracts';

/**
 * An entity filter for the page after `position`, in a list that is ordered by that time and then by id, newest first.
 * The outer bound lets an index start there.
 */
export function olderThan(time: 'createdAt' | 'raisedAt', position: Position | null) {
  if (!position) return {};
  const { at, id } = position;
  return { [time]: { $lte: at }, $or: [{ [time]: { $lt: at } }, { id: { $lt: id } }] };
}
