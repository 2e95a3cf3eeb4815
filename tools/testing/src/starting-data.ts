import { randomBytes, scryptSync } from 'node:crypto';
import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { newPostgresDatabase, type Mode } from './databases';
import { HostedInstance } from './hosted-instance';
import type { Environment, Instance } from './instance';

/** Each hash records its own cost, so a test's can be quick to check. */
export function quickPasswordHash(password: string): string {
  const salt = randomBytes(16);
  const key = scryptSync(password, salt, 32, { N: 16, r: 8, p: 1 });
  return `scrypt.16.8.1.${salt.toString('base64url')}.${key.toString('base64url')}`;
}

const originals = new Map<Mode, Promise<HostedInstance>>();

async function makeOriginal(mode: Mode): Promise<HostedInstance> {
  const original = (await HostedInstance.prepare(mode)) as HostedInstance;
  process.once('exit', original.folder.remove);
  await (await original.launch(mode === 'scaled' ? 'api' : 'serve')).stop();
  await original.redis?.stop();
  // Each copy may have a key of its own.
  await original.sql('delete from instance_values');
  if (mode === 'embedded') await original.sql('pragma wal_checkpoint(truncate)');
  return original;
}

/**
 * Prepares an instance whose database is a copy of one that has been migrated and has its owner. Doing that would
 * be most of the cost of starting it.
 */
export async function prepareWithOwner(
  mode: Mode,
  env: Environment = {},
  kind: Pick<typeof Instance, 'prepare'> = HostedInstance,
): Promise<Instance> {
  const making = originals.get(mode) ?? makeOriginal(mode);
  originals.set(mode, making);
  const original = await making;
  if (mode === 'scaled')
    return kind.prepare(mode, { DATABASE_URL: await newPostgresDatabase(original.env.DATABASE_URL), ...env });
  const instance = await kind.prepare(mode, env);
  cpSync(join(original.folder.path, 'data/waybill.db'), join(instance.folder.path, 'data/waybill.db'));
  return instance;
}

export async function startWithOwner(...how: Parameters<typeof prepareWithOwner>): Promise<Instance> {
  const instance = await prepareWithOwner(...how);
  await instance.startProcesses();
  return instance;
}
