// What has become of the deliveries that a pace has released.
import { given, joinByKey, NOW, sql, type Flag, type SqlQueries } from '@waybill/database';
import { isPending, SECOND, type DeliveryState, type RecoverySign, type Verdict } from '@waybill/domain';

/** One request's worth: a delivery, or the last of those that a kind writes together. */
export interface Released {
  deliveryId: string;
  destinationId: string;
  /** The number of the attempt that it was released for. */
  attempt: number;
  at: number;
}

/** One that no worker has taken by then is held by something of its own, and leaves its place to another. */
const LONGEST_UNTAKEN_MS = 10 * SECOND;

interface Fate {
  id: string;
  state: DeliveryState;
  dueAt: number | null;
  outcome: Verdict['type'] | null;
  inFlight: Flag | null;
  held: Flag | null;
  struck: Flag | null;
}

/** Null while it is still on its way. */
function signOf({ at }: Released, fate: Fate | undefined, now: number): RecoverySign | null {
  if (!fate) return { type: 'neutral' };
  const { state, outcome, dueAt } = fate;
  if (outcome === 'retry') return { type: fate.struck ? 'still_failing' : 'failing' };
  if (outcome === 'rate_limited') return { type: 'limited', waitMs: (dueAt ?? now) - now };
  if (state === 'delivered' || state === 'skipped') return { type: 'good' };
  if (outcome || !isPending(state)) return { type: 'neutral' };
  if (fate.inFlight) return null;
  return fate.held || Math.abs(now - at) > LONGEST_UNTAKEN_MS ? { type: 'neutral' } : null;
}

export async function followUp(
  tx: SqlQueries,
  released: Released[],
  now: number,
): Promise<{ underWay: Released[]; ended: (RecoverySign & { destinationId: string })[] }> {
  if (released.length === 0) return { underWay: [], ended: [] };
  const wanted = released.map(({ deliveryId, attempt }) => ({ delivery: deliveryId, attempt }));
  const fates = await tx.query<Fate>(sql`
    select deliveries.id, state, due_at as "dueAt", lease_until > ${NOW} as "inFlight",
      (select outcome from attempts where delivery_id = delivery and number = attempt) as outcome,
      (select paused or held_until > ${NOW} or throttled_until > ${NOW} from destinations where id = destination_id) as held,
      (select strikes > 0 from recoveries where recoveries.destination_id = deliveries.destination_id) as struck
    from ${given({ delivery: 'uuid', attempt: 'int' }, wanted)} ${joinByKey('deliveries', sql`deliveries.id = delivery`)}`);
  const byId = new Map(fates.map((fate) => [fate.id, fate]));
  const signs = released.map((each) => ({ each, sign: signOf(each, byId.get(each.deliveryId), now) }));
  return {
    underWay: signs.flatMap(({ each, sign }) => (sign ? [] : each)),
    ended: signs.flatMap(({ each, sign }) => (sign ? { destinationId: each.destinationId, ...sign } : [])),
  };
}
