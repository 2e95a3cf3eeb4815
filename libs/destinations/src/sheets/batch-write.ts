import type { SheetsConfig } from '@waybill/contracts';
import { SECOND } from '@waybill/domain';
import { keptRequestBody } from '../connections/call-log';
import { CallFailed, CUT_OFF, type Failure } from '../connections/failures';
import type { ProviderClient } from '../connections/provider-client';
import type { BatchItem } from '../kind';
import type { Outcome, Progress } from '../outcome';
import { answersWere, deliveredWith } from '../warnings';
import { Layout, type Entry, type PlacedRow } from './layout';
import { appendRequest, findKeys, readTab, writeRows, type Tab } from './tab';

/** A write that we stopped waiting for can still land, so its key is not looked for at once. */
const WAIT_AFTER_CUT_OFF_MS = 5 * SECOND;
export const WAIT_AFTER_TIMEOUT_MS = 20 * SECOND;
const PERHAPS_TWICE =
  'An earlier write went unconfirmed and the "Delivery key" column was deleted, so the row may be there twice.';

export type Item = BatchItem & Entry;

/** Set for as long as a write of this item may have landed without our knowing. */
export const lookAfter = ({ context }: BatchItem) => context.progress?.lookAfter as number | undefined;

/** Its own write may have landed, or it is a past response that the tab may have had from another. */
export const mayBeThere = (item: BatchItem) => Boolean(lookAfter(item) ?? item.context.otherKeys);

const keysOf = ({ payload, context }: BatchItem) => [payload.key, ...(context.otherKeys ?? [])];

function progressAfter({ mayHaveLanded, timedOut }: Failure, item: Item): Progress {
  if (!mayHaveLanded) return { lookAfter: lookAfter(item) };
  return { lookAfter: Date.now() + (timedOut ? WAIT_AFTER_TIMEOUT_MS : 0) };
}

function shortenedWarning({ shortened }: PlacedRow): string | undefined {
  if (shortened.length === 0) return undefined;
  return `${answersWere(shortened.length)} shortened to fit a cell's 50,000 characters.`;
}

/** One read, look and write for several deliveries, which remembers what became of each. */
export class BatchWrite {
  /** Those that do not share the write's fate. */
  private readonly apart = new Map<Item, Outcome>();
  private readonly rows = new Map<Item, PlacedRow>();
  private keysDeleted = false;
  private written?: { tab: Tab; failure?: Failure };

  constructor(private readonly items: [Item, ...Item[]]) {}

  async run(client: ProviderClient, config: SheetsConfig): Promise<Outcome> {
    const tab = await readTab(client, config);
    const layout = new Layout(tab.topRows, tab.marks, this.items[0]);
    const landed = await this.findLanded(client, tab, layout);
    const missing = this.items.filter((item) => !landed.includes(item));
    const progress = { lookAfter: Date.now() + WAIT_AFTER_CUT_OFF_MS };
    const saves = await Promise.allSettled(missing.map(({ context }) => context.saveProgress(progress)));
    // A response that was deleted meanwhile drops out, and the others go on.
    for (const [i, item] of missing.entries()) {
      if (saves[i]?.status === 'fulfilled') this.rows.set(item, layout.place(item));
      else this.apart.set(item, CUT_OFF);
    }
    if (this.rows.size > 0) await this.write(client, tab, layout);
    return { type: 'delivered' };
  }

  /** An item's own outcome, from that of the whole. */
  outcomeOf(item: Item, whole: Outcome): Outcome {
    const row = this.rows.get(item);
    const { written } = this;
    if (!row || !written) return this.apart.get(item) ?? whole;
    const transcript = this.transcriptFor(row, whole);
    if (written.failure) return { ...whole, transcript, progress: progressAfter(written.failure, item) };
    const perhapsTwice = this.keysDeleted && Boolean(lookAfter(item));
    return { ...whole, ...deliveredWith(shortenedWarning(row), perhapsTwice && PERHAPS_TWICE), transcript };
  }

  private async findLanded(client: ProviderClient, tab: Tab, layout: Layout): Promise<Item[]> {
    const doubtful = this.items.filter(mayBeThere);
    const column = doubtful[0] && layout.keyColumn(doubtful[0]);
    this.keysDeleted = column === 'deleted';
    if (typeof column !== 'number') return [];
    const found = await findKeys(client, tab, column, doubtful.flatMap(keysOf));
    const landed = doubtful.filter((item) => keysOf(item).some((key) => found.has(key)));
    const summary = client.recorded;
    for (const item of landed) {
      // Placed in a layout of its own, which is never written, only to learn what was shortened.
      const warning = shortenedWarning(new Layout(tab.topRows, tab.marks, item).place(item));
      this.apart.set(item, { ...summary, type: 'delivered', warning });
    }
    return landed;
  }

  private async write(client: ProviderClient, tab: Tab, layout: Layout): Promise<void> {
    this.written = { tab };
    try {
      await writeRows(client, tab, layout, [...this.rows.values()]);
    } catch (error) {
      if (error instanceof CallFailed) this.written.failure = error.failure;
      throw error;
    }
  }

  /** In place of a shared request's withheld body, the part that is this response's own. */
  private transcriptFor(row: PlacedRow, { transcript }: Outcome): Outcome['transcript'] {
    if (!this.written || this.rows.size === 1 || !transcript?.request.url.includes(':batchUpdate'))
      return transcript;
    const own = keptRequestBody(JSON.stringify({ requests: [appendRequest(this.written.tab, [row])] }));
    const body = `(One of ${this.rows.size} rows sent together. The others are not kept here.)\n${own}`;
    return { ...transcript, request: { ...transcript.request, body } };
  }
}
