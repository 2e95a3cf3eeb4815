import { Vault } from '@waybill/database';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { Attempts, newAttempt } from './attempts';

const attempts = new Attempts(new Vault('one key'));

describe('an attempt at single sign-on', () => {
  it('goes on only to one of our own pages, and always fits a cookie', () => {
    const pieces = ['/', '\\', '\t', '\n', '.', '@', ':', '"', 'é', 'https:', 'evil.test', 'x'.repeat(240)];
    fc.assert(
      fc.property(fc.array(fc.constantFrom(...pieces)), (parts) => {
        const attempt = newAttempt(parts.join(''));
        expect(new URL(attempt.next, 'https://forms.test').origin).toBe('https://forms.test');
        expect(attempts.seal(attempt).length).toBeLessThan(1100);
      }),
    );
    expect(newAttempt('/forms/1/submissions?q=a%20b#top').next).toBe('/forms/1/submissions?q=a%20b#top');
  });

  it('is stale once it has expired, under another key, or at another step', () => {
    const attempt = newAttempt('/account', 'ada');
    const sealed = attempts.seal(attempt);
    expect(attempts.atProvider(sealed)).toEqual(attempt);
    const expired = attempts.seal({ ...attempt, expiresAt: Date.now() - 1 });
    expect(() => attempts.atProvider(expired)).toThrow('has expired');
    expect(() => new Attempts(new Vault('another key')).atProvider(sealed)).toThrow('has expired');
    expect(() => attempts.atPassword(sealed)).toThrow('has expired');
  });
});
