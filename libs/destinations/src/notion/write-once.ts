import { setTimeout as sleep } from 'node:timers/promises';
import type { NotionProperty } from '@waybill/contracts';
import { MINUTE, SECOND } from '@waybill/domain';
import { z } from 'zod';
import { CallFailed } from '../connections/failures';
import type { ProviderClient } from '../connections/provider-client';
import type { Payload, SendContext } from '../kind';
import { notionCall } from './api';
import { wasSaved } from './classify';
import type { NotionPage } from './page';

/** How long after an unconfirmed write began its page may yet appear, by how the write ended. */
const LATE_MS = { answered: 2 * SECOND, cutOff: 5 * SECOND, timedOut: MINUTE };
const LOOK_EVERY_MS = 5 * SECOND;

const PERHAPS_TWICE =
  "An earlier attempt's result is unknown and the key property has been replaced since, so the page may be there twice.";
const EARLIER_ANSWERS =
  'The page was made before the respondent changed their answers. Re-send to add the newest.';

/** Kept in the delivery's progress for as long as a write may have landed without our knowing. */
interface Unconfirmed {
  lookUntil: number;
  databaseId: string;
  keyPropertyId: string;
  submittedAt: number;
}

interface Write {
  payload: Payload;
  databaseId: string;
  key: NotionProperty;
  page: NotionPage;
}

const listSchema = z.object({ results: z.array(z.unknown()) });
const pageSchema = z.object({ object: z.literal('page') });

async function hasPage(client: ProviderClient, { databaseId, key }: Write, equals: string): Promise<boolean> {
  const json = { filter: { property: key.label, rich_text: { equals } }, page_size: 1 };
  const { results } = await client.read(listSchema, notionCall(`data_sources/${databaseId}/query`, { json }));
  return results.length > 0;
}

async function exists(client: ProviderClient, write: Write, lookUntil: number, signal: AbortSignal) {
  // On a clock that cannot go back, and for no longer than any write is waited for.
  const end = performance.now() + Math.min(lookUntil - Date.now(), LATE_MS.timedOut);
  for (;;) {
    const left = end - performance.now();
    const isThere = await hasPage(client, write, write.payload.key);
    if (isThere || left <= 0) return isThere;
    // After an abort it is the next call that ends the attempt.
    await sleep(Math.min(left, LOOK_EVERY_MS), undefined, { signal }).catch(() => undefined);
  }
}

function lateness({ failure, reply }: CallFailed): number {
  if (failure.timedOut || reply?.status === 504) return LATE_MS.timedOut;
  return reply ? LATE_MS.answered : LATE_MS.cutOff;
}

/**
 * Creates the page unless one has its key, and gives what is in doubt about it. Even a first attempt looks: a skipped
 * delivery may have written before "Send past responses" made this one under the same key.
 */
export async function writeOnce(
  client: ProviderClient,
  write: Write,
  context: SendContext,
): Promise<string | undefined> {
  const { payload, databaseId, key, page } = write;
  const saved = context.progress?.unconfirmed as Unconfirmed | undefined;
  const earlier = saved?.databaseId === databaseId ? saved : undefined;
  if (await exists(client, write, earlier?.lookUntil ?? 0, context.signal))
    return earlier && earlier.submittedAt !== payload.submittedAt ? EARLIER_ANSWERS : undefined;
  for (const otherKey of context.otherKeys ?? [])
    if (await hasPage(client, write, otherKey)) return undefined;

  const begunAt = Date.now();
  const keyPropertyId = earlier?.keyPropertyId ?? key.id;
  const remember = (lateMs: number) => {
    const { submittedAt } = payload;
    const unconfirmed: Unconfirmed = { lookUntil: begunAt + lateMs, databaseId, keyPropertyId, submittedAt };
    return context.saveProgress({ unconfirmed });
  };
  await remember(LATE_MS.cutOff);
  try {
    await client.read(pageSchema, notionCall('pages', { json: page.body }));
  } catch (error) {
    if (!(error instanceof CallFailed) || context.signal.aborted) throw error;
    if (!error.reply || !wasSaved(error.reply)) {
      await (error.failure.mayHaveLanded
        ? remember(lateness(error))
        : context.saveProgress({ unconfirmed: saved }));
      throw error;
    }
  }
  return keyPropertyId === key.id ? undefined : PERHAPS_TWICE;
}
