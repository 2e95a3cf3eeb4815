import { Vault } from '@waybill/database';
import { DAY } from '@waybill/domain';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { hashRecoveryCode, newRecoveryCode, readCode } from './codes';
import { holdAfter } from './spend-code';
import { stepOf, unsealSecret } from './totp';

const fillers = fc.array(fc.constantFrom('', ' ', '-', '–', '\u00a0', '\u200e', '\n', '.'), {
  minLength: 16,
  maxLength: 16,
});
const spread = (text, between) => [...text].map((character, i) => character + between[i]).join('');

it("reads an app's code however it is spaced, and from a full-width keyboard", () => {
  fc.assert(
    fc.property(fc.stringMatching(/^[0-9]{6}$/), fillers, (text, between) => {
      expect(readCode(spread(text, between))).toEqual({ kind: 'app', text });
    }),
  );
  expect(readCode('０１２　３４５')).toEqual({ kind: 'app', text: '012345' });
  expect(['12345', '1234567', 'password', '- -'].map(readCode)).toEqual([null, null, null, null]);
});

it('knows a recovery code that was copied from paper, for its own account only', () => {
  fc.assert(
    fc.property(fillers, (between) => {
      const code = newRecoveryCode();
      const copied = spread(
        code.replaceAll('-', '').toUpperCase().replaceAll('0', 'O').replaceAll('1', 'l'),
        between,
      );
      expect(readCode(copied).kind).toBe('recovery');
      expect(hashRecoveryCode('ada', copied)).toBe(hashRecoveryCode('ada', code));
      expect(hashRecoveryCode('grace', code)).not.toBe(hashRecoveryCode('ada', code));
    }),
  );
});

it("takes RFC 6238's code in its own step and in a neighbour, and no further off", async () => {
  const at = (seconds) => stepOf('GEZDGNBVGY3TQOJQGEZDGNBVGY3TQOJQ', '081804', (1111111109 + seconds) * 1000);
  expect(await Promise.all([-60, -30, 0, 30, 60].map(at))).toEqual([
    null,
    37037036,
    37037036,
    37037036,
    null,
  ]);
});

it('has no secret where the stored one is blank, damaged or under another key', () => {
  const vault = new Vault('one key');
  const stored = [
    '',
    'lost',
    vault.seal(''),
    vault.seal(null),
    vault.seal({}),
    new Vault('another').seal('ABCD'),
  ];
  expect(stored.map((sealed) => unsealSecret(vault, sealed))).toEqual(stored.map(() => null));
  expect(unsealSecret(vault, vault.seal('ABCD'))).toBe('ABCD');
});

it('leaves a guesser 379 tries in a year', () => {
  let tries = 0;
  for (let spent = 0; spent < 365 * DAY; spent += holdAfter(tries)) tries++;
  expect(tries).toBe(379);
});
