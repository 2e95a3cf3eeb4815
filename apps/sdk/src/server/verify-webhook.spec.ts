import { createHmac } from 'node:crypto';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { verifyWebhook, WebhookVerificationError } from './verify-webhook';

function signed(secret, data, timestamp = Math.floor(Date.now() / 1000)) {
  const body = JSON.stringify({ id: 'key', data });
  const key = secret.startsWith('whsec_') ? Buffer.from(secret.slice(6), 'base64') : secret;
  const signature = createHmac('sha256', key).update(`key.${timestamp}.${body}`).digest('base64');
  const headers = {
    'webhook-id': 'key',
    'webhook-timestamp': String(timestamp),
    'webhook-signature': `v1,${signature}`,
  };
  return { body, headers, secret };
}

const text = fc.string({ unit: 'grapheme' });
const secrets = fc.oneof(
  fc.stringMatching(/^whsec_[\w+/-]{2,40}={0,2}$/),
  text.map((secret) => `s${secret}s`),
);

it('takes every secret that Waybill takes, with the body and headers as any framework gives them', () => {
  fc.assert(
    fc.property(secrets, text, (secret, name) => {
      const request = signed(secret, { name });
      const bytes = new TextEncoder().encode(request.body);
      for (const variant of [
        {},
        { body: Buffer.from(bytes), secret: `${secret}\n` },
        { body: bytes.buffer, headers: new Headers(request.headers) },
        { headers: { ...request.headers, 'set-cookie': ['a', 'b'], origin: undefined } },
      ])
        expect(verifyWebhook({ ...request, ...variant }).data).toEqual({ name });
    }),
  );
});

it('refuses a body of which any byte was changed', () => {
  fc.assert(
    fc.property(secrets, text, fc.nat(), fc.integer({ min: 1, max: 255 }), (secret, name, at, flip) => {
      const request = signed(secret, { name });
      const body = Buffer.from(request.body);
      body[at % body.length] ^= flip;
      expect(() => verifyWebhook({ ...request, body })).toThrow(WebhookVerificationError);
    }),
  );
});

it.each([
  ['another secret', { ...signed('one', {}), secret: 'other' }, /No matching signature/],
  ['no signature', { ...signed('one', {}), headers: {} }, /Missing required headers/],
  ['no body', { ...signed('one', {}), body: undefined }, /no body/],
  ['a replay', signed('one', {}, Math.floor(Date.now() / 1000) - 301), /too old/],
])('refuses %s with a 401', (_, request, cause) => {
  expect(() => verifyWebhook(request)).toThrow(
    expect.objectContaining({ status: 401, message: expect.stringMatching(cause) }),
  );
});

it("tells the receiver's own faults apart, and names them", () => {
  const request = signed('one', {});
  const fault = (message) =>
    expect.objectContaining({ name: 'TypeError', message: expect.stringMatching(message) });
  expect(() => verifyWebhook({ ...request, body: JSON.parse(request.body) })).toThrow(fault(/raw body/));
  for (const secret of [undefined, ' '])
    expect(() => verifyWebhook({ ...request, secret })).toThrow(fault(/no secret/));
});
