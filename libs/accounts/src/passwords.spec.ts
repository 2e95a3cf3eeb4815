import { expect, it } from 'vitest';
import { hashPassword, passwordMatches } from './passwords';

it('hashes a password at full cost', async () => {
  const hash = await hashPassword('correct horse battery');
  expect(hash).toMatch(/^scrypt\.16384\.8\.5\./);
  expect(await passwordMatches('correct horse battery', hash)).toBe(true);
  expect(await passwordMatches('correct horse', hash)).toBe(false);
});
