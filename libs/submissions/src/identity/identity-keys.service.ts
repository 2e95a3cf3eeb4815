import { randomBytes } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import { record, type Actor } from '@waybill/audit';
import {
  MOST_IDENTITY_KEYS,
  Refusal,
  type CreatedIdentityKey,
  type CreateIdentityKeyRequest,
  type IdentityKey,
  type RemoveIdentityKeyQuery,
} from '@waybill/contracts';
import {
  Database,
  FormEntity,
  IdentityKeyEntity,
  lockName,
  newId,
  toTimestamp,
  Vault,
  type IdentityKeyRecord,
  type Queries,
} from '@waybill/database';
import type { Reach } from '@waybill/forms';

/** Lets people and secret scanners tell what a stray key is for. */
const PREFIX = 'wbid_';
const MOST_FORMS_NAMED = 3;

function toIdentityKey({ id, name, lastFour, createdAt, lastUsedAt }: IdentityKeyRecord): IdentityKey {
  return {
    id,
    name: name ?? null,
    lastFour,
    createdAt: toTimestamp(createdAt),
    lastUsedAt: toTimestamp(lastUsedAt ?? null),
  };
}

/** Changes to a workspace's keys take turns, so that the limit and the last key's guard hold. */
async function lockKeys(tx: Queries, workspaceId: string): Promise<IdentityKeyRecord[]> {
  await tx.query(lockName(`identity keys ${workspaceId}`));
  return tx.em.find(IdentityKeyEntity, { workspaceId });
}

/** A key signs for every form. Its holder could answer a hidden one as anybody, and learn who has answered it. */
async function requireNoHiddenFormTrustsKeys(tx: Queries, { hiddenFormIds = [] }: Reach): Promise<void> {
  if (hiddenFormIds.length === 0) return;
  const trusting = { id: [...hiddenFormIds], $or: [{ requireIdentity: true }, { onePerRespondent: true }] };
  if ((await tx.em.count(FormEntity, trusting)) > 0)
    throw new Refusal(
      409,
      'A restricted form that you cannot open relies on the identity keys. Ask an owner to change them.',
    );
}

async function requireNoFormNeedsKeys(tx: Queries, workspaceId: string): Promise<void> {
  const [forms, count] = await tx.em.findAndCount(
    FormEntity,
    { workspaceId, requireIdentity: true },
    { fields: ['name'], orderBy: { id: 'asc' }, limit: MOST_FORMS_NAMED },
  );
  if (count === 0) return;
  const more = count > forms.length ? ` and ${count - forms.length} more` : '';
  const names = forms.map(({ name }) => `“${name}”`).join(', ');
  throw new Refusal(
    409,
    `This is the last key, and without one ${names}${more} would refuse every submission. Add another key first.`,
  );
}

/** The keys with which a workspace's backend signs identities. */
@Injectable()
export class IdentityKeysService {
  constructor(
    private readonly database: Database,
    private readonly vault: Vault,
  ) {}

  async list(workspaceId: string): Promise<IdentityKey[]> {
    const keys = await this.database.em.find(IdentityKeyEntity, { workspaceId }, { orderBy: { id: 'asc' } });
    return keys.map((key) => ({ ...toIdentityKey(key), ...(this.isDamaged(key) && { damaged: true }) }));
  }

  create(actor: Actor & Reach, request: CreateIdentityKeyRequest): Promise<CreatedIdentityKey> {
    const { workspaceId } = actor;
    const { name = null, secret = PREFIX + randomBytes(32).toString('base64url') } = request;
    return this.database.transaction(async (tx) => {
      const keys = await lockKeys(tx, workspaceId);
      await requireNoHiddenFormTrustsKeys(tx, actor);
      // Removing one of two copies would leave the key valid.
      if (keys.some(({ sealedSecret }) => this.vault.unsealIfIntact(sealedSecret) === secret))
        throw Refusal.invalidField('secret', 'The workspace has this key already.');
      const mended = keys.find((key) => key.lastFour === secret.slice(-4) && this.isDamaged(key));
      if (mended) await tx.em.nativeDelete(IdentityKeyEntity, { id: mended.id });
      else if (keys.length >= MOST_IDENTITY_KEYS)
        throw new Refusal(409, `A workspace can have ${MOST_IDENTITY_KEYS} identity keys. Remove one first.`);
      const key = {
        id: newId(),
        workspaceId,
        name: name ?? mended?.name ?? null,
        sealedSecret: this.vault.seal(secret),
        lastFour: secret.slice(-4),
        createdAt: Date.now(),
        lastUsedAt: null,
      };
      await tx.em.insert(IdentityKeyEntity, key);
      await record(tx, actor, 'identity_key.created', {
        target: { id: key.id, name: key.name },
        details: { suppliedSecret: request.secret !== undefined },
      });
      return { ...toIdentityKey(key), secret };
    });
  }

  remove(actor: Actor & Reach, id: string, { force }: RemoveIdentityKeyQuery): Promise<void> {
    const { workspaceId } = actor;
    return this.database.transaction(async (tx) => {
      const keys = await lockKeys(tx, workspaceId);
      const key = keys.find((each) => each.id === id);
      if (!key) throw Refusal.notFound('identity key');
      await requireNoHiddenFormTrustsKeys(tx, actor);
      if (keys.length === 1 && !force) await requireNoFormNeedsKeys(tx, workspaceId);
      await tx.em.nativeDelete(IdentityKeyEntity, { id });
      await record(tx, actor, 'identity_key.removed', {
        target: { id, name: key.name },
        details: { keysLeft: keys.length - 1 },
      });
    });
  }

  private isDamaged({ sealedSecret }: IdentityKeyRecord): boolean {
    return this.vault.unsealIfIntact(sealedSecret) === undefined;
  }
}
