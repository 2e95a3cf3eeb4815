import { Injectable } from '@nestjs/common';
import {
  NO_TOKEN,
  Refusal,
  type Choice,
  type ChoicesQuery,
  type Connection,
  type Page,
  type ProviderName,
  type ReconnectRequest,
  type UpdateConnectionRequest,
} from '@waybill/contracts';
import {
  ConnectionEntity,
  Database,
  lockRows,
  newId,
  NOW,
  sql,
  toTimestamp,
  Vault,
  type ConnectionRecord,
  type Queries,
} from '@waybill/database';
import { DestinationKinds } from '../destination-kinds';
import { ClientTokens } from '../oauth2/client-tokens';
import { accountOf, OAUTH2 } from '../oauth2/oauth2-provider';
import type { Credential } from './account';
import { checkSwitch, type Identified } from './account-switch';
import { ConnectionUses } from './connection-uses';
import { displayNames } from './display-names';
import { CallFailed } from './failures';
import type { AnyProvider, Provider } from './provider';
import { ProviderCalls, toRefusal } from './provider-calls';

const MOST_FORMS_NAMED = 3;

export interface SaveOptions {
  /** The connection whose credential is replaced. */
  connectionId?: string;
  name?: string | null;
  switchAccount?: boolean;
}

async function find(queries: Queries, workspaceId: string, id: string): Promise<ConnectionRecord> {
  await queries.query(sql`select 1 from connections where id = ${id} ${lockRows('connections')}`);
  const record = await queries.em.findOne(ConnectionEntity, { id, workspaceId });
  if (!record) throw Refusal.notFound('connection');
  return record;
}

@Injectable()
export class ConnectionsService {
  constructor(
    private readonly database: Database,
    private readonly vault: Vault,
    private readonly kinds: DestinationKinds,
    private readonly calls: ProviderCalls,
    private readonly uses: ConnectionUses,
    private readonly clients: ClientTokens,
  ) {}

  list(workspaceId: string): Promise<Connection[]> {
    return this.present(workspaceId);
  }

  async get(workspaceId: string, id: string): Promise<Connection> {
    const [connection] = await this.present(workspaceId, id);
    if (!connection) throw Refusal.notFound('connection');
    return connection;
  }

  async paste(
    workspaceId: string,
    providerName: ProviderName,
    { token, client }: Pick<ReconnectRequest, 'token' | 'client'>,
    options: SaveOptions,
  ): Promise<Connection> {
    if (providerName === 'oauth2') {
      if (!client) throw Refusal.invalidField('client', 'Give the token URL, client ID and client secret.');
      const credential = await this.clients.prove(client);
      return this.store(workspaceId, OAUTH2, { credential, account: accountOf(credential) }, options);
    }
    if (!token) throw Refusal.invalidField('token', NO_TOKEN);
    const provider = this.kinds.provider(providerName);
    try {
      return await this.save(workspaceId, provider, provider.readPasted(token), options);
    } catch (error) {
      if (!(error instanceof CallFailed)) throw error;
      const { failure } = error;
      throw failure.type === 'reauthorize'
        ? Refusal.invalidField('token', failure.problem.summary)
        : toRefusal(failure);
    }
  }

  /** Stores a credential once the provider has accepted it. Throws `CallFailed` when it does not. */
  async save(
    workspaceId: string,
    provider: Provider,
    given: Credential,
    options: SaveOptions,
  ): Promise<Connection> {
    return this.store(workspaceId, provider, await this.calls.identify(provider, given), options);
  }

  private async store(
    workspaceId: string,
    provider: AnyProvider,
    { credential, account }: Identified,
    { connectionId, name, switchAccount }: SaveOptions,
  ): Promise<Connection> {
    const identity = { provider: provider.name, method: credential.method, accountId: account.id };
    const values = {
      ...identity,
      ...(name && { name }),
      label: account.label,
      facts: account.facts ?? {},
      sealedCredential: this.vault.seal(credential),
      brokenAt: null,
      problem: null,
    };
    const savedId = await this.database.transaction(async (tx) => {
      // Consenting again for an account that is already connected mends that connection.
      const again = credential.method === 'oauth' && account.id && { workspaceId, ...identity };
      const knownId =
        connectionId ?? (again ? (await tx.em.findOne(ConnectionEntity, again))?.id : undefined);
      if (!knownId) {
        const fresh = { id: newId(), workspaceId, generation: 0, createdAt: Date.now() };
        return tx.em.create(ConnectionEntity, { ...fresh, ...values }).id;
      }
      const known = await find(tx, workspaceId, knownId);
      const inUse = (await this.uses.of(tx, [knownId])).length > 0;
      checkSwitch(provider, this.identified(known), { credential, account }, { inUse, switchAccount });
      if (provider.name !== 'oauth2' && Boolean(known.accountId) !== Boolean(account.id))
        await provider.afterIdChange?.(tx, knownId);
      await tx.em.nativeUpdate(ConnectionEntity, { id: knownId }, values);
      await tx.query(sql`update connections
        set generation = generation + 1, renewing_until = null, reconnected_at = ${NOW} where id = ${knownId}`);
      return knownId;
    });
    await this.uses.liftHolds(savedId);
    return this.get(workspaceId, savedId);
  }

  async update(workspaceId: string, id: string, { name }: UpdateConnectionRequest): Promise<Connection> {
    if (name !== undefined)
      await this.database.em.nativeUpdate(ConnectionEntity, { id, workspaceId }, { name });
    return this.get(workspaceId, id);
  }

  remove(workspaceId: string, id: string): Promise<void> {
    return this.database.transaction(async (tx) => {
      const record = await find(tx, workspaceId, id);
      const forms = [...new Set((await this.uses.of(tx, [id])).map(({ formName }) => `"${formName}"`))];
      if (forms.length > 0) {
        const others = forms.splice(MOST_FORMS_NAMED).length;
        const named = new Intl.ListFormat('en-GB').format(others ? [...forms, `${others} more`] : forms);
        throw new Refusal(
          409,
          `${record.name ?? record.label} is in use by ${named}. First remove those destinations, or give them another connection.`,
        );
      }
      tx.em.remove(record);
    });
  }

  async choices(workspaceId: string, id: string, list: string, query: ChoicesQuery): Promise<Page<Choice>> {
    const { provider: name } = await find(this.database, workspaceId, id);
    if (name === 'oauth2') throw Refusal.notFound('list');
    const provider = this.kinds.provider(name);
    const load = Object.hasOwn(provider.choices, list) && provider.choices[list];
    if (!load) throw Refusal.notFound('list');
    return this.calls.ask(provider, id, (client) => load(client, query));
  }

  private identified({ sealedCredential, accountId, label }: ConnectionRecord): Identified {
    return {
      credential: this.vault.unseal(sealedCredential) as Credential,
      account: { id: accountId, label },
    };
  }

  private async present(workspaceId: string, onlyId?: string): Promise<Connection[]> {
    const all = await this.database.em.find(ConnectionEntity, { workspaceId }, { orderBy: { id: 'asc' } });
    const names = displayNames(all);
    const records = all.filter(({ id }) => !onlyId || id === onlyId);
    const uses = await this.uses.of(
      this.database,
      records.map(({ id }) => id),
    );
    return records.map(({ id, provider, method, label, name, facts, brokenAt, problem, createdAt }) => ({
      id,
      provider,
      method,
      label,
      name: name ?? null,
      displayName: names.get(id) ?? label,
      facts,
      brokenAt: toTimestamp(brokenAt ?? null),
      error: problem?.summary ?? null,
      usedBy: uses.flatMap(({ connectionId, ...use }) => (connectionId === id ? use : [])),
      createdAt: toTimestamp(createdAt),
    }));
  }
}
