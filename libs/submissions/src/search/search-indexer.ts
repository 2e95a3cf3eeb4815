import { Injectable } from '@nestjs/common';
import { Database, sql, Upkeep, type Queries } from '@waybill/database';
import { log } from '@waybill/settings';
import { giveWay } from '../insights/give-way';
import { lockTallies } from '../insights/store-tallies';
import { FormHistory } from '../responses/form-history';
import { CommonTerms } from './common-terms';
import { deleteEntries, insertEntries } from './entries';
import { readFindable } from './read-findable';
import { FormTerms, type Term } from './terms';
import { formsToIndex, LARGEST_INDEXED, takeBackfilled, takeMarked, type Unindexed } from './unindexed';

/** A response with more is treated as one that is too large. */
const MOST_TERMS = 20_000;
/** Beside so few, the backfill goes on in the same batch, or steady traffic would keep it waiting for good. */
const FEW_MARKS = 100;

const hasChanged = (row: Unindexed) => row.indexed_id !== row.revision_id;

/** Brings the search index up to date with the responses. A batch takes its marks and writes its entries together. */
@Injectable()
export class SearchIndexer {
  constructor(
    private readonly database: Database,
    private readonly upkeep: Upkeep,
    private readonly history: FormHistory,
    private readonly commonTerms: CommonTerms,
  ) {}

  /** A batch for each form in turn, so that neither a large import nor a fault holds up the others. */
  async carryOn(signal?: AbortSignal): Promise<void> {
    for (let areMore = true; areMore && !signal?.aborted;) {
      areMore = false;
      for (const formId of await formsToIndex(this.database)) {
        if (signal?.aborted) return;
        const started = performance.now();
        try {
          if ((await this.batch(formId)) > 0) areMore = true;
        } catch (error) {
          log.error({ err: error, formId }, 'could not index responses');
        }
        await giveWay(performance.now() - started, signal);
      }
    }
  }

  /** Says how many responses it dealt with. */
  async batch(formId: string): Promise<number> {
    const common = await this.commonTerms.of(formId);
    return this.upkeep.batch(async (tx) => {
      // An erasure takes this lock before it deletes, so no entry is written for a response that is going.
      if (!(await lockTallies(tx, formId))) return 0;
      const { settled, putOff } = await takeMarked(tx, formId);
      await this.dropOutdated(tx, putOff);
      await this.index(tx, formId, settled, common);
      const earlier = settled.length < FEW_MARKS ? await takeBackfilled(tx, formId) : [];
      await this.index(tx, formId, earlier, common);
      return settled.length + putOff.length + earlier.length;
    });
  }

  private dropOutdated(tx: Queries, rows: Unindexed[]): Promise<void> {
    return deleteEntries(
      tx,
      rows.filter((row) => row.indexed_id && hasChanged(row)).map(({ id }) => id),
    );
  }

  private async index(tx: Queries, formId: string, rows: Unindexed[], common: Set<Term>): Promise<void> {
    const changed = rows.filter(hasChanged);
    if (changed.length === 0) return;
    const readable = changed.filter(({ size }) => size <= LARGEST_INDEXED).map((row) => row.revision_id);
    const findable = await readFindable(tx, this.history, formId, readable);
    const formTerms = new FormTerms(formId);
    const entries = changed.map(({ id, revision_id: revisionId }) => {
      const found = findable.get(revisionId);
      const terms = found && formTerms.ofResponse(found, (term) => common.has(term));
      return {
        submissionId: id,
        revisionId,
        terms: terms && terms.size <= MOST_TERMS ? [...terms] : [formTerms.anything],
      };
    });
    await this.dropOutdated(tx, changed);
    await insertEntries(tx, this.database.dialect, formId, entries);
    await tx.query(sql`
      insert into search_states (form_id, written) values (${formId}, ${entries.length})
      on conflict (form_id) do update set written = search_states.written + excluded.written`);
  }
}
