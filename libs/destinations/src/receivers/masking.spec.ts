import { MASK } from '@waybill/contracts';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { textMask } from '../echoes/text-mask';
import { hidingAddresses } from './history-mask';
import { echoMask, maskAllButOrigin, maskUrl, secretsInHeader } from './masking';
import { withStoredSecrets } from './stored-secrets';

const code = (character, radix, width = 0) => character.charCodeAt(0).toString(radix).padStart(width, '0');
const punctuation = (escape) => (text) => text.replace(/[^a-z\d]/gi, escape);
const NAMED = { '&': '&amp;', '<': '&lt;', '"': '&quot;', '/': '&sol;', '+': '&plus;', '=': '&equals;' };
const ESCAPINGS = {
  json: (text) => JSON.stringify(text).slice(1, -1),
  php: (text) => JSON.stringify(text).slice(1, -1).replaceAll('/', '\\/'),
  unicode: punctuation((each) => `\\u${code(each, 16, 4).toUpperCase()}`),
  percent: encodeURIComponent,
  form: (text) => new URLSearchParams({ a: text }).toString().slice(2),
  decimalEntities: punctuation((each) => `&#${code(each, 10, 3)};`),
  hexEntities: punctuation((each) => `&#x${code(each, 16)};`),
  namedEntities: punctuation((each) => NAMED[each] ?? each),
};
const secrets = fc.stringMatching(/^[a-zA-Z\d][a-zA-Z\d/+=&<" _-]{10,40}[a-zA-Z\d]$/, { size: 'medium' });
const escapings = fc.array(fc.constantFrom(...Object.keys(ESCAPINGS)), { maxLength: 2 });
const escaped = (text, names) => names.reduce((inner, name) => ESCAPINGS[name](inner), text);

describe('an echo', () => {
  it('is masked however it is escaped, and the text around it stays', () => {
    fc.assert(
      fc.property(secrets, escapings, (secret, names) => {
        const around = (middle) => `İ %C3%A9 \\" &lt; [${middle}] &amp; [${middle}]`;
        expect(textMask([secret])(around(escaped(secret, names)))).toBe(around(MASK));
      }),
    );
  });

  it('is masked wherever the size limit cuts it', () => {
    fc.assert(
      fc.property(secrets, escapings, fc.nat(), (secret, names, where) => {
        const echo = escaped(secret, names);
        const shortest = escaped(secret.slice(0, 3), names).length;
        const kept = echo.slice(0, shortest + (where % (echo.length - shortest)));
        expect(textMask([secret])(`[${kept}`, true)).toBe(`[${MASK}`);
      }),
    );
  });

  it('cannot be decoded from base64, wherever in the encoded text it began', () => {
    const alphabets = fc.constantFrom('base64', 'base64url');
    fc.assert(
      fc.property(secrets, fc.nat(5), alphabets, escapings, (secret, before, alphabet, names) => {
        const echo = Buffer.from(`${'#'.repeat(before)}${secret}#`).toString(alphabet);
        const [head, tail] = textMask([secret])(escaped(echo, names)).split(MASK);
        expect(head.length).toBeLessThanOrEqual(
          escaped(echo.slice(0, Math.ceil((before * 4) / 3)), names).length,
        );
        expect(tail.length).toBeLessThanOrEqual(escaped(echo.slice(-5), names).length);
      }),
    );
  });

  it.each([
    ['Bearer tok/en-1234', 'Bearer needs TOK\\/EN-1234', `Bearer needs ${MASK}`],
    [`Basic ${btoa('ada:hunter/22')}`, `${btoa('ada:hunter/22')} is ada:hunter/22`, `${MASK} is ${MASK}`],
    [`Basic ${btoa('ada:hunter/22')}`, 'password hunter%2F22', `password ${MASK}`],
    [`Basic ${btoa('key-as-user:X')}`, 'user key-as-user', `user ${MASK}`],
    ['sid=abcdef12; Token token="ghijkl34"', 'abcdef12, ghijkl34', `${MASK}, ${MASK}`],
    ['first-key1, second-key2', '["first-key1","second-key2"]', `["${MASK}","${MASK}"]`],
    ['acct:hunter-22', 'password hunter-22', `password ${MASK}`],
    ['a%2Fb/c\\d-1234', 'a%2Fb\\/c\\\\d-1234', MASK],
    ['sk_live_0123456789abcdefghij', 'key sk_live_0123456789ab...', `key ${MASK}...`],
    ['true', '{"ok":true}', '{"ok":true}'],
  ])('of the header value %s in %j becomes %j', (value, echo, shown) => {
    const response = { status: 400, headers: { 'x-said': echo }, body: echo, truncated: false };
    expect(echoMask(secretsInHeader(value))(response)).toMatchObject({
      headers: { 'x-said': shown },
      body: shown,
    });
  });
});

describe('a history, for someone who cannot change the webhook', () => {
  const mask = hidingAddresses([], ['https://a.example/receiver/s3cret-path?team=s3cret-team']);

  it.each([
    [
      'The receiver answered. It said: no s3cret-path for s3cret-team',
      `The receiver answered. It said: no ${MASK} for ${MASK}`,
    ],
    ['It said: Cannot POST /an/older/one', `It said: Cannot POST /${MASK}`],
    ['It said: "\\/receiver\\/s3c…', `It said: "${MASK}…`],
    ['Redirected to https://ada:pw@b.example/moved?x=1', `Redirected to https://b.example/${MASK}`],
  ])('has %j as %j', (error, shown) => expect(mask.error(error)).toBe(shown));

  it('hides the address that an attempt really had, and the one that it was redirected to', () => {
    const call = mask.call({
      request: { method: 'POST', url: 'https://old.example/old-s3cret', headers: {}, body: '' },
      response: { status: 301, headers: { location: '/new-s3cret' }, body: 'old-s3cret is now new-s3cret' },
    });
    expect(call).toMatchObject({
      request: { url: `https://old.example/${MASK}` },
      response: { headers: { location: `/${MASK}` }, body: `${MASK} is now ${MASK}` },
    });
  });
});

describe('stored secrets', () => {
  const stored = {
    url: 'https://ada:pw@a.example/in?key=one&key=two',
    headers: { Authorization: 'Bearer abc' },
  };
  const shown = { url: maskUrl(stored.url), headers: { authorization: MASK } };
  const refusedFields = (typed, before = stored) => {
    try {
      return withStoredSecrets(typed, before);
    } catch (refusal) {
      return [...new Set(refusal.extras.errors.map(({ field }) => field))];
    }
  };

  it('stay behind their masks at the same origin', () => {
    expect(
      withStoredSecrets({ ...shown, url: shown.url.replace('a.example/in', 'A.example:443/new') }, stored),
    ).toEqual({
      url: 'https://ada:pw@a.example/new?key=one&key=two',
      headers: { authorization: 'Bearer abc' },
    });
    expect(withStoredSecrets({ url: maskAllButOrigin(stored.url), headers: {} }, stored).url).toBe(
      stored.url,
    );
  });

  it.each([
    ['a.example', 'b.example'],
    ['a.example', 'a.example:8443'],
    ['https', 'http'],
  ])('do not follow from %s to %s', (from, to) => {
    const moved = (url) => url.replace(from, to);
    expect(refusedFields({ ...shown, url: moved(shown.url) })).toEqual([
      'config.url',
      'config.headers.authorization',
    ]);
    expect(refusedFields({ url: moved(maskAllButOrigin(stored.url)), headers: {} })).toEqual(['config.url']);
    const retyped = { ...stored, url: moved(stored.url) };
    expect(withStoredSecrets(retyped, stored)).toEqual(retyped);
  });

  it('are not replaced by text that holds the mask', () => {
    const headers = { Authorization: `Bearer ${MASK}` };
    expect(refusedFields({ ...shown, headers })).toEqual(['config.headers.Authorization']);
  });

  it('cannot be moved to where they would be shown', () => {
    const keyAsUser = { url: 'https://the-key@a.example/', headers: {} };
    expect(refusedFields({ url: `https://${MASK}:x@a.example/`, headers: {} }, keyAsUser)).toEqual([
      'config.url',
    ]);
  });
});
