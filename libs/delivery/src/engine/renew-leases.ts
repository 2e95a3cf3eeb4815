import { given, lockRows, NOW, sql, type Queries, type SqlQueries } from '@waybill/database';
import { LEASE_MS, type Claim } from './claim';

/**
 * Also renews a lease that has run out, provided that nobody has claimed its row since: a stall of ours is no
 * reason to send it again. Returns the claims that are no longer ours.
 */
export async function renewLeases(queries: SqlQueries, claims: Claim[]): Promise<Claim[]> {
  const held = claims.map(({ deliveryId, token }) => ({ delivery: deliveryId, token }));
  const ours = sql`from ${given({ delivery: 'uuid', token: 'uuid' }, held)} cross join deliveries as leased
    where leased.id = given.delivery and leased.lease_token = given.token`;
  // A locked row is passed over until next time. It is most likely being settled, and waiting could deadlock.
  await queries.query(sql`update deliveries set lease_until = ${NOW} + ${LEASE_MS}
    where id in (select leased.id ${ours} ${lockRows('leased', { skipLocked: true })})`);
  const rows = await queries.query<{ id: string; token: string }>(sql`select leased.id, given.token ${ours}`);
  const kept = new Set(rows.map(({ id, token }) => id + token));
  return claims.filter(({ deliveryId, token }) => !kept.has(deliveryId + token));
}

/** For a process that knows it is the only one: whatever is claimed was cut off by its predecessor's end. */
export async function expireAllLeases(queries: Queries): Promise<void> {
  await queries.query(sql`update deliveries set lease_until = 0 where lease_until is not null`);
}
