import type { Actor } from '@waybill/audit';
import type { PersonRequest } from '@waybill/contracts';
import { among, byWeight, ROW_BYTES, sql, type SqlQueries } from '@waybill/database';
import { linksTo } from '../later/link-erasure';
import { allRevisions, inRuns } from './all-revisions';
import { candidateLinks, candidateResponses } from './candidates';
import type { Person } from './person';
import { readPerson } from './read-person';
import { addSighting, tieToLink, type Sighting } from './sightings';

export type Seeker = Actor & { hiddenFormIds?: readonly string[] };

export interface NamedForm {
  id: string;
  name: string;
}

export type FoundResponse = Sighting & { id: string; form: NamedForm };

export interface FoundInForm {
  form: NamedForm;
  responses: FoundResponse[];
  linkIds: string[];
}

export interface Found {
  person: Person;
  /** Only the forms that have something of theirs. */
  forms: FoundInForm[];
  mentions: FoundResponse[];
  exceptedIds: string[];
  formsLeftOut: boolean;
}

interface LinkRow {
  id: string;
  address: string;
  respondent_id: string | null;
  progress: string;
  submissionId: string | null;
}

async function findLinks(queries: SqlQueries, person: Person, formId: string) {
  const found: (Pick<LinkRow, 'id' | 'submissionId'> & { isRecipient: boolean })[] = [];
  for await (const candidates of candidateLinks(queries, person, formId)) {
    for (const batch of byWeight(candidates, ({ bytes }) => bytes + ROW_BYTES)) {
      const links = await queries.query<LinkRow>(sql`
        select id, address, respondent_id, progress,
          (select id from submissions where form_id = resume_links.form_id and session_id = resume_links.session_id) as "submissionId"
        from resume_links where id ${among(batch.map(({ id }) => id))}`);
      for (const { id, submissionId, ...link } of links) {
        const tie = tieToLink(person, link);
        if (tie) found.push({ id, submissionId, isRecipient: tie === 'recipient' });
      }
    }
  }
  return found;
}

async function sightingsIn(
  queries: SqlQueries,
  person: Person,
  ids: string[],
): Promise<Map<string, Sighting>> {
  const sightings = new Map<string, Sighting>();
  for await (const rows of allRevisions(queries, ids)) {
    for (const row of rows) {
      const sighting = sightings.get(row.id) ?? {
        createdAt: row.created_at,
        places: new Set(),
        isMentioned: false,
        namesAnother: false,
      };
      addSighting(sighting, person, row);
      sightings.set(row.id, sighting);
    }
  }
  return sightings;
}

/** The responses that are the person's or mention them, and the links that are theirs whatever becomes of those. */
async function searchForm(queries: SqlQueries, person: Person, form: NamedForm) {
  const links = await findLinks(queries, person, form.id);
  const linked = new Set(links.flatMap(({ submissionId }) => submissionId ?? []));
  const seen = new Map<string, FoundResponse>();
  async function lookAt(ids: string[]): Promise<void> {
    for (const [id, sighting] of await sightingsIn(queries, person, ids)) {
      // A link may have been sent to a colleague, to finish a response that stays its author's.
      if (linked.has(id) && (sighting.places.size > 0 || !sighting.namesAnother)) sighting.places.add('link');
      if (sighting.places.size > 0 || sighting.isMentioned || linked.has(id))
        seen.set(id, { id, form, ...sighting });
    }
  }
  await lookAt([...linked]);
  for await (const ids of candidateResponses(queries, person, form.id)) await lookAt(ids);
  // A link that went to someone else follows its response, which may be theirs to keep.
  const own = links.filter(({ isRecipient, submissionId }) => isRecipient || !submissionId);
  return { seen: [...seen.values()], linkIds: own.map(({ id }) => id) };
}

/** Reads every response of the forms that are open to the seeker. It holds no connection between batches. */
export async function findPerson(
  queries: SqlQueries,
  { workspaceId, hiddenFormIds = [] }: Seeker,
  { except = [], ...request }: PersonRequest & { except?: string[] },
): Promise<Found> {
  const person = readPerson(request);
  const all = await queries.query<NamedForm>(
    sql`select id, name from forms where workspace_id = ${workspaceId} order by created_at, id`,
  );
  const open = all.filter(({ id }) => !hiddenFormIds.includes(id));
  const found: Found = {
    person,
    forms: [],
    mentions: [],
    exceptedIds: [],
    formsLeftOut: open.length < all.length,
  };
  const excepted = new Set(except);
  for (const form of open) {
    const { seen, linkIds } = await searchForm(queries, person, form);
    const responses: FoundResponse[] = [];
    for (const response of seen) {
      if (response.places.size === 0) found.mentions.push(response);
      else if (excepted.has(response.id)) found.exceptedIds.push(response.id);
      else responses.push(response);
    }
    for (const ids of inRuns(responses.map(({ id }) => id))) linkIds.push(...(await linksTo(queries, ids)));
    if (responses.length + linkIds.length > 0)
      found.forms.push({ form, responses, linkIds: [...new Set(linkIds)] });
  }
  person.requireOnePerson?.();
  return found;
}

export function countsOf({ forms }: Found): { responseCount: number; linkCount: number } {
  return {
    responseCount: forms.reduce((sum, { responses }) => sum + responses.length, 0),
    linkCount: forms.reduce((sum, { linkIds }) => sum + linkIds.length, 0),
  };
}
