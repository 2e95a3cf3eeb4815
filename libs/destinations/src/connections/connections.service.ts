import { Injectable } from '@nestjs/common';
import { changesBetween, record, type Actor, type Subject } from '@waybill/audit';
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
import { seenBy, type Reach } from '@waybill/forms';
import { DestinationKinds } from '../destination-kinds';
import { ClientTokens } from '../oauth2/client-tokens';
import { accountOf, OAUTH2 } from '../oauth2/oauth2-provider';
import { blankCredential } from '../restoring/lost-connections';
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
  const found = await queries.em.findOne(ConnectionEntity, { id, workspaceId });
  if (!found) throw Refusal.notFound('connection');
  return found;
}

type Described = Pick<ConnectionRecord, 'id' | 'name' | 'label' | 'provider' | 'method'>;

function subjectOf({ id, name, label, provider, method }: Described): Required<Omit<Subject, 'formId'>> {
  return { target: { id, name: name ?? label }, details: { provider, method, account: label } };
}

function inUseBy(connection: string, formNames: string[]): Refusal {
  if (formNames.length === 0)
    return new Refusal(
      409,
      `${connection} is in use by a restricted form that you cannot open, so it cannot be removed. Ask an owner.`,
    );
  const forms = [...new Set(formNames)].map((name) => `"${name}"`);
  const others = forms.splice(MOST_FORMS_NAMED).length;
  const named = new Intl.ListFormat('en-GB').format(others ? [...forms, `${others} more`] : forms);
  return new Refusal(
    409,
    `${connection} is in use by ${named}. First remove those destinations, or give them another connection.`,
  );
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

  list(reach: Reach): Promise<Connection[]> {
    return this.present(reach);
  }

  async get(reach: Reach, id: string): Promise<Connection> {
    const [connection] = await this.present(reach, id);
    if (!connection) throw Refusal.notFound('connection');
    return connection;
  }

  async paste(
    actor: Actor & Reach,
    providerName: ProviderName,
    { token, client }: Pick<ReconnectRequest, 'token' | 'client'>,
    options: SaveOptions,
  ): Promise<Connection> {
    if (providerName === 'oauth2') {
      if (!client) throw Refusal.invalidField('client', 'Give the token URL, client ID and client secret.');
      const credential = await this.clients.prove(client);
      return this.store(actor, OAUTH2, { credential, account: accountOf(credential) }, options);
    }
    if (!token) throw Refusal.invalidField('token', NO_TOKEN);
    const provider = this.kinds.provider(providerName);
    try {
      return await this.save(actor, provider, provider.readPasted(token), options);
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
    actor: Actor & Reach,
    provider: Provider,
    given: Credential,
    options: SaveOptions,
  ): Promise<Connection> {
    return this.store(actor, provider, await this.calls.identify(provider, given), options);
  }

  private async store(
    actor: Actor & Reach,
    provider: AnyProvider,
    { credential, account }: Identified,
    { connectionId, name, switchAccount }: SaveOptions,
  ): Promise<Connection> {
    const { workspaceId } = actor;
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
        await record(tx, actor, 'connection.created', subjectOf({ name, ...fresh, ...values }));
        return tx.em.create(ConnectionEntity, { ...fresh, ...values }).id;
      }
      const known = await find(tx, workspaceId, knownId);
      const { inUse, inHiddenUse } = await this.usesOf(tx, actor, knownId);
      checkSwitch(
        provider,
        this.identified(known),
        { credential, account },
        { inUse, inHiddenUse, switchAccount },
      );
      const { target, details } = subjectOf({ id: knownId, name: known.name, ...values });
      const changes = changesBetween(
        { method: known.method, name: known.name, account: known.label, origins: known.facts.origins },
        { method: values.method, name: values.name, account: account.label, origins: values.facts.origins },
        ['account', 'method', 'name', 'origins'],
      );
      const otherAccount = known.accountId !== account.id || undefined;
      await record(tx, actor, 'connection.reconnected', {
        target,
        details: { ...details, ...changes, otherAccount },
      });
      if (provider.name !== 'oauth2' && Boolean(known.accountId) !== Boolean(account.id))
        await provider.afterIdChange?.(tx, knownId);
      await tx.em.nativeUpdate(ConnectionEntity, { id: knownId }, values);
      await tx.query(sql`update connections
        set generation = generation + 1, renewing_until = null, reconnected_at = ${NOW} where id = ${knownId}`);
      return knownId;
    });
    await this.uses.liftHolds(savedId);
    return this.get(actor, savedId);
  }

  async update(actor: Actor & Reach, id: string, { name }: UpdateConnectionRequest): Promise<Connection> {
    await this.database.transaction(async (tx) => {
      const known = await find(tx, actor.workspaceId, id);
      const details = changesBetween(known, { name }, ['name']);
      if (!details.name) return;
      await tx.em.nativeUpdate(ConnectionEntity, { id }, { name });
      await record(tx, actor, 'connection.changed', { target: { id, name: name ?? known.label }, details });
    });
    return this.get(actor, id);
  }

  remove(actor: Actor & Reach, id: string): Promise<void> {
    return this.database.transaction(async (tx) => {
      const known = await find(tx, actor.workspaceId, id);
      const { inUse, seen } = await this.usesOf(tx, actor, id);
      if (inUse)
        throw inUseBy(
          known.name ?? known.label,
          seen.map(({ formName }) => formName),
        );
      await record(tx, actor, 'connection.removed', subjectOf(known));
      tx.em.remove(known);
    });
  }

  async choices(reach: Reach, id: string, list: string, query: ChoicesQuery): Promise<Page<Choice>> {
    const { provider: name } = await find(this.database, reach.workspaceId, id);
    if (name === 'oauth2') throw Refusal.notFound('list');
    const provider = this.kinds.provider(name);
    const load = Object.hasOwn(provider.choices, list) && provider.choices[list];
    if (!load) throw Refusal.notFound('list');
    const { inHiddenUse } = await this.usesOf(this.database, reach, id);
    return this.calls.ask(provider, id, (client) => load(client, { ...query, withoutAnswers: inHiddenUse }));
  }

  private async usesOf(queries: Queries, reach: Reach, id: string) {
    const all = await this.uses.of(queries, [id]);
    const sees = seenBy(reach);
    const seen = all.filter(({ formId }) => sees(formId));
    return { seen, inUse: all.length > 0, inHiddenUse: seen.length < all.length };
  }

  private identified(record: ConnectionRecord): Identified {
    const { sealedCredential, accountId, label, facts } = record;
    return {
      credential:
        (this.vault.unsealIfIntact(sealedCredential) as Credential | undefined) ?? blankCredential(record),
      account: { id: accountId, label, facts },
    };
  }

  private async present(reach: Reach, onlyId?: string): Promise<Connection[]> {
    const { workspaceId } = reach;
    const all = await this.database.em.find(ConnectionEntity, { workspaceId }, { orderBy: { id: 'asc' } });
    const names = displayNames(all);
    const records = all.filter(({ id }) => !onlyId || id === onlyId);
    const uses = await this.uses.of(
      this.database,
      records.map(({ id }) => id),
    );
    const sees = seenBy(reach);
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
      usedBy: uses.flatMap(({ connectionId, ...use }) =>
        connectionId === id && sees(use.formId) ? use : [],
      ),
      createdAt: toTimestamp(createdAt),
    }));
  }
}
