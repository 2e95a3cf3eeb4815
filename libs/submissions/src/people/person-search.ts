import { Injectable } from '@nestjs/common';
import {
  decodeCursor,
  MOST_MENTIONS,
  pageOf,
  type PageQuery,
  type PersonMention,
  type PersonPage,
  type PersonResponse,
  type PersonSearchRequest,
  type Position,
} from '@waybill/contracts';
import { among, Database, sql, toTimestamp, type Flag } from '@waybill/database';
import type { Phase } from '@waybill/domain';
import { countFilesOf } from '@waybill/files';
import { countsOf, findPerson, type FoundResponse, type Seeker } from './find-person';

interface Facts {
  id: string;
  phase: Phase;
  spam: Flag;
  imported: Flag;
  revisionCount: number;
  booked: Flag;
}

// A cursor has no room for a time before 1970, which an import can bring.
const placeOf = ({ createdAt, id }: FoundResponse): Position => ({ at: Math.max(0, createdAt), id });
const newerFirst = (a: Position, b: Position) => b.at - a.at || Number(a.id < b.id) - Number(a.id > b.id);
const sorted = (responses: FoundResponse[]) =>
  responses.toSorted((a, b) => newerFirst(placeOf(a), placeOf(b)));

function asMention({ id, form, phase, spam, createdAt }: PersonResponse): PersonMention {
  return { id, form, phase, spam, createdAt };
}

@Injectable()
export class PersonSearch {
  constructor(private readonly database: Database) {}

  async page(seeker: Seeker, request: PersonSearchRequest, query: PageQuery): Promise<PersonPage> {
    const after = decodeCursor(request.cursor ?? query.cursor);
    const found = await findPerson(this.database, seeker, request);
    const responses = sorted(found.forms.flatMap((form) => form.responses));
    const { items, nextCursor } = pageOf(
      responses.filter((response) => !after || newerFirst(after, placeOf(response)) < 0),
      request.limit ?? query.limit,
      (response) => placeOf(response).at,
    );
    return {
      items: await this.describe(items),
      nextCursor,
      ...countsOf(found),
      mentions: (await this.describe(sorted(found.mentions).slice(0, MOST_MENTIONS))).map(asMention),
      mentionCount: found.mentions.length,
      formsLeftOut: found.formsLeftOut,
    };
  }

  /** One that has been deleted meanwhile drops out. */
  private async describe(responses: FoundResponse[]): Promise<PersonResponse[]> {
    const ids = responses.map(({ id }) => id);
    const rows = await this.database.query<Facts>(sql`
      select id, phase, spam, imported_at is not null as imported,
        (select count(*) from revisions where submission_id = submissions.id) as "revisionCount",
        exists (select 1 from bookings where submission_id = submissions.id limit 1 offset 0) as booked
      from submissions where id ${among(ids)}`);
    const byId = new Map(rows.map((row) => [row.id, row]));
    const fileCounts = await countFilesOf(this.database, ids);
    return responses.flatMap(({ id, form, createdAt, places, namesAnother }) => {
      const facts = byId.get(id);
      if (!facts) return [];
      return {
        id,
        form,
        phase: facts.phase,
        spam: Boolean(facts.spam),
        createdAt: toTimestamp(createdAt),
        imported: Boolean(facts.imported),
        foundIn: [...places].sort(),
        namesAnother,
        revisionCount: facts.revisionCount,
        fileCount: fileCounts.get(id) ?? 0,
        booked: Boolean(facts.booked),
      };
    });
  }
}
