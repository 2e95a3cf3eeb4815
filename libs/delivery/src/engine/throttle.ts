// Keeps a destination within its own rate limit and its target's. Only the destination's row records a wait.
import { createHash } from 'node:crypto';
import { fromJson, lockName, NOW, sql, type SqlQueries } from '@waybill/database';
import { SECOND, type SendRate } from '@waybill/domain';
import type { Claim } from './claim';
import type { LockedDestination } from './lock-destination';
import { countFreeSlots, slotFreeAt, takeSlots, type Limit } from './send-slots';

/** A destination whose turn has come is woken within this time, by the sweep at the latest. */
const TURN_KEPT_MS = SECOND;

export type TargetRate = SendRate & { target: string };

interface Room {
  limit: Limit;
  /** Attempts that may begin now. */
  free: number;
}

interface SharedRoom extends Room {
  /** The latest turn of the other destinations that are waiting for it. */
  lastTurn: number | null;
}

async function ownRoom(tx: SqlQueries, { id, rateLimit, now }: LockedDestination): Promise<Room | null> {
  const rate = fromJson(rateLimit);
  if (!rate) return null;
  const limit = { key: id, ...rate };
  return { limit, free: await countFreeSlots(tx, limit, now) };
}

/**
 * A workspace's destinations of one target share its limit. While several wait they take turns, an attempt each,
 * so that one's backlog does not keep another's fresh delivery waiting.
 */
async function sharedRoom(
  tx: SqlQueries,
  { id, formId, kind, throttledBy, now }: LockedDestination,
  { target, requests, perSeconds }: TargetRate,
): Promise<SharedRoom> {
  const [form] = await tx.query<{ workspace_id: string }>(
    sql`select workspace_id from forms where id = ${formId}`,
  );
  // A target's name may hold a secret.
  const key = createHash('sha256')
    .update(JSON.stringify([form?.workspace_id, kind, target, requests, perSeconds]))
    .digest('base64url');
  await tx.query(lockName(key));
  const limit = { key, requests, perSeconds };
  const free = await countFreeSlots(tx, limit, now);
  const [last] = await tx.query<{ turn: number }>(sql`select throttled_until as turn from destinations
    where throttled_by = ${key} and throttled_until > ${now - TURN_KEPT_MS} and id <> ${id}
    order by throttled_until desc limit 1`);
  if (!last) return { limit, free, lastTurn: null };
  return { limit, free: throttledBy === key ? Math.min(free, 1) : 0, lastTurn: last.turn };
}

/** One round's use of a destination's rate limits. */
export class Throttle {
  private constructor(
    private readonly tx: SqlQueries,
    private readonly destination: LockedDestination,
    private readonly own: Room | null,
    private readonly shared: SharedRoom | null,
  ) {}

  /** Call with the destination locked. A shared limit stays locked until the transaction ends. */
  static async open(
    tx: SqlQueries,
    destination: LockedDestination,
    targetRate: TargetRate | null,
  ): Promise<Throttle> {
    const own = await ownRoom(tx, destination);
    return new Throttle(tx, destination, own, targetRate && (await sharedRoom(tx, destination, targetRate)));
  }

  /** How many attempts may begin now. */
  get free(): number {
    return Math.min(this.own?.free ?? Infinity, this.shared?.free ?? Infinity);
  }

  /** Counts these claims, of so many that were due. If a limit kept the rest back, says until when they wait. */
  async spend(claims: Claim[], dueCount: number): Promise<number | null> {
    const { tx, destination, own, shared } = this;
    for (const room of [own, shared]) if (room) await takeSlots(tx, destination.id, room.limit, claims);
    for (const claim of claims) claim.holdsSlots = true;

    const isSpent = (room: Room) => room.free === claims.length && claims.length < dueCount;
    if (own && isSpent(own)) return this.wait(await slotFreeAt(tx, own.limit, destination.now), null);
    if (shared && isSpent(shared)) return this.wait(await this.nextTurn(shared, claims), shared.limit.key);
    if (destination.throttledBy !== null)
      await tx.query(sql`update destinations set throttled_by = null where id = ${destination.id}`);
    return null;
  }

  /** Behind those that are waiting, unless its turn has come and found no slot free. */
  private async nextTurn({ limit, lastTurn }: SharedRoom, claims: Claim[]): Promise<number> {
    const freeAt = await slotFreeAt(this.tx, limit, this.destination.now);
    const keepsPlace = claims.length === 0 && this.destination.throttledBy === limit.key;
    if (lastTurn === null || keepsPlace) return freeAt;
    return Math.max(freeAt, lastTurn + Math.ceil((limit.perSeconds * SECOND) / limit.requests));
  }

  private async wait(until: number, sharedKey: string | null): Promise<number> {
    const { id, now } = this.destination;
    await this.tx.query(sql`update destinations
      set throttled_since = ${now}, throttled_until = ${until}, throttled_by = ${sharedKey} where id = ${id}`);
    return until;
  }
}

/** The next round then works out afresh whether it has to wait. */
export async function endThrottle(tx: SqlQueries, destinationId: string): Promise<void> {
  await tx.query(sql`update destinations set throttled_since = ${NOW}, throttled_until = ${NOW}
    where id = ${destinationId} and throttled_until > ${NOW}`);
}
