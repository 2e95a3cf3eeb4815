import { Injectable } from '@nestjs/common';
import { Database, Upkeep, type Queries } from '@waybill/database';
import { log } from '@waybill/settings';
import { giveWay } from './give-way';
import { ResponseEntries } from './response-entries';
import { lockTallies } from './store-tallies';
import { replaceEntries, talliedEntries } from './tallied-responses';
import { DESTINATIONS } from './tally';
import {
  formsToRecount,
  hasUntallied,
  markedForms,
  recountPosition,
  takeMarked,
  takeRecounted,
  type Untallied,
} from './untallied';

const BATCHES_A_READ = 2;
/** Beside so few, a recount goes on in the same batch, or steady traffic would keep it waiting for good. */
const FEW_MARKS = 100;

/** Brings the tallies up to date with the responses. Counting a response again changes nothing. */
@Injectable()
export class Tallier {
  constructor(
    private readonly database: Database,
    private readonly upkeep: Upkeep,
    private readonly entries: ResponseEntries,
  ) {}

  /** What a read can wait for. Says whether more is left, as it is while the database takes no writes. */
  async catchUp(formId: string): Promise<boolean> {
    if (!(await hasUntallied(this.database, formId))) return false;
    try {
      for (let batches = 0; batches < BATCHES_A_READ; batches++)
        if (!(await this.batch(formId))) return false;
    } catch (error) {
      log.warn({ err: error, formId }, 'could not count responses');
    }
    return true;
  }

  async tallyMarked(signal?: AbortSignal): Promise<void> {
    await this.inTurns(() => markedForms(this.database), signal);
  }

  async recount(signal?: AbortSignal): Promise<void> {
    await this.inTurns(() => formsToRecount(this.database), signal);
  }

  /** A batch for each form in turn, so that neither a large import nor a fault holds up the others. */
  private async inTurns(forms: () => Promise<string[]>, signal?: AbortSignal): Promise<void> {
    for (let areMore = true; areMore && !signal?.aborted;) {
      areMore = false;
      for (const formId of await forms()) {
        if (signal?.aborted) return;
        const started = performance.now();
        try {
          if (await this.batch(formId)) areMore = true;
        } catch (error) {
          log.error({ err: error, formId }, 'could not count responses');
        }
        await giveWay(performance.now() - started, signal);
      }
    }
  }

  /** Says whether more is left. */
  private batch(formId: string): Promise<boolean> {
    return this.upkeep.batch(async (tx) => {
      const timeZone = await lockTallies(tx, formId);
      const marked = await takeMarked(tx, formId);
      // The marks of a deleted form are only taken away.
      if (!timeZone) return marked.ids.length > 0;
      const position = await recountPosition(tx, formId, timeZone);
      const form = { id: formId, timeZone };
      await this.tally(tx, form, marked);
      if (position && marked.ids.length < FEW_MARKS)
        await this.tally(tx, form, await takeRecounted(tx, formId, position));
      return hasUntallied(tx, formId);
    });
  }

  private async tally(
    tx: Queries,
    form: { id: string; timeZone: string },
    { ids, delivered }: Untallied,
  ): Promise<void> {
    if (ids.length === 0) return;
    const before = await talliedEntries(tx, ids);
    // A response that has arrived stays delivered when its destination is removed.
    const earlier = [...before].flatMap(([submission_id, { details }]) =>
      Object.keys(details?.[DESTINATIONS] ?? {}).map((destination_id) => ({ submission_id, destination_id })),
    );
    await replaceEntries(
      tx,
      form.id,
      before,
      await this.entries.of(tx, form, ids, [...earlier, ...delivered]),
    );
  }
}
