import { IANAZone } from 'luxon';
import { z } from 'zod';
import type { Account } from '../connections/account';
import type { Call, ProviderClient } from '../connections/provider-client';
import type { ProviderReply } from '../connections/provider-messages';
import { URLS } from './api';
import { writableProperties } from './properties';

const detailsSchema = z.object({ portalId: z.number(), timeZone: z.string().optional() });
const keyInfoSchema = z.object({ hubId: z.number() }).transform(({ hubId }) => ({ portalId: hubId }));
type Details = z.output<typeof detailsSchema>;

/** Undefined where the credential may not make that call. */
async function ask(
  client: ProviderClient,
  schema: z.ZodType<Details>,
  call: Call,
): Promise<Details | undefined> {
  const accept = ({ status }: ProviderReply) => [400, 401, 403, 404].includes(status);
  return schema.safeParse((await client.call({ ...call, accept })).json).data;
}

/** The account's details need the `oauth` scope, which a key may lack. Contacts can be written without them. */
async function detailsOf(client: ProviderClient): Promise<Details | undefined> {
  return (
    (await ask(client, detailsSchema, { url: URLS.account })) ??
    (await ask(client, detailsSchema, { url: URLS.ownAccount })) ??
    (await ask(client, keyInfoSchema, { url: URLS.keyInfo, json: { tokenKey: client.credential.token } }))
  );
}

export async function identify(client: ProviderClient): Promise<Account> {
  // A key does not tell its scopes. No contact has the ID 0, so these change nothing, but each needs its scope.
  const nobody = {
    url: `${URLS.contacts}/0`,
    accept: ({ status }: ProviderReply) => status === 400 || status === 404,
  };
  await client.call(nobody);
  await client.call({ ...nobody, method: 'PATCH', json: { properties: {} } });
  const details = await detailsOf(client);
  if (!details) {
    // Nothing so far has shown that this is HubSpot at all.
    await writableProperties(client);
    return { id: '', label: 'HubSpot account', facts: { timeZone: 'UTC' } };
  }
  const { portalId, timeZone = 'UTC' } = details;
  return {
    id: String(portalId),
    label: `HubSpot account ${portalId}`,
    facts: { timeZone: IANAZone.isValidZone(timeZone) ? timeZone : 'UTC' },
  };
}
