import { subtle, type webcrypto } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import { among, Batcher, Database, sql, Vault } from '@waybill/database';
import { MINUTE } from '@waybill/domain';
import { log } from '@waybill/settings';

interface KeyRow {
  id: string;
  workspace_id: string;
  sealed_secret: string;
  last_used_at: number | null;
}

export interface VerifyingKey {
  id: string;
  secret: webcrypto.CryptoKey;
  /** When this process last knew its use to be on record. */
  notedAt: number;
}

/** A workspace's identity keys, ready to verify with. */
@Injectable()
export class VerifyingKeys {
  /** By workspace. Unsealing and importing a key costs more than verifying with it. */
  private readonly opened = new Map<string, VerifyingKey[]>();

  // Read for every signed request, so that adding or removing a key takes effect at once in every process.
  private readonly reads = new Batcher<string, VerifyingKey[]>(async (workspaceIds) => {
    const distinct = [...new Set(workspaceIds)];
    const rows = await this.database.intake.query<KeyRow>(sql`
      select id, workspace_id, sealed_secret, last_used_at from identity_keys
      where workspace_id ${among(distinct)} order by id desc`);
    for (const id of distinct) {
      const own = rows.filter((row) => row.workspace_id === id);
      this.opened.set(
        id,
        (await Promise.all(own.map((row) => this.open(row)))).filter((key) => key !== undefined),
      );
    }
    return workspaceIds.map((id) => this.opened.get(id) ?? []);
  });

  constructor(
    private readonly database: Database,
    private readonly vault: Vault,
  ) {}

  /** The newest first. */
  of(workspaceId: string): Promise<VerifyingKey[]> {
    return this.reads.add(workspaceId);
  }

  /** At most one write a minute, whose failure refuses nobody. */
  async noteUse(key: VerifyingKey): Promise<void> {
    const now = Date.now();
    if (now - key.notedAt < MINUTE) return;
    key.notedAt = now;
    await this.database.intake
      .query(sql`update identity_keys set last_used_at = ${now} where id = ${key.id}`)
      .catch((error: unknown) => log.warn({ err: error }, "could not note an identity key's use"));
  }

  /** One that is lost or damaged verifies nothing, and keeps no other from doing so. */
  private async open(row: KeyRow): Promise<VerifyingKey | undefined> {
    const known = this.opened.get(row.workspace_id)?.find(({ id }) => id === row.id);
    if (known) return known;
    const text = this.vault.unsealIfIntact(row.sealed_secret);
    if (typeof text !== 'string') return undefined;
    const bytes = Buffer.from(text);
    const secret = await subtle.importKey('raw', bytes, { name: 'HMAC', hash: 'SHA-256' }, false, ['verify']);
    return { id: row.id, secret, notedAt: row.last_used_at ?? 0 };
  }
}
