import { createHmac } from 'node:crypto';

const encoded = (value) => Buffer.from(JSON.stringify(value)).toString('base64url');

export const inSeconds = (seconds) => Math.floor(Date.now() / 1000) + seconds;

/** A JWT made by hand, so that the product's library is not judged by itself. */
export function signed(claims, key, alg = 'HS256') {
  const text = `${encoded({ alg, typ: 'JWT' })}.${encoded({ exp: inSeconds(600), ...claims })}`;
  if (alg === 'none') return `${text}.`;
  const signature = createHmac(`sha${alg.slice(2)}`, key).update(text);
  return `${text}.${signature.digest('base64url')}`;
}

export const GRACE = {
  id: 'user_42',
  email: 'grace@example.com',
  name: 'Grace Hopper',
  traits: { plan: 'enterprise', seats: 12, trial: false },
};

export function tokenFor({ id, ...claims }, key) {
  return signed({ sub: id, ...claims }, key);
}
