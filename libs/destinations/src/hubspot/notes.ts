import { z } from 'zod';
import type { ProviderClient } from '../connections/provider-client';
import { recordSchema, URLS } from './api';
import { answered } from './classify';
import { markOf } from './note-body';

const NOTE_TO_CONTACT = { associationCategory: 'HUBSPOT_DEFINED', associationTypeId: 202 };
const NOTES_IN_BATCH = 100;

/** A contact without notes comes as a 207 whose one error says so. Any other error must not read as "none". */
const associationsSchema = z.object({
  results: z.array(
    z.object({
      to: z.array(z.object({ toObjectId: z.coerce.string() })),
      paging: z.object({ next: z.object({ after: z.string() }).nullish() }).nullish(),
    }),
  ),
  errors: z.array(z.object({ category: z.literal('OBJECT_NOT_FOUND') })).nullish(),
});
const notesSchema = z.object({
  results: z.array(
    z.object({ id: z.string(), properties: z.object({ hs_note_body: z.string().nullish() }) }),
  ),
});

export async function createNote(
  client: ProviderClient,
  contactId: string,
  html: string,
  at: number,
): Promise<string> {
  const json = {
    properties: { hs_timestamp: new Date(at).toISOString(), hs_note_body: html },
    associations: [{ to: { id: contactId }, types: [NOTE_TO_CONTACT] }],
  };
  return (await client.read(recordSchema, { url: URLS.notes, json })).id;
}

/** False when somebody has deleted the note. */
export async function rewriteNote(client: ProviderClient, id: string, html: string): Promise<boolean> {
  try {
    const json = { properties: { hs_note_body: html } };
    await client.read(recordSchema, { method: 'PATCH', url: `${URLS.notes}/${id}`, json });
    return true;
  } catch (error) {
    if (answered(error, 404)) return false;
    throw error;
  }
}

async function noteIdsOf(client: ProviderClient, contactId: string): Promise<string[]> {
  const ids = [];
  let after: string | undefined;
  do {
    const json = { inputs: [{ id: contactId, after }] };
    const [page] = (await client.read(associationsSchema, { url: URLS.notesOfContacts, json })).results;
    ids.push(...(page?.to.map(({ toObjectId }) => toObjectId) ?? []));
    after = page?.paging?.next?.after;
  } while (after);
  return ids;
}

/** The contact's note with one of these keys. Read through associations, since HubSpot's search lags behind writes. */
export async function findNote(
  client: ProviderClient,
  contactId: string,
  keys: string[],
): Promise<string | undefined> {
  const newestFirst = (await noteIdsOf(client, contactId)).sort((a, b) => Number(b) - Number(a));
  for (let start = 0; start < newestFirst.length; start += NOTES_IN_BATCH) {
    const inputs = newestFirst.slice(start, start + NOTES_IN_BATCH).map((id) => ({ id }));
    const { results } = await client.read(notesSchema, {
      url: `${URLS.notes}/batch/read`,
      json: { inputs, properties: ['hs_note_body'], propertiesWithHistory: [] },
      withheld: true,
    });
    const found = results.find(({ properties }) =>
      keys.some((key) => properties.hs_note_body?.includes(markOf(key))),
    );
    if (found) return found.id;
  }
  return undefined;
}
