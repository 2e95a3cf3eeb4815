import { Injectable } from '@nestjs/common';
import {
  decodeCursor,
  encodeCursor,
  type Position,
  type SearchHit,
  type SearchPage,
  type SearchQuery,
} from '@waybill/contracts';
import { byWeight, Database, sql, toTimestamp } from '@waybill/database';
import { giveWayIfDue, ownTurn } from '@waybill/runtime';
import { LRUCache } from 'lru-cache';
import { fillPage, type Chunk } from '../responses/fill-page';
import { FormHistory, type EverPublished } from '../responses/form-history';
import { chosenQuery, withContents, type ScannedRow } from '../responses/scan-query';
import { readRow, type StoredSubmission } from '../responses/stored-submission';
import { candidatesFor, ROUNDS } from './candidates';
import { excerptOf, titleOf } from './excerpt';
import { newestFirst, placesOf, type Place } from './newest-first';
import { pastedId } from './pasted-id';
import { searchFor, type Search } from './search';

interface Form {
  id: string;
  name: string;
  version: number;
}

/** By id. Without a search, whatever is read of the form is a hit. */
type Searched = Map<string, Form & { search: Search | null }>;
type Hit = StoredSubmission & { form: Form; search: Search | null; spam: boolean };

function toHit(hit: Hit): SearchHit {
  const { row, form, spam, search } = hit;
  return {
    id: row.id,
    form: { id: form.id, name: form.name },
    phase: row.phase,
    spam,
    createdAt: toTimestamp(row.created_at),
    title: titleOf(hit),
    excerpt: excerptOf(hit, search),
  };
}

/** Finds in all of a workspace's forms what the grid finds in one, and in their Spam too. */
@Injectable()
export class WorkspaceSearch {
  /** A workspace may have more forms than `FormHistory` remembers. */
  private readonly languages = new LRUCache<string, EverPublished['languages']>({ max: 20_000 });

  constructor(
    private readonly database: Database,
    private readonly history: FormHistory,
  ) {}

  async page(
    { workspaceId, hiddenFormIds }: { workspaceId: string; hiddenFormIds?: readonly string[] },
    { search: typed = '', cursor, limit }: SearchQuery,
  ): Promise<SearchPage> {
    const before = decodeCursor(cursor);
    const hidden = new Set(hiddenFormIds);
    const forms = (await this.answeredForms(workspaceId)).filter(({ id }) => !hidden.has(id));
    const chunks = (await this.named(forms, typed, before)) ?? (await this.matching(forms, typed, before));
    const { items, next, unfinished } = await fillPage(chunks, limit);
    const hits: SearchHit[] = [];
    for (const item of items) {
      hits.push(toHit(item));
      await giveWayIfDue();
    }
    return {
      items: hits,
      nextCursor: next && encodeCursor(next),
      searchedTo: next && unfinished ? toTimestamp(next.at) : null,
    };
  }

  private answeredForms(workspaceId: string): Promise<Form[]> {
    return this.database.query(sql`
      select id, name, version from forms where workspace_id = ${workspaceId}
        and (select spam from submissions where form_id = forms.id order by spam, created_at limit 1) is not null`);
  }

  private async named(forms: Form[], typed: string, before: Position | null) {
    const id = pastedId(typed);
    const places = await placesOf(this.database, id ? [id] : [], before);
    const form = forms.find((each) => each.id === places[0]?.formId);
    return form && this.chunks(new Map([[form.id, { ...form, search: null }]]), places, [], before);
  }

  private async matching(forms: Form[], typed: string, before: Position | null) {
    const searches = new Map<string, Search | null>();
    const searched: Searched = new Map();
    for (const form of forms) {
      const languages = await this.languagesOf(form);
      const key = languages.join();
      const search = searches.get(key) ?? searchFor(typed, { options: [], languages });
      searches.set(key, search);
      searched.set(form.id, { ...form, search });
    }
    return this.narrowed(searched, before);
  }

  /** Asks the index at once. If that leaves forms to read through, and they bring little, it asks for more. */
  private async *narrowed(forms: Searched, before: Position | null): AsyncGenerator<Chunk<Hit>> {
    const [first, second] = ROUNDS;
    const { known, readThrough } = await this.proposed(forms, before, first.most);
    let [read, kept] = [0, 0];
    for await (const chunk of this.chunks(forms, known, readThrough, before)) {
      yield chunk;
      read += chunk.read;
      kept += chunk.found.length;
      if (!chunk.next || readThrough.length === 0) continue;
      if (read < second.afterReading || kept >= second.belowShare * read) continue;
      const more = await this.proposed(forms, chunk.next, second.most);
      yield* this.chunks(forms, more.known, more.readThrough, chunk.next);
      return;
    }
  }

  private async proposed(forms: Searched, before: Position | null, most: number) {
    const searches = [...forms.values()].flatMap(({ id, search }) =>
      search ? { formId: id, words: search.words } : [],
    );
    const candidates = await candidatesFor(this.database, searches, most);
    const places = await placesOf(this.database, [...new Set([...candidates.values()].flat())], before);
    return {
      // Terms of two forms may collide, so a candidate can be of any form in any workspace.
      known: places.filter(({ formId }) => candidates.has(formId)),
      readThrough: [...forms.keys()].filter((id) => !candidates.has(id)),
    };
  }

  private async languagesOf(form: Form): Promise<EverPublished['languages']> {
    const key = `${form.id} ${form.version}`;
    const languages = this.languages.get(key) ?? (await this.history.everPublished(form)).languages;
    this.languages.set(key, languages);
    return languages;
  }

  private async *chunks(
    forms: Searched,
    known: Place[],
    readThrough: string[],
    before: Position | null,
  ): AsyncGenerator<Chunk<Hit> & { read: number }> {
    for await (const { places, areMore } of newestFirst(this.database, known, readThrough, before)) {
      const byId = new Map(places.map((place) => [place.id, place]));
      const rows = await this.database.query<ScannedRow>(chosenQuery([...byId.keys()]));
      for (const chunk of byWeight(rows, ({ bytes }) => bytes)) {
        const found: Hit[] = [];
        for (const row of await withContents(this.database, chunk)) {
          const place = byId.get(row.id);
          const form = place && forms.get(place.formId);
          if (!form) continue;
          const submission = readRow(
            row,
            await this.history.fieldsOf(this.database, form.id, row.form_version),
          );
          if (form.search?.matches(submission) ?? true)
            found.push({ ...submission, form, search: form.search, spam: Boolean(place.spam) });
        }
        const last = chunk.at(-1);
        const goesOn = last && (areMore || last !== rows.at(-1));
        yield { found, read: chunk.length, next: goesOn ? { at: last.created_at, id: last.id } : null };
        await ownTurn();
      }
    }
  }
}
