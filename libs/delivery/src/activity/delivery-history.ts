import { Injectable } from '@nestjs/common';
import {
  decodeCursor,
  pageOf,
  type Attempt,
  type DeliveriesQuery,
  type DeliveryDetail,
  type DeliveryRow,
  type Page,
} from '@waybill/contracts';
import {
  Database,
  fromJson,
  sql,
  toTimestamp,
  type DestinationRecord,
  type Json,
  type Queries,
} from '@waybill/database';
import { DestinationKinds, type Transcript } from '@waybill/destinations';
import { DELIVERY_STATES, STANDARD_ATTEMPTS, type Verdict } from '@waybill/domain';
import { findForm } from '@waybill/forms';
import { withWaits } from '../engine/waits';
import { changeOf } from '../outbox/booking-changes';
import { deliveryKey, Payloads, tellsOfAbandonment, UNREADABLE } from '../outbox/payloads';
import { revisionBytes } from '../outbox/revisions';
import { destinationsOf, findDelivery } from '../ownership';
import { explain, toDeliveryRow, type StoredDelivery } from './delivery-row';
import { latestOfAll, listsOf } from './latest-deliveries';
import { withPresentAdvice } from './present-advice';
import { recipientsOf } from './recipients';

const ATTEMPTS_SHOWN = 200;
/** Each attempt repeats the body, so fewer are shown of a large response, though never fewer than Standard makes. */
const BYTES_SHOWN = 4_000_000;

interface StoredAttempt extends Pick<StoredDelivery, 'problem' | 'detail' | 'revision_id'> {
  number: number;
  started_at: number;
  duration_ms: number;
  outcome: Verdict['type'];
  http_status: number | null;
  transcript: Json<Transcript> | null;
}

/** An attempt that was claimed and has not settled leaves only its number behind. */
function unsettledAttempt(number: number, delivery: StoredDelivery): Attempt {
  const inFlight = number === delivery.attempts && (delivery.lease_until ?? 0) > Date.now();
  return {
    number,
    outcome: inFlight ? 'in_flight' : 'interrupted',
    startedAt: null,
    durationMs: null,
    httpStatus: null,
    error: inFlight ? null : 'Waybill stopped before it saw the result, so this attempt may have arrived.',
    warning: null,
    request: null,
    response: null,
    earlier: [],
  };
}

function settledAttempt(row: StoredAttempt, rebuiltBody: string | undefined): Attempt {
  const transcript = fromJson(row.transcript);
  const { error, warning } = explain(row);
  return {
    number: row.number,
    outcome: row.outcome,
    startedAt: toTimestamp(row.started_at),
    durationMs: row.duration_ms,
    httpStatus: row.http_status,
    error,
    warning,
    request: transcript && { ...transcript.request, body: transcript.request.body ?? rebuiltBody ?? '' },
    response: transcript?.response ?? null,
    earlier: transcript?.earlier ?? [],
  };
}

async function firstAttemptShown(tx: Queries, { id, attempts }: StoredDelivery): Promise<number> {
  const earliest = Math.max(1, attempts - ATTEMPTS_SHOWN + 1);
  const sizes = await tx.query<{ number: number; bytes: number }>(sql`
    select number, coalesce(octet_length(transcript), 0) + ${revisionBytes(sql`attempts.revision_id`)} as bytes
    from attempts where delivery_id = ${id} and number >= ${earliest} order by number desc`);
  let total = 0;
  const tooMuch = sizes.find(({ bytes }, i) => (total += bytes) > BYTES_SHOWN && i >= STANDARD_ATTEMPTS);
  return tooMuch ? tooMuch.number + 1 : earliest;
}

@Injectable()
export class DeliveryHistory {
  constructor(
    private readonly database: Database,
    private readonly kinds: DestinationKinds,
    private readonly payloads: Payloads,
  ) {}

  async ofForm(workspaceId: string, formId: string, query: DeliveriesQuery): Promise<Page<DeliveryRow>> {
    await findForm(this.database, workspaceId, formId);
    return this.database.snapshot(async (tx) => this.page(tx, await destinationsOf(tx, formId), query));
  }

  /** Call in a snapshot: it takes several statements, and rows that moved between them would be missed. */
  async page(
    queries: Queries,
    destinations: DestinationRecord[],
    { limit, cursor, status, destinationId }: DeliveriesQuery,
  ): Promise<Page<DeliveryRow>> {
    const lists = listsOf(
      destinations.map(({ id }) => id).filter((id) => !destinationId || id === destinationId),
      status ? [status] : DELIVERY_STATES,
    );
    const rows = await latestOfAll(queries, lists, limit + 1, decodeCursor(cursor));
    const advised = await withPresentAdvice(queries, rows);
    const { items, nextCursor } = pageOf(advised, limit, (row) => row.changed_at);
    const byId = new Map(destinations.map((destination) => [destination.id, destination]));
    const shown = items.map((row) => {
      const destination = byId.get(row.destination_id);
      const recipients = destination && recipientsOf(this.kinds, destination, row);
      return { ...toDeliveryRow(row, destination?.heldUntil), recipients };
    });
    return { items: await withWaits(queries, shown), nextCursor };
  }

  detail(workspaceId: string, deliveryId: string): Promise<DeliveryDetail> {
    return this.database.snapshot(async (tx) => {
      const { delivery, destination } = await findDelivery(tx, workspaceId, deliveryId);
      const [advised = delivery] = await withPresentAdvice(tx, [delivery]);
      const first = await firstAttemptShown(tx, delivery);
      const attempts = await tx.query<StoredAttempt>(
        sql`select * from attempts where delivery_id = ${deliveryId} and number >= ${first}`,
      );
      const contents = await this.payloads.contents(
        tx,
        [delivery, ...attempts].map((row) => row.revision_id),
      );
      const booking = (await changeOf(tx, deliveryId)) ?? undefined;
      const payloadOf = (revisionId: string | null) => {
        const found = contents.get(revisionId);
        if (!found || found === UNREADABLE) return undefined;
        const abandoned = tellsOfAbandonment(delivery.event, destination.triggers, found) || undefined;
        return { ...found, booking, abandoned, key: deliveryKey(delivery, destination, found) };
      };

      const transcript = Array.from({ length: delivery.attempts - first + 1 }, (_, i) => {
        const row = attempts.find(({ number }) => number === first + i);
        if (!row) return unsettledAttempt(first + i, delivery);
        const payload = payloadOf(row.revision_id);
        return settledAttempt(row, payload && this.kinds.find(destination.kind)?.rebuildBody?.(payload));
      });
      const row = toDeliveryRow(advised, destination.heldUntil);
      const [shown = row] = await withWaits(tx, [row]);
      return {
        ...shown,
        recipients: recipientsOf(this.kinds, destination, delivery),
        formId: destination.formId,
        kind: destination.kind,
        label: (await this.kinds.describeInForms(tx, [destination.formId]))(destination.id).label,
        key: payloadOf(delivery.revision_id)?.key ?? null,
        erased: delivery.revision_id === null,
        transcript,
      };
    });
  }
}
