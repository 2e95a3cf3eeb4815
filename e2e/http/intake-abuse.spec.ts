import { randomUUID, scryptSync } from 'node:crypto';
import { MODES } from '@waybill/testing';
import { describe, expect, it } from 'vitest';
import { ADA, BOTH_PHASES, post, productWithTwoDoors, responses, sessionOf, times } from './intake.fixture';
import { formWithWebhook, ownProduct } from './product.fixture';

const LIMIT = 8;
const LIMITED = { WAYBILL_SUBMIT_RATE_LIMIT: String(LIMIT) };

/** The widget's request or a plain post, each with answers of its own. */
const ROUTES = [
  ({ url }, formId, headers) =>
    post(
      `${url}/public/v1/forms/${formId}/submissions`,
      JSON.stringify({ sessionId: randomUUID(), phase: 'complete', answers: ADA }),
      headers,
    ),
  ({ url }, formId, headers) =>
    post(`${url}/f/${formId}`, new URLSearchParams({ ...ADA, message: randomUUID() }), {
      accept: 'application/json',
      ...headers,
    }),
];

/** Sends more than the limit at once, by both routes and through every door. Gives how many were taken. */
async function flood(doors, formId, forwardedFor) {
  const replies = await times(LIMIT + 4, (i) =>
    ROUTES[(i >> 1) % 2](doors[i % doors.length], formId, { 'x-forwarded-for': forwardedFor(i) }),
  );
  expect(replies.filter(({ status }) => status !== 200 && status !== 429)).toEqual([]);
  return replies.filter(({ status }) => status === 200).length;
}

/** As the manual describes it. */
function proofFor(challenge) {
  const solves = (number, puzzle) =>
    scryptSync(String(number), `${challenge}:${puzzle}`, 1, { N: 256, r: 4, p: 1 })[0] === 0;
  const numbers = [];
  for (let number = 0; numbers.length < 4; number++) if (solves(number, numbers.length)) numbers.push(number);
  return numbers.join('.');
}

describe.each(MODES)('abuse, behind a proxy, %s', (mode) => {
  const product = productWithTwoDoors(mode, { ...LIMITED, WAYBILL_TRUST_PROXY: 'loopback' });
  const spamOf = async (formId) =>
    (
      await product.instance.sql(`select spam_reason from submissions where form_id = '${formId}' and spam`)
    ).map((row) => row.spam_reason);

  it('holds a session in Spam until it has its own proof of work, and then asks for none', async () => {
    const { admin, doors } = product;
    const { formId, rows } = await formWithWebhook(admin, BOTH_PHASES);
    await admin.patch(`/forms/${formId}`, { proofOfWork: true });
    const sessionId = randomUUID();
    const send = async (request, door = doors[0]) =>
      (await door.trySubmit(formId, { sessionId, phase: 'partial', answers: ADA, ...request })).body;

    const { proofWanted } = await send({ proof: '1.2.3.four' });
    expect(proofWanted).toBe(`${formId}:${sessionId}`);
    const proof = proofFor(proofWanted);
    expect(await send({ proof, sessionId: randomUUID() })).toHaveProperty('proofWanted');
    const plain = await post(`${admin.url}/f/${formId}`, new URLSearchParams(ADA));
    expect(plain.status).toBe(303);
    expect(await spamOf(formId)).toEqual(['proof', 'proof', 'proof']);
    expect(await rows()).toEqual([]);

    const repeats = await times(2, (i) => send({ proof, sessionId: sessionId.toUpperCase() }, doors[i]));
    expect(repeats).toEqual(Array(2).fill({ submissionId: expect.any(String) }));
    expect(await send({ phase: 'complete' })).not.toHaveProperty('proofWanted');
    expect(await spamOf(formId)).toEqual(['proof', 'proof']);
    expect((await rows()).map(({ event }) => event).sort()).toEqual(['complete', 'partial']);

    const trapped = { sessionId: randomUUID(), phase: 'complete' };
    expect(await send({ ...trapped, honeypot: 'x' })).not.toHaveProperty('proofWanted');
    await send({ ...trapped, proof: proofFor(`${formId}:${trapped.sessionId}`) });
    expect((await spamOf(formId)).sort()).toEqual(['honeypot', 'proof', 'proof']);
  });

  it('takes a proof that comes after the answers can no longer change', async () => {
    const { admin, instance } = product;
    const { formId, rows } = await formWithWebhook(admin);
    await admin.patch(`/forms/${formId}`, { proofOfWork: true });
    const sessionId = randomUUID();
    const { proofWanted } = (await admin.trySubmit(formId, { sessionId })).body;
    await instance.sql(`update submissions set completed_at = 1 where form_id = '${formId}'`);
    await admin.submit(formId, { sessionId, proof: proofFor(proofWanted) });
    expect([await spamOf(formId), await rows()]).toMatchObject([[], [{ event: 'complete' }]]);
  });

  it('stores a filled honeypot as spam, queues nothing, and answers as to anyone', async () => {
    const { admin } = product;
    const { formId, rows } = await formWithWebhook(admin, BOTH_PHASES);
    const { body } = await admin.trySubmit(formId, { honeypot: 'buy now' });
    expect(body).toEqual({ submissionId: expect.any(String), ending: { title: 'Thank you' } });
    const plain = await post(`${admin.url}/f/${formId}`, new URLSearchParams({ ...ADA, _gotcha: 'x' }));
    expect(plain.status).toBe(303);
    const send = sessionOf((request) => admin.submit(formId, request));
    await send('first', 'partial', { honeypot: 'x' });
    await send('now with the honeypot empty');

    expect(await spamOf(formId)).toEqual(['honeypot', 'honeypot', 'honeypot']);
    expect(await rows()).toEqual([]);
    expect(await responses(admin, formId)).toEqual([]);
    await admin.submit(formId, { honeypot: ' ' });
    expect(await rows()).toHaveLength(1);
  });

  it('catches a honeypot filled after the partial, and lets "Not spam" stand against repeats', async () => {
    const { formId, submit, rows } = await formWithWebhook(product.admin);
    const send = sessionOf(submit);
    await send('hello', 'partial');
    const id = await send('hello', 'complete', { honeypot: 'x' });
    expect([await spamOf(formId), await rows()]).toEqual([['honeypot'], []]);

    await product.admin.post(`/forms/${formId}/submissions/not-spam`, { submissionIds: [id] });
    await send('hello again', 'complete', { honeypot: 'x' });
    expect(await spamOf(formId)).toEqual([]);
    await expect.poll(rows).toMatchObject([{ status: 'delivered' }]);
  });

  it('does not show the form on a site that is not allowed, and keeps its posts as spam', async () => {
    const { admin, doors } = product;
    const { formId, rows } = await formWithWebhook(admin);
    await admin.patch(`/forms/${formId}`, { allowedOrigins: ['https://example.com'] });
    const allowed = ['https://example.com', admin.url, doors[1].url, 'null', undefined];
    const others = ['http://example.com', 'https://www.example.com', 'https://example.com.example.net'];

    for (const [i, origin] of [...allowed, ...others].entries()) {
      const headers = { 'x-forwarded-for': `192.0.2.${i}`, ...(origin && { origin }) };
      const form = await fetch(`${doors[1].url}/public/v1/forms/${formId}`, { headers });
      expect(form.status, origin).toBe(allowed.includes(origin) ? 200 : 403);
      for (const route of ROUTES) expect((await route(doors[1], formId, headers)).status).toBe(200);
    }
    expect(await rows()).toHaveLength(2 * allowed.length);
    expect(await spamOf(formId)).toEqual(Array(2 * others.length).fill('origin'));
  });

  it.each([
    ['one address', () => '192.0.2.1', '192.0.2.2'],
    ['forged hops before the real one', (i) => `198.51.100.${i}, 192.0.2.1`, '198.51.100.1'],
    [
      'ports and IPv4 written as IPv6',
      (i) => (i % 2 ? `192.0.2.1:${4000 + i}` : '::ffff:192.0.2.1'),
      '::ffff:192.0.2.2',
    ],
    ['an IPv6 /64', (i) => (i % 2 ? `2001:db8:0:1:${i}::1` : `[2001:DB8:0:1::${i}]:443`), '2001:db8:0:2::1'],
    ['what is no address', (i) => `${'x'.repeat(300)}${i}`, '192.0.2.2'],
  ])('limits %s as one client, and nobody else', async (_, forwardedFor, neighbour) => {
    const { admin, doors } = product;
    const [formId, otherForm] = await times(2, () => admin.createForm());
    expect(await flood(doors, formId, forwardedFor)).toBe(LIMIT);
    expect(await responses(admin, formId)).toHaveLength(LIMIT);
    expect((await ROUTES[0](admin, formId, { 'x-forwarded-for': neighbour })).status).toBe(200);
    expect((await ROUTES[0](admin, otherForm, { 'x-forwarded-for': forwardedFor(0) })).status).toBe(200);
  });

  it('tells a limited respondent how long to wait, on a page that still holds the answers', async () => {
    const formId = await product.admin.createForm();
    await flood(product.doors, formId, () => '192.0.2.1');
    const page = await ROUTES[1](product.admin, formId, {
      'x-forwarded-for': '192.0.2.1',
      accept: 'text/html',
    });
    expect(page.status).toBe(429);
    expect(page.body).toContain(`Try again in ${page.headers.get('retry-after')} s`);
    expect(page.body).toContain(`name="email" value="${ADA.email}"`);
  });
});

it('believes no forwarded address until a proxy is trusted, and says so once', async () => {
  const { instance, admin } = await ownProduct('embedded', LIMITED);
  expect(await flood([admin], await admin.createForm(), (i) => `192.0.2.${i}`)).toBe(LIMIT);
  await expect.poll(() => instance.output.match(/WAYBILL_TRUST_PROXY/g)).toHaveLength(1);
});
