import { createHmac } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import {
  Database,
  fromJson,
  greatest,
  lockRows,
  newId,
  NOW,
  sql,
  toJson,
  Vault,
  type Json,
} from '@waybill/database';
import { MINUTE } from '@waybill/domain';
import { DeliveryRecords } from '../delivery-records';
import type { Payload, SendContext } from '../kind';
import type { Busy } from '../outcome';
import { contactId } from './contact-id';
import { ContactLease, LONGEST_WRITE_MS } from './contact-lease';
import type { Meeting } from './contact-values';
import { EarlierWrites } from './earlier-writes';
import { readStamps } from './stamps';

/** A contact's meeting is chosen among those of its newest responses. */
const MOST_MEETINGS = 100;
const FIRST_TURN_MS = 200;
const BETWEEN_TURNS_MS = 50;
const LAST_TURN_MS = MINUTE;

export interface ContactWrite {
  accountId: string;
  email: string;
  payload: Payload;
  context: SendContext;
}

/** What is known of each HubSpot contact across responses, destinations and workers. It holds no answers. */
@Injectable()
export class ContactLedger {
  constructor(
    private readonly database: Database,
    private readonly vault: Vault,
    private readonly earlier: EarlierWrites,
    private readonly records: DeliveryRecords,
  ) {}

  /** Does the work while no other attempt writes to the contact, or else says at once that it is busy. */
  async alone<Result>(
    write: ContactWrite,
    work: (lease: ContactLease) => Promise<Result>,
  ): Promise<Result | Busy> {
    const { accountId, email, payload, context } = write;
    await this.earlier.takeIn(context.signal);
    const id = contactId(this.vault, { accountId, connectionId: context.connectionId }, email);
    const lease = await this.take(id, context);
    if (!lease) return { type: 'busy', waitMs: await this.nextTurn(id) };
    try {
      await this.database.query(sql`
        insert into hubspot_contact_responses (submission_id, destination_id, contact_id)
        select id, ${context.destinationId}, ${id} from submissions where id = ${payload.submission.id}
        ${lockRows('submissions')} on conflict do nothing`);
      return await work(lease);
    } finally {
      // If the database is away, the lease ends with the delivery's claim.
      await lease.release().catch(() => undefined);
    }
  }

  /** Adds this response's booking to the contact's, and gives them all as they stand now. */
  async meetings(
    { contactId: id }: ContactLease,
    { payload, context: { destinationId } }: Pick<ContactWrite, 'payload' | 'context'>,
    properties: string[],
  ): Promise<Meeting[]> {
    type Row = { submission_id: string; destination_id: string; booking_properties: Json<string[]> };
    const own = await this.database.query<Row>(sql`
      update hubspot_contact_responses set booking_properties = ${toJson(properties)}
      where submission_id = ${payload.submission.id} and destination_id = ${destinationId} and contact_id = ${id}
      returning submission_id, destination_id, booking_properties`);
    const others = await this.database.query<Row>(sql`
      select submission_id, destination_id, booking_properties from hubspot_contact_responses
      where contact_id = ${id} and booking_properties is not null and submission_id <> ${payload.submission.id}
      order by submission_id desc limit ${MOST_MEETINGS}`);
    const rows = [...own, ...others];
    const bookings = await this.records.currentBookings(rows.map((row) => row.submission_id));
    return rows.flatMap((row) => {
      const booking = bookings.get(row.submission_id);
      // This destination's earlier bookings follow its mapping, which may have been repaired since.
      const sentTo = row.destination_id === destinationId ? properties : fromJson(row.booking_properties);
      return booking ? { booking, properties: sentTo } : [];
    });
  }

  /** Tells values apart in a delivery's progress. It is keyed, since a plain hash of a short answer can be guessed. */
  digester({ key }: Payload): (sent: unknown) => string {
    const secret = this.vault.fingerprint(JSON.stringify(['hubspot progress', key]));
    return (sent) =>
      createHmac('sha256', secret).update(JSON.stringify(sent)).digest('base64url').slice(0, 16);
  }

  /** Waiting deliveries come back one by one and in order, so that a long line for one contact costs little. */
  private async nextTurn(id: string): Promise<number> {
    const next = greatest(
      sql`${NOW} + ${FIRST_TURN_MS}`,
      sql`coalesce(last_turn_at, 0) + ${BETWEEN_TURNS_MS}`,
    );
    const last = sql`${NOW} + ${LAST_TURN_MS}`;
    const [turn] = await this.database.query<{ wait: number }>(sql`
      update hubspot_contacts set last_turn_at = case when ${next} < ${last} then ${next} else ${last} end
      where id = ${id} returning last_turn_at - ${NOW} as wait`);
    return turn?.wait ?? FIRST_TURN_MS;
  }

  /** A write that ends too far ahead was begun before the clock went back. */
  private async take(id: string, { deliveryId, signal }: SendContext): Promise<ContactLease | undefined> {
    const token = newId();
    const [taken] = await this.database.query<{ stamps: string; at: number }>(sql`
      insert into hubspot_contacts as kept (id, stamps, lease_token, leased_by) values (${id}, '[]', ${token}, ${deliveryId})
      on conflict (id) do update set lease_token = excluded.lease_token, leased_by = excluded.leased_by, writing_until = null
      where coalesce(kept.writing_until, 0) not between ${NOW} and ${NOW} + ${2 * LONGEST_WRITE_MS}
        and (kept.leased_by = excluded.leased_by or not ${this.records.isInFlight(sql`kept.leased_by`)})
      returning stamps, ${NOW} as at`);
    if (!taken) return undefined;
    const stamps = readStamps(taken.stamps);
    return new ContactLease(this.database, signal, { contactId: id, token, at: taken.at, stamps });
  }
}
