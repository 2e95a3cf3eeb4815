import { Injectable } from '@nestjs/common';
import { byWeight, Database, given, sql, Upkeep } from '@waybill/database';
import { revisionBytes } from '@waybill/delivery';
import { giveWayIfDue, ownTurn } from '@waybill/runtime';
import { LRUCache } from 'lru-cache';
import { FormHistory } from '../responses/form-history';
import { readFindable } from './read-findable';
import { FormTerms, type Findable, type Term } from './terms';
import { LARGEST_INDEXED } from './unindexed';

/** One entry in 251 is in the sample, so a common term is in about 2,000 responses. */
const COMMON_FROM = 8;
const LARGEST_SAMPLE = { rows: 4096, bytes: 2_000_000 };
/** A form is surveyed once it has this many entries, and then whenever it has grown by a quarter. */
const FIRST_SURVEY = 2000;
const GROWTH = 1.25;
/** A form's common terms are held in memory. */
const MOST_COMMON = 50_000;
const SIEVE_SIZE = 2 ** 22;

/** The terms that are frequent in the sample and not yet known to be. */
async function frequentTerms(terms: FormTerms, sample: Findable[], common: Set<Term>): Promise<Term[]> {
  // Most terms occur once, and so never reach the map.
  const sieve = new Uint8Array(SIEVE_SIZE);
  const repeats = new Map<Term, number>();
  for (const findable of sample) {
    for (const term of terms.ofResponse(findable, (each) => common.has(each))) {
      if (sieve[term % SIEVE_SIZE]) repeats.set(term, 1 + (repeats.get(term) ?? 0));
      sieve[term % SIEVE_SIZE] = 1;
    }
    await giveWayIfDue();
  }
  return [...repeats].filter(([, count]) => count + 1 >= COMMON_FROM).map(([term]) => term);
}

/**
 * Learns which terms are common in a form. A term never stops being common, and a search also asks for what an entry
 * would have had before, so an entry that is written from an out-of-date list is still found.
 */
@Injectable()
export class CommonTerms {
  private readonly lists = new LRUCache<string, Set<Term>>({
    maxSize: 4 * MOST_COMMON,
    sizeCalculation: ({ size }) => size + 100,
  });

  constructor(
    private readonly database: Database,
    private readonly upkeep: Upkeep,
    private readonly history: FormHistory,
  ) {}

  /** Surveys the form first, if that is due. */
  async of(formId: string): Promise<Set<Term>> {
    const [{ written, surveyed } = { written: 0, surveyed: 0 }] = await this.database.query<
      Record<'written' | 'surveyed', number>
    >(sql`select written, surveyed from search_states where form_id = ${formId}`);
    if (written < Math.max(FIRST_SURVEY, GROWTH * surveyed)) return this.stored(formId, surveyed);
    await this.survey(formId, written, new Set(await this.stored(formId, surveyed)));
    return this.stored(formId, written);
  }

  private async stored(formId: string, surveyed: number): Promise<Set<Term>> {
    if (surveyed === 0) return new Set();
    const key = `${formId} ${surveyed}`;
    const known = this.lists.get(key);
    if (known) return known;
    const [row] = await this.database.query<{ terms: string | null }>(
      sql`select string_agg(cast(term as text), ' ') as terms from search_common_terms where form_id = ${formId}`,
    );
    const list = new Set(row?.terms?.split(' ').map(Number));
    this.lists.set(key, list);
    return list;
  }

  private async survey(formId: string, written: number, common: Set<Term>): Promise<void> {
    const [terms, sample] = [new FormTerms(formId), await this.sample(formId)];
    const added: Term[] = [];
    // Each round finds pieces that are one character longer.
    for (;;) {
      const frequent = await frequentTerms(terms, sample, common);
      if (frequent.length === 0 || common.size + frequent.length > MOST_COMMON) break;
      for (const term of frequent) {
        common.add(term);
        added.push(term);
      }
    }
    // A search looks at a form's common terms only once `surveyed` is set, so that is never set later than they are.
    await this.upkeep.batch(async (tx) => {
      const rows = added.sort((a, b) => a - b).map((term) => ({ term }));
      await tx.query(sql`update search_states set surveyed = ${written} where form_id = ${formId}`);
      await tx.query(sql`
        insert into search_common_terms (form_id, term)
        select form_id, term from search_states cross join ${given({ term: 'int' }, rows)} where form_id = ${formId}
        on conflict do nothing`);
    });
  }

  private async sample(formId: string): Promise<Findable[]> {
    const rows = await this.database.query<{ id: string; bytes: number }>(sql`
      select revision_id as id, ${revisionBytes(sql`search_entries.revision_id`)} as bytes from search_entries
      where form_id = ${formId} and search_entries.id % 251 = 0 order by search_entries.id desc limit ${LARGEST_SAMPLE.rows}`);
    const indexed = rows.filter(({ bytes }) => bytes <= LARGEST_INDEXED);
    const [taken = []] = byWeight(indexed, ({ bytes }) => bytes, LARGEST_SAMPLE.bytes);
    const sample: Findable[] = [];
    for (const batch of byWeight(taken, ({ bytes }) => 4 * bytes)) {
      await ownTurn();
      const ids = batch.map(({ id }) => id);
      sample.push(...(await readFindable(this.database, this.history, formId, ids)).values());
    }
    return sample;
  }
}
