import { Injectable } from '@nestjs/common';
import { Vault } from '@waybill/database';
import { MINUTE } from '@waybill/domain';
import { z } from 'zod';
import { newToken } from '../tokens';
import { staleSignIn } from './provider-refusals';

export const ATTEMPT_LIFETIME = 15 * MINUTE;

/** One of our own pages, and short enough for a cookie. */
const OWN_PAGE = /^\/\w[!#-[\]-~]{0,500}$/;

const common = { next: z.string(), expiresAt: z.number() };

const STEPS = {
  atProvider: z.object({
    ...common,
    state: z.string(),
    nonce: z.string(),
    verifier: z.string(),
    /** Set when someone who is signed in links their account. */
    linkFor: z.string().optional(),
  }),
  atPassword: z.object({
    ...common,
    vouched: z.object({
      issuer: z.string(),
      subject: z.string(),
      email: z.string(),
      name: z.string().nullable(),
    }),
  }),
};
export type AtProvider = z.infer<typeof STEPS.atProvider>;
export type AtPassword = z.infer<typeof STEPS.atPassword>;

export function newAttempt(next = '', linkFor?: string): AtProvider {
  return {
    state: newToken(),
    nonce: newToken(),
    verifier: newToken(),
    linkFor,
    next: OWN_PAGE.test(next) ? next : '/forms',
    expiresAt: Date.now() + ATTEMPT_LIFETIME,
  };
}

/** The browser carries its own attempt, sealed. So any process can finish it, and a stranger's start stores nothing. */
@Injectable()
export class Attempts {
  constructor(private readonly vault: Vault) {}

  seal(attempt: AtProvider | AtPassword): string {
    return this.vault.seal(attempt);
  }

  atProvider(sealed: string | undefined): AtProvider {
    return this.open(STEPS.atProvider, sealed);
  }

  atPassword(sealed: string | undefined): AtPassword {
    return this.open(STEPS.atPassword, sealed);
  }

  private open<Step extends { expiresAt: number }>(schema: z.ZodType<Step>, sealed = ''): Step {
    try {
      const attempt = schema.parse(this.vault.unseal(sealed));
      if (attempt.expiresAt > Date.now()) return attempt;
    } catch {
      // It is missing or damaged, or the key has been rotated since.
    }
    throw staleSignIn();
  }
}
