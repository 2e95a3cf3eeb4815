import { z } from 'zod';
import { CallFailed } from '../connections/failures';
import type { Call, ProviderClient } from '../connections/provider-client';
import { recordSchema, URLS, type Values } from './api';
import { answered, errorOf, objections, wordsOf } from './classify';
import { invalidEmail, lacksRequired, type Refused } from './contact-failures';

const REQUIRED = /^MISSING_(CONDITIONAL_)?REQUIRED_PROPERTY$/;

const propertiesSchema = z.object({ properties: z.record(z.string(), z.unknown()) });

export interface ContactChange {
  email: string;
  /** What a contact that exists gets. */
  update: Values;
  /** What a new one gets. */
  create: Values;
  /** Wraps each call that writes, and is told which properties. */
  around: <Result>(names: string[], call: () => Promise<Result>) => Promise<Result>;
}

export interface WrittenContact {
  id: string;
  written: Values;
  refused: Refused;
}

export function without(values: Values, names: Iterable<string>): Values {
  const leftOut = new Set(names);
  return Object.fromEntries(Object.entries(values).filter(([name]) => !leftOut.has(name)));
}

function byEmail(email: string): Call {
  return { url: `${URLS.contacts}/${encodeURIComponent(email)}`, query: { idProperty: 'email' } };
}

/** Those of the properties that have a value in HubSpot. */
export async function filledProperties(
  client: ProviderClient,
  email: string,
  names: string[],
): Promise<string[]> {
  if (names.length === 0) return [];
  const { url, query } = byEmail(email);
  try {
    const call = { url, query: { ...query, properties: names.join(',') }, withheld: 'result' as const };
    const { properties } = await client.read(propertiesSchema, call);
    return names.filter((name) => Object.hasOwn(properties, name) && (properties[name] ?? '') !== '');
  } catch (error) {
    if (answered(error, 404)) return [];
    throw error;
  }
}

/** HubSpot's own upsert does not promise to leave other properties alone when the key is an email address. */
async function upsert(client: ProviderClient, { email, update, create, around }: ContactChange) {
  const write = async (written: Values, call: Call) => {
    const { id } = await around(Object.keys(written), () => client.read(recordSchema, call));
    return { id, written };
  };
  const updateAt = async (place: Call) =>
    // HubSpot refuses an update of nothing.
    Object.keys(update).length === 0
      ? { ...(await client.read(recordSchema, { ...place, withheld: 'result' })), written: {} }
      : write(update, { ...place, method: 'PATCH', json: { properties: update } });
  try {
    return await updateAt(byEmail(email));
  } catch (error) {
    if (!answered(error, 404)) throw error;
  }
  try {
    const json = { properties: { ...create, email }, associations: [] };
    return await write(create, { url: URLS.contacts, json });
  } catch (error) {
    if (!answered(error, 409)) throw error;
    const id = /Existing ID: (\d+)/.exec(errorOf(error.reply).message ?? '')?.[1];
    return updateAt(id ? { url: `${URLS.contacts}/${id}` } : byEmail(email));
  }
}

/** Creates or updates the contact. A property that HubSpot objects to is left out, and the rest sent again. */
export async function writeContact(client: ProviderClient, change: ContactChange): Promise<WrittenContact> {
  for (const refused: Refused = new Map(); ;) {
    const [update, create] = [without(change.update, refused.keys()), without(change.create, refused.keys())];
    try {
      return { ...(await upsert(client, { ...change, update, create })), refused };
    } catch (error) {
      if (!answered(error, 400)) throw error;
      const objected = objections(error.reply);
      if (objected.has('email')) throw new CallFailed(invalidEmail(wordsOf(error.reply)));
      const ours = [...objected].filter(([name]) => Object.hasOwn(create, name));
      for (const [name, code] of ours) refused.set(name, code);
      if (ours.length > 0) continue;
      if (!errorOf(error.reply).errors.some(({ code }) => REQUIRED.test(code ?? ''))) throw error;
      throw new CallFailed({ ...lacksRequired([...objected.keys()], refused), detail: wordsOf(error.reply) });
    }
  }
}
