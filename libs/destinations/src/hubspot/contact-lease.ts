import { greatest, NOW, sql, type Database, type Sql } from '@waybill/database';
import { SECOND } from '@waybill/domain';
import { CallFailed, CUT_OFF } from '../connections/failures';
import { CALL_TIMEOUT_MS } from '../connections/provider-http';
import { isNewer, stamped, storedStamps, type Stamp, type Stamps } from './stamps';

/** How long a write that timed out is given to land. */
export const LATE_WRITE_MS = 5 * SECOND;
export const LONGEST_WRITE_MS = CALL_TIMEOUT_MS + LATE_WRITE_MS;

export interface LeaseRecord {
  contactId: string;
  token: string;
  /** On the database's clock. */
  at: number;
  stamps: Stamps;
}

/** One attempt's sole right to write to a contact. It ends with the attempt, or with its delivery's claim. */
export class ContactLease {
  readonly contactId: string;
  readonly takenAt: number;
  private readonly ours: Sql;
  private stamps: Stamps;

  constructor(
    private readonly database: Database,
    private readonly signal: AbortSignal,
    { contactId, token, at, stamps }: LeaseRecord,
  ) {
    this.contactId = contactId;
    this.takenAt = at;
    this.ours = sql`id = ${contactId} and lease_token = ${token}`;
    // One from the future was made before the clock went back, and would shut out every response until then.
    this.stamps = new Map([...stamps].filter(([, [stampedAt]]) => stampedAt <= at));
  }

  /** Those of the properties that something newer has written, or may have. */
  writtenSince(stamp: Stamp, names: string[]): string[] {
    return names.filter((name) => isNewer(this.stamps.get(name) ?? stamp, stamp));
  }

  /**
   * Makes one call that writes these properties. It is recorded first, so that after a crash the contact stays closed
   * while the call may land, and nothing older replaces what it may have written.
   */
  async write<Result>(names: string[], stamp: Stamp, call: () => Promise<Result>): Promise<Result> {
    const before = this.stamps;
    this.stamps = stamped(before, names, stamp);
    if ((await this.record(sql`${NOW} + ${LONGEST_WRITE_MS}`)).length === 0) throw new CallFailed(CUT_OFF);
    let writingUntil = sql`null`;
    try {
      return await call();
    } catch (error) {
      const failure = error instanceof CallFailed ? error.failure : undefined;
      if (failure && !failure.mayHaveLanded) this.stamps = before;
      else if (failure?.timedOut || this.signal.aborted)
        writingUntil = greatest(sql`writing_until`, sql`${NOW} + ${LATE_WRITE_MS}`);
      throw error;
    } finally {
      // If the database is away, the first record stands, which errs on the safe side.
      await this.record(writingUntil).catch(() => undefined);
    }
  }

  /** A contact is kept only for as long as it has a response. A test has none. */
  async release(): Promise<void> {
    await this.database.query(sql`
      delete from hubspot_contacts where ${this.ours} and writing_until is null
        and not exists (select 1 from hubspot_contact_responses where contact_id = ${this.contactId})`);
    await this.database.query(
      sql`update hubspot_contacts set lease_token = null, leased_by = null where ${this.ours}`,
    );
  }

  /** Changes no row once the lease has passed to another attempt. */
  private record(writingUntil: Sql): Promise<unknown[]> {
    return this.database.query(sql`
      update hubspot_contacts set stamps = ${storedStamps(this.stamps)}, writing_until = ${writingUntil}
      where ${this.ours} returning id`);
  }
}
