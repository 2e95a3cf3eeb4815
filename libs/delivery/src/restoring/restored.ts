// A restore without the key pauses each destination that cannot send, so that its deliveries wait and use no attempts.
import { takeInDestination } from '@waybill/destinations';
import {
  fromJson,
  lockRows,
  LOST,
  sql,
  toJson,
  type Database,
  type DestinationRecord,
  type Json,
  type Queries,
  type Restored,
  type Sql,
} from '@waybill/database';
import type { DestinationKindName } from '@waybill/contracts';

const IS_MENDED = sql`restored is not null and sealed_config <> ${LOST}
  and not exists (select 1 from connections where connections.id = connection_id and broken_at is not null)`;

const START = { at: 0, id: '00000000-0000-0000-0000-000000000000' };

/** Which target has which response, and what each HubSpot contact got, was kept under hashes made with the lost key. */
export async function recallDeliveries(tx: Queries, id: string, kind: DestinationKindName): Promise<void> {
  if (kind === 'webhook') return;
  await tx.query(sql`insert into catch_ups (destination_id, position) values (${id}, ${toJson(START)})
    on conflict (destination_id) do update set position = excluded.position`);
  if (kind === 'hubspot') await takeInDestination(tx, id);
}

/** These look a response up before they write it, which is surer than to take the new target for the old one. */
const LOOK_FIRST: DestinationKindName[] = ['sheets', 'notion'];

async function resume(tx: Queries, id: string): Promise<void> {
  const [row] = await tx.query<{ kind: DestinationKindName; restored: Json<Restored> }>(
    sql`select kind, restored from destinations where id = ${id} and ${IS_MENDED} ${lockRows('destinations')}`,
  );
  if (!row) return;
  const { missing, wasPaused } = fromJson(row.restored);
  const hadItsConfig = missing?.length === 0;
  if (!hadItsConfig && !LOOK_FIRST.includes(row.kind)) await recallDeliveries(tx, id, row.kind);
  await tx.query(
    sql`update destinations set restored = null, paused = paused and ${wasPaused} where id = ${id}`,
  );
}

/** Lets those of these destinations go on that have all their secrets again. */
export async function resumeMended(database: Database, which: Sql): Promise<void> {
  const mended = await database.query<{ id: string }>(
    sql`select id from destinations where ${which} and ${IS_MENDED}`,
  );
  for (const { id } of mended) await database.transaction((tx) => resume(tx, id));
}

/** A pause that someone asks for is theirs to end. */
export async function keepPaused(tx: Queries, id: string): Promise<void> {
  const [row] = await tx.query<{ restored: Json<Restored> }>(
    sql`select restored from destinations where id = ${id} and restored is not null ${lockRows('destinations')}`,
  );
  if (!row) return;
  const restored = toJson({ ...fromJson(row.restored), wasPaused: true });
  await tx.query(sql`update destinations set restored = ${restored} where id = ${id}`);
}

/**
 * For a webhook that is mended without its secret: its receiver lacks the new one, and might drop what it cannot
 * verify. That holds even if the same change asks to resume it, as only the reply tells the secret.
 */
export function pausedForNewSecret(
  { kind, restored, sealedConfig }: DestinationRecord,
  suppliedSecret: string | undefined,
): Partial<DestinationRecord> {
  const getsNewSecret = kind === 'webhook' && sealedConfig === LOST && suppliedSecret === undefined;
  return getsNewSecret && restored ? { paused: true, restored: { ...restored, wasPaused: true } } : {};
}
