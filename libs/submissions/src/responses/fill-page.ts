import type { Position } from '@waybill/contracts';
import type { StoredSubmission } from './stored-submission';

const CHUNKS_A_REQUEST = 50;
const PAGE_CHARACTERS = 4_000_000;

/** What a bounded piece of work found, newest first. */
export interface Chunk<Item> {
  found: Item[];
  /** Where the next chunk starts; null after the last. */
  next: Position | null;
}

interface Filled<Item> {
  items: Item[];
  next: Position | null;
  /** The chunks ran out first. */
  unfinished: boolean;
}

export async function fillPage<Item extends StoredSubmission>(
  chunks: AsyncGenerator<Chunk<Item>>,
  limit: number,
): Promise<Filled<Item>> {
  const items: Item[] = [];
  let characters = 0;
  let taken = 0;
  for await (const { found, next } of chunks) {
    for (const submission of found) {
      const last = items.at(-1)?.row;
      if (last && (items.length === limit || characters > PAGE_CHARACTERS))
        return { items, next: { at: last.created_at, id: last.id }, unfinished: false };
      items.push(submission);
      characters += submission.row.answers.length;
    }
    if (next && ++taken === CHUNKS_A_REQUEST) return { items, next, unfinished: items.length < limit };
  }
  return { items, next: null, unfinished: false };
}
