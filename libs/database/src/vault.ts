import { createCipheriv, createDecipheriv, createHmac, hkdfSync, randomBytes } from 'node:crypto';

const FORMAT = 'v1';

/** Stands in a `sealed_*` column for a secret that a restore had no key for. It is not empty, which could read as "off". */
export const LOST = 'lost';

/** What is kept of a key that a rotation replaced. It can sign, but decrypts nothing. */
export interface RetiredKey {
  keyCheck: string;
  retiredAt: number;
  sealedSigningKey: string;
}

const hmac = (key: Buffer, text: string) => createHmac('sha256', key).update(text).digest('base64url');

/**
 * Encrypts stored secrets with AES-256-GCM, as `v1.{nonce}.{ciphertext}.{tag}`. They go in columns named `sealed_*`,
 * which is how a rotation finds them.
 */
export class Vault {
  private readonly encryptionKey: Buffer;
  private readonly signingKey: Buffer;
  private readonly former: { signingKey: Buffer; retiredAt: number }[];

  /** `retired` is oldest first. */
  constructor(secretKey: string, retired: RetiredKey[] = []) {
    const derive = (purpose: string) => Buffer.from(hkdfSync('sha256', secretKey, 'waybill', purpose, 32));
    this.encryptionKey = derive('stored secrets');
    this.signingKey = derive('signatures');
    this.former = retired.flatMap(({ sealedSigningKey, retiredAt }) => {
      const key = this.unsealIfIntact(sealedSigningKey);
      return typeof key === 'string' ? { signingKey: Buffer.from(key, 'base64url'), retiredAt } : [];
    });
  }

  /** Tells this key from any other, without giving it away. */
  get keyCheck(): string {
    return this.sign('key_check');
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
    if (sealed === LOST) throw new Error('A stored secret was lost in a restore without the key.');
    const [format, ...parts] = sealed.split('.');
    const [nonce, ciphertext, tag] = parts.map((part) => Buffer.from(part, 'base64url'));
    if (format !== FORMAT || !nonce || !ciphertext || !tag) throw new Error('A stored secret is damaged.');
    const decipher = createDecipheriv('aes-256-gcm', this.encryptionKey, nonce, {
      authTagLength: 16,
    }).setAuthTag(tag);
    return JSON.parse(Buffer.concat([decipher.update(ciphertext), decipher.final()]).toString());
  }

  /** Undefined when it is lost or damaged. */
  unsealIfIntact(sealed: string): unknown {
    try {
      return this.unseal(sealed);
    } catch {
      return undefined;
    }
  }

  /** A value that every process with this key derives alike, and nobody else can. A rotation changes it. */
  sign(text: string): string {
    return hmac(this.signingKey, text);
  }

  /**
   * What `sign` gives now, and gave under each key that was still in use at `since`. For a token that must outlast
   * a rotation: a leaked key then vouches for nothing that began after it was retired.
   */
  signaturesSince(since: number, text: string): string[] {
    const inUse = this.former.filter(({ retiredAt }) => retiredAt >= since);
    return [this.sign(text), ...inUse.map(({ signingKey }) => hmac(signingKey, text))];
  }

  /**
   * A keyed hash to store something under, which no rotation changes. Whoever had the first key can compute it, so
   * it must never grant anything.
   */
  fingerprint(text: string): string {
    return hmac(this.former[0]?.signingKey ?? this.signingKey, text);
  }

  retiredFor(next: Vault, retiredAt: number): RetiredKey {
    const sealedSigningKey = next.seal(this.signingKey.toString('base64url'));
    return { keyCheck: this.keyCheck, retiredAt, sealedSigningKey };
  }
}
