import { createCipheriv, createDecipheriv, createHmac, hkdfSync, randomBytes } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { StartupError, type Settings } from '@waybill/settings';
import type { Database } from './database';
import { claimInstanceValue, readInstanceValue } from './instance-values';
import type { Queries } from './queries';

const FORMAT = 'v1';
const KEY_CHECK = 'key_check';

type KeySettings = Pick<Settings, 'secretKey' | 'dataDir'>;

export const keyFile = (dataDir: string): string => join(dataDir, 'secret.key');

/** Tells the right key from a wrong one, without giving it away. Null until a server has first started. */
export function storedKeyCheck(queries: Queries): Promise<string | null> {
  return readInstanceValue(queries, KEY_CHECK);
}

function generateKey(dataDir: string): string {
  const key = randomBytes(32).toString('base64url');
  const file = keyFile(dataDir);
  mkdirSync(dataDir, { recursive: true, mode: 0o700 });
  // Renamed into place, so that a crash cannot leave half a key.
  writeFileSync(`${file}.new`, `${key}\n`, { mode: 0o600, flush: true });
  renameSync(`${file}.new`, file);
  return key;
}

function givenKey({ secretKey, dataDir }: KeySettings): string | undefined {
  const file = keyFile(dataDir);
  return secretKey ?? (existsSync(file) ? readFileSync(file, 'utf8').trim() : undefined);
}

/** Encrypts stored secrets with AES-256-GCM, as `v1.{nonce}.{ciphertext}.{tag}`. */
export class Vault {
  private readonly encryptionKey: Buffer;
  private readonly signingKey: Buffer;

  constructor(secretKey: string) {
    const derive = (purpose: string) => Buffer.from(hkdfSync('sha256', secretKey, 'waybill', purpose, 32));
    this.encryptionKey = derive('stored secrets');
    this.signingKey = derive('signatures');
  }

  /** Refuses any key but the one that this database was first used with. */
  static async unlock(database: Database, settings: KeySettings): Promise<Vault> {
    if (!(await storedKeyCheck(database))) {
      const check = new Vault(givenKey(settings) || generateKey(settings.dataDir)).sign(KEY_CHECK);
      await claimInstanceValue(database, KEY_CHECK, check);
    }
    return Vault.matching(await storedKeyCheck(database), settings, 'database');
  }

  /** The vault of the key in the settings, provided that it is the key behind `check`. */
  static matching(check: string | null, settings: KeySettings, holder: 'database' | 'backup'): Vault {
    const key = givenKey(settings);
    const file = keyFile(settings.dataDir);
    if (!key)
      throw new StartupError(`This ${holder} needs its key: set WAYBILL_SECRET_KEY, or put back ${file}.`);
    const vault = new Vault(key);
    if (vault.sign(KEY_CHECK) !== check) {
      throw new StartupError(
        `${settings.secretKey ? 'WAYBILL_SECRET_KEY' : file} is not the key that this ${holder}'s secrets were encrypted with.`,
      );
    }
    return vault;
  }

  seal(value: unknown): string {
    const nonce = randomBytes(12);
    const cipher = createCipheriv('aes-256-gcm', this.encryptionKey, nonce);
    const ciphertext = Buffer.concat([cipher.update(JSON.stringify(value)), cipher.final()]);
    return [
      FORMAT,
      ...[nonce, ciphertext, cipher.getAuthTag()].map((part) => part.toString('base64url')),
    ].join('.');
  }

  unseal(sealed: string): unknown {
    const [format, ...parts] = sealed.split('.');
    const [nonce, ciphertext, tag] = parts.map((part) => Buffer.from(part, 'base64url'));
    if (format !== FORMAT || !nonce || !ciphertext || !tag) throw new Error('A stored secret is damaged.');
    const decipher = createDecipheriv('aes-256-gcm', this.encryptionKey, nonce, {
      authTagLength: 16,
    }).setAuthTag(tag);
    return JSON.parse(Buffer.concat([decipher.update(ciphertext), decipher.final()]).toString());
  }

  /** A value that every process with this key derives alike, and nobody else can. */
  sign(text: string): string {
    return createHmac('sha256', this.signingKey).update(text).digest('base64url');
  }
}
