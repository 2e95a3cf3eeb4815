// Release 0.1.0 kept nothing per contact. A migration cannot make up for that, as it has no key to the settings.
import { Injectable } from '@nestjs/common';
import { readAddress, type HubSpotConfig } from '@waybill/contracts';
import {
  Database,
  given,
  joinByKey,
  lockRows,
  objectFromJson,
  sql,
  toJson,
  Upkeep,
  Vault,
  type Queries,
} from '@waybill/database';
import { CallFailed, CUT_OFF } from '../connections/failures';
import { DeliveryRecords, type SentResponse } from '../delivery-records';
import { givenAddress } from './contact-address';
import { contactId, type Portal } from './contact-id';
import { bookingProperties, responseValues } from './contact-values';
import { isNewer, readStamps, stamped, storedStamps, type Stamp } from './stamps';

/** A destination whose earlier writes are still to be entered, and how far that has come. */
interface Unfinished extends Portal {
  destinationId: string;
  formId: string;
  sealedConfig: string;
  afterAt: number | null;
  afterId: string | null;
}

interface Write {
  submissionId: string;
  contactId: string;
  stamp: Stamp;
  names: string[];
  bookingProperties: string | null;
}

async function store(tx: Queries, destinationId: string, writes: Write[]): Promise<void> {
  const ids = given(
    { contact: 'text' },
    writes.map((write) => ({ contact: write.contactId })),
  );
  const known = await tx.query<{ id: string; stamps: string }>(
    sql`select id, stamps from ${ids} ${joinByKey('hubspot_contacts', sql`id = contact`)}`,
  );
  const contacts = new Map(known.map(({ id, stamps }) => [id, readStamps(stamps)]));
  for (const { contactId: id, stamp, names } of writes) {
    const stamps = contacts.get(id) ?? new Map<string, Stamp>();
    const newest = names.filter((name) => !isNewer(stamps.get(name) ?? stamp, stamp));
    contacts.set(id, stamped(stamps, newest, stamp));
  }
  const rows = [...contacts].map(([id, stamps]) => ({ id, stamps: storedStamps(stamps) }));
  await tx.query(sql`
    insert into hubspot_contacts (id, stamps) select * from ${given({ id: 'text', stamps: 'text' }, rows)} where true
    on conflict (id) do update set stamps = excluded.stamps`);
  const responses = given(
    { submission: 'uuid', contact: 'text', properties: 'text' },
    writes.map((write) => ({
      submission: write.submissionId,
      contact: write.contactId,
      properties: write.bookingProperties,
    })),
  );
  await tx.query(sql`
    insert into hubspot_contact_responses (destination_id, submission_id, contact_id, booking_properties)
    select ${destinationId}, given.* from ${responses} where true on conflict do nothing`);
}

/** Damaged settings or answers fail their own deliveries, and must not hold up everyone else's. */
function unlessDamaged<Value>(read: () => Value): Value | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}

export async function takeInDestination(tx: Queries, destinationId: string): Promise<void> {
  await tx.query(sql`insert into hubspot_earlier_writes (destination_id) values (${destinationId})
    on conflict (destination_id) do update set after_at = null, after_id = null`);
}

/** A connection's contacts are kept under its account's id, or under its own where that is unknown. */
export async function takeInAgain(tx: Queries, connectionId: string): Promise<void> {
  await tx.query(sql`
    insert into hubspot_earlier_writes (destination_id) select id from destinations where connection_id = ${connectionId}
    on conflict (destination_id) do update set after_at = null, after_id = null`);
}

/** Enters what was delivered before there was a ledger of contacts, by each destination's present mapping. */
@Injectable()
export class EarlierWrites {
  constructor(
    private readonly database: Database,
    private readonly upkeep: Upkeep,
    private readonly vault: Vault,
    private readonly records: DeliveryRecords,
  ) {}

  /** Returns once none is left. Attempts that wait for it, in any worker, share the work. */
  async takeIn(signal: AbortSignal): Promise<void> {
    while ((await this.database.query(sql`select 1 from hubspot_earlier_writes limit 1`)).length > 0) {
      if (signal.aborted) throw new CallFailed(CUT_OFF);
      await this.upkeep.batch((tx) => this.takeInBatch(tx));
    }
  }

  /** Everyone locks the first row, so batches follow each other and none loses another's stamps. */
  private async takeInBatch(tx: Queries): Promise<void> {
    const [unfinished] = await tx.query<Unfinished>(sql`
      select destination_id as "destinationId", after_at as "afterAt", after_id as "afterId", form_id as "formId",
        sealed_config as "sealedConfig", connection_id as "connectionId",
        (select account_id from connections where id = connection_id) as "accountId"
      from hubspot_earlier_writes as unfinished join destinations on destinations.id = destination_id
      order by destination_id limit 1 ${lockRows('unfinished')}`);
    if (!unfinished) return;
    const { destinationId, formId, afterAt, afterId } = unfinished;
    const config = unlessDamaged(() => this.vault.unseal(unfinished.sealedConfig) as HubSpotConfig);
    const after = afterAt === null || afterId === null ? null : { at: afterAt, id: afterId };
    const sent = config && (await this.records.sentTo(tx, { id: destinationId, formId }, after));
    const its = sql`destination_id = ${destinationId}`;
    if (!sent) return void (await tx.query(sql`delete from hubspot_earlier_writes where ${its}`));

    const writes = sent.responses.flatMap(
      (response) => unlessDamaged(() => this.writeOf(response, unfinished, config)) ?? [],
    );
    await store(tx, destinationId, writes);
    await tx.query(
      sql`update hubspot_earlier_writes set after_at = ${sent.last.at}, after_id = ${sent.last.id} where ${its}`,
    );
  }

  private writeOf(response: SentResponse, portal: Portal, config: HubSpotConfig): Write | undefined {
    const [answers, utm] = [objectFromJson(response.answers), objectFromJson(response.utm)];
    const respondent = response.respondent === null ? undefined : objectFromJson(response.respondent);
    const email = readAddress(givenAddress({ answers, respondent }, config));
    if (!email) return undefined;
    const attribution = response.attribution === null ? undefined : objectFromJson(response.attribution);
    const language = response.language ?? undefined;
    const { values } = responseValues(
      { phase: response.phase, answers, utm, respondent, language, attribution, submission: response },
      config,
    );
    return {
      submissionId: response.submissionId,
      contactId: contactId(this.vault, portal, email),
      stamp: [response.submittedAt, response.submissionId],
      names: Object.keys(values),
      bookingProperties: response.booked ? toJson(bookingProperties(config)) : null,
    };
  }
}
