import { Injectable } from '@nestjs/common';
import { Database, fromJson, inBatches, sql, Vault, type Json } from '@waybill/database';
import { DAY, HOUR, type Problem } from '@waybill/domain';

const AN_HOUR = 5;
const A_DAY = 10;

export const OVER_QUOTA: Problem = {
  code: 'confirmation_limit',
  summary: `This address has had its limit of confirmations: ${AN_HOUR} an hour, ${A_DAY} a day.`,
  advice: 'The limit keeps a public form from being used to flood a mailbox.',
};

/** When each delivery first drew on the quota, by its key. */
type Uses = Record<string, number>;

/** One spelling for the addresses that reach the same person: without a +tag, and without Gmail's dots. */
function mailboxOf(address: string): string {
  const [name = '', domain = ''] = address
    .toLowerCase()
    .replace(/\+[^@]*/, '')
    .split('@');
  return /^(gmail|googlemail)\.com$/.test(domain)
    ? `${name.replaceAll('.', '')}@gmail.com`
    : `${name}@${domain}`;
}

/** Limits the confirmations that one mailbox gets, across all forms and workers. */
@Injectable()
export class ConfirmationQuota {
  constructor(
    private readonly database: Database,
    private readonly vault: Vault,
  ) {}

  /** Whether the delivery may go. However often it is attempted, it counts once. */
  take(address: string, key: string, now: number): Promise<boolean> {
    const mailbox = this.vault.fingerprint(`mailbox ${mailboxOf(address)}`);
    return this.database.transaction(async (tx) => {
      // The upsert also locks the row against other workers.
      const [row] = await tx.query<{ uses: Json<Uses> }>(sql`
        insert into confirmation_quotas (mailbox, uses, used_at) values (${mailbox}, '{}', ${now})
        on conflict (mailbox) do update set used_at = excluded.used_at returning uses`);
      const today = Object.entries(row ? fromJson(row.uses) : {}).filter(([, at]) => now - at < DAY);
      if (today.some(([earlier]) => earlier === key)) return true;
      if (today.length >= A_DAY || today.filter(([, at]) => now - at < HOUR).length >= AN_HOUR) return false;
      const uses = JSON.stringify(Object.fromEntries([...today, [key, now]]));
      await tx.query(sql`update confirmation_quotas set uses = ${uses} where mailbox = ${mailbox}`);
      return true;
    });
  }

  purge(now: number): Promise<void> {
    const unused = sql`used_at < ${now - DAY}`;
    return inBatches(async (size) => {
      const purged = await this.database.query(sql`delete from confirmation_quotas
        where mailbox in (select mailbox from confirmation_quotas where ${unused} limit ${size}) and ${unused} returning 1`);
      return purged.length;
    });
  }
}
