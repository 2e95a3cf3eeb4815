import { createHmac } from 'node:crypto';
import { browserAfter, guestOf, PASSWORD } from './team.fixture';

const BASE32 = 'ABCDEFGHIJKLMNOPQRSTUVWXYZ234567';

/** RFC 6238, written out so that the product is checked against something other than its own library. */
export function codeOf(key, stepsAhead = 0) {
  const bits = [...key].map((letter) => BASE32.indexOf(letter).toString(2).padStart(5, '0')).join('');
  const secret = Buffer.from(bits.match(/.{8}/g).map((byte) => parseInt(byte, 2)));
  const counter = Buffer.alloc(8);
  counter.writeBigUInt64BE(BigInt(Math.floor(Date.now() / 30_000) + stepsAhead));
  const digest = createHmac('sha1', secret).update(counter).digest();
  return String((digest.readUInt32BE(digest[19] & 15) & 0x7fffffff) % 1e6).padStart(6, '0');
}

/** One that no step near the present has. */
export function wrongCodeFor(key) {
  const near = [-2, -1, 0, 1, 2].map((steps) => codeOf(key, steps));
  return [...'012345'].map((digit) => digit.repeat(6)).find((code) => !near.includes(code));
}

/** It spends the present step, so the next sign-in takes `codeOf(key, 1)`. */
export async function turnOnSecondFactor(user, proof = { currentPassword: PASSWORD }) {
  const { key } = await user.post('/account/second-factor/setup', proof);
  const code = codeOf(key);
  const { recoveryCodes } = await user.post('/account/second-factor', { code });
  return { key, code, recoveryCodes };
}

/** A new browser that has given the password, and has whatever cookies that got it. */
export async function afterPassword(user, password = PASSWORD) {
  return browserAfter(user, await guestOf(user).request('POST', '/session', { email: user.email, password }));
}

export const giveCode = (browser, code) => browser.request('POST', '/session/code', { code });

/** The account's entries in the audit log, oldest first. */
export async function entriesOf(instance, { id }) {
  const rows = await instance.sql(
    `select action, actor_name, details from audit_entries
     where '${id}' in (cast(actor_id as text), cast(target_id as text)) and action like 'account.%' order by created_at, id`,
  );
  return rows.map((row) => ({ action: row.action, by: row.actor_name, ...JSON.parse(row.details) }));
}
