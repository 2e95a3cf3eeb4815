import { setTimeout as sleep } from 'node:timers/promises';
import { Injectable } from '@nestjs/common';
import { ConnectionEntity, Database, isUnavailable, NOW, sql, toJson, Vault } from '@waybill/database';
import { MINUTE, SECOND, type Problem } from '@waybill/domain';
import { log } from '@waybill/settings';
import type { Account, Credential } from './account';
import { CallFailed, unusableCredential, type Failure } from './failures';
import type { AnyProvider } from './provider';
import { CALL_TIMEOUT_MS } from './provider-http';
import { TokenEndpoint } from './token-endpoint';

const LEASE_MS = CALL_TIMEOUT_MS + 5 * SECOND;
const POLL_MS = 100;

/** A connection's credential as it was read. */
export interface StoredCredential {
  connectionId: string;
  generation: number;
  credential: Credential;
  account: Required<Account>;
  /** Why the credential is unusable. */
  problem: Problem | null;
}

/** Stored credentials: reading them, renewing each once across all workers, and marking the dead. */
@Injectable()
export class Credentials {
  private readonly renewing = new Map<string, Promise<StoredCredential>>();

  constructor(
    private readonly database: Database,
    private readonly vault: Vault,
    private readonly tokens: TokenEndpoint,
  ) {}

  async read(provider: AnyProvider, id: string | null): Promise<StoredCredential> {
    const record = id && (await this.database.em.findOne(ConnectionEntity, { id, provider: provider.name }));
    if (!record)
      throw new CallFailed(unusableCredential(provider, 'no_connection', 'The connection is gone.'));
    return {
      connectionId: record.id,
      generation: record.generation,
      credential: this.vault.unseal(record.sealedCredential) as Credential,
      account: { id: record.accountId, label: record.label, facts: record.facts },
      problem: record.problem ?? null,
    };
  }

  /** The stored credential, or a renewed one if it is about to expire. */
  async fresh(provider: AnyProvider, stored: StoredCredential): Promise<StoredCredential> {
    const { renewal, renewAt = Infinity, expiresAt = Infinity } = stored.credential;
    if (!renewal || Date.now() < renewAt) return stored;
    try {
      return await this.after(provider, stored);
    } catch (error) {
      // While the old token lasts, trouble at the token endpoint need delay nothing.
      if (!(error instanceof CallFailed) || Date.now() >= expiresAt) throw error;
      return stored;
    }
  }

  /** The credential after `stale`: one that someone else has stored since, or else a renewed one. */
  after(provider: AnyProvider, stale: StoredCredential): Promise<StoredCredential> {
    const key = `${stale.connectionId} ${stale.generation}`;
    const pending =
      this.renewing.get(key) ?? this.awaitTurn(provider, stale).finally(() => this.renewing.delete(key));
    this.renewing.set(key, pending);
    return pending;
  }

  /** Marks the connection and returns the failure to report. A credential since replaced is merely retried. */
  async markBroken({ connectionId, generation }: StoredCredential, failure: Failure): Promise<Failure> {
    const marked = await this.database.query(sql`
      update connections set broken_at = coalesce(broken_at, ${NOW}), problem = ${toJson(failure.problem)}
      where id = ${connectionId} and generation = ${generation} returning id`);
    if (marked.length === 0) return { ...failure, type: 'retry' };
    log.warn({ connectionId, cause: failure.problem.code }, 'connection needs reconnecting');
    return failure;
  }

  /**
   * The lock is a lease in the row, so no database connection is held while the provider answers.
   * One that ends too far ahead was taken before the clock went back.
   */
  private async awaitTurn(provider: AnyProvider, stale: StoredCredential): Promise<StoredCredential> {
    for (;;) {
      const stored = await this.read(provider, stale.connectionId);
      if (stored.generation !== stale.generation || stored.problem || !stored.credential.renewal)
        return stored;
      const [lease] = await this.database.query<{ until: number }>(sql`
        update connections set renewing_until = ${NOW} + ${LEASE_MS}
        where id = ${stored.connectionId} and generation = ${stored.generation} and broken_at is null
          and (renewing_until is null or renewing_until not between ${NOW} and ${NOW} + ${2 * LEASE_MS})
        returning renewing_until as until`);
      await (lease ? this.renew(provider, stored, lease.until) : sleep(POLL_MS));
    }
  }

  private async renew(provider: AnyProvider, stored: StoredCredential, leaseUntil: number): Promise<void> {
    try {
      await this.store(stored, await this.tokens.renew(provider, stored.credential));
    } catch (error) {
      if (!(error instanceof CallFailed) || error.failure.type !== 'reauthorize') throw error;
      await this.markBroken(stored, error.failure);
    } finally {
      await this.database.query(sql`update connections set renewing_until = null
        where id = ${stored.connectionId} and renewing_until = ${leaseUntil}`);
    }
  }

  /** The old refresh token may be spent, so the new one is worth waiting out a database outage for. */
  private async store({ connectionId, generation }: StoredCredential, credential: Credential): Promise<void> {
    const giveUpAt = Date.now() + 5 * MINUTE;
    for (;;) {
      try {
        await this.database.query(sql`
          update connections set sealed_credential = ${this.vault.seal(credential)},
            generation = generation + 1, broken_at = null, problem = null
          where id = ${connectionId} and generation = ${generation}`);
        return;
      } catch (error) {
        if (!isUnavailable(error) || Date.now() > giveUpAt) throw error;
        await sleep(SECOND, undefined, { ref: false });
      }
    }
  }
}
