import { randomUUID } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { AdminClient, MODES } from '@waybill/testing';
import { beforeAll, describe, it } from 'vitest';
import { formWithFiles, pdf } from './files.fixture';
import { rowsAbout } from './furnished.fixture';
import { destinationTests } from './identity-destinations.fixture';
import { GRACE, inSeconds, signed, tokenFor } from './identity.fixture';
import { ADA, post, productWithTwoDoors, responses, times } from './intake.fixture';
import { formWithWebhook } from './product.fixture';
import { productWithProviders } from './providers.fixture';

const verdict = ({ status, body }) => `${status} ${body.identity ?? ''}`.trim();

describe.each(MODES)('signed identity, %s', (mode) => {
  const isScaled = mode === 'scaled';
  const product = isScaled ? productWithTwoDoors(mode) : productWithProviders(mode);
  const door = (i) => (isScaled ? product.doors[i % 2] : product.admin);
  let key;
  beforeAll(async () => {
    key = (await product.admin.post('/identity-keys')).secret;
  });
  const as = (sub, more = {}) => ({ identity: signed({ sub }, key), ...more });
  const postPlain = (formId, values, headers) =>
    post(`${product.admin.url}/f/${formId}`, new URLSearchParams(values), headers);

  if (!isScaled) describe.concurrent('at each destination', () => destinationTests(product));

  it.concurrent('sends the respondent apart from the answers, the same on a retry', async (context) => {
    const { expect } = context;
    const { receiver, submit, rows, latest } = await formWithWebhook(product.admin, {}, context);
    const identity = tokenFor(GRACE, key);
    receiver.hold();
    await submit({ identity: ` Bearer ${identity}\n`, answers: { ...ADA, respondent: 'me' } });
    await expect.poll(() => receiver.held.size).toBe(1);
    receiver.release(500);
    receiver.answer(200);
    await expect.poll(rows).toMatchObject([{ status: 'delivered', attempts: 2 }]);
    expect(receiver.bodies[1]).toEqual(receiver.bodies[0]);
    expect(receiver.bodies[0].respondent).toEqual(GRACE);
    expect(receiver.bodies[0].data).toEqual({ ...ADA, respondent: 'me' });
    expect(JSON.stringify(await latest())).not.toContain(identity.split('.')[2]);

    await submit({ identity: '', answers: { ...ADA, respondent: 'user_42' } });
    await expect.poll(() => receiver.bodies.length).toBe(3);
    expect(receiver.bodies[2]).not.toHaveProperty('respondent');
  });

  it.concurrent('refuses a bad token where none is needed, and names the cause', async ({ expect }) => {
    const { admin } = product;
    const formId = await admin.createForm({ slug: 'signed-feedback' });
    const sub = 'u1';
    for (const [identity, problem, cause] of [
      [signed({ sub }, 'another key'), 'invalid', /matches none/],
      [signed({ sub, exp: inSeconds(-600) }, 'another key'), 'invalid', /matches none/],
      [signed({ sub }, key, 'none'), 'invalid', /HS256/],
      [signed({ sub }, key, 'HS512'), 'invalid', /HS256/],
      ['undefined', 'invalid', /not a JWT/],
      ['a.b.c', 'invalid', /not a JWT/],
      [signed({ sub, pad: 'x'.repeat(9000) }, key), 'invalid', /longer than/],
      [signed({ sub, exp: Date.now() }, key), 'invalid', /milliseconds/],
      [signed({ sub, aud: 'other-form' }, key), 'invalid', /another form/],
      [signed({ sub, exp: inSeconds(-600) }, key), 'expired', /expired/],
    ]) {
      const { status, body } = await admin.trySubmit(formId, { identity });
      expect([status, body.identity, body.detail]).toEqual([401, problem, expect.stringMatching(cause)]);
    }
    expect(await responses(admin, formId)).toEqual([]);

    const send = async (aud) =>
      verdict(await admin.trySubmit(formId, { identity: signed({ sub: 7, aud, nbf: null }, key) }));
    await admin.patch(`/forms/${formId}`, { slug: 'renamed' });
    for (const aud of ['Renamed', 'signed-feedback', ['api', formId.toUpperCase()]])
      expect(await send(aud)).toBe('200');
    await admin.createForm({ slug: 'signed-feedback' });
    expect(await send('signed-feedback')).toBe('401 invalid');
  });

  it.concurrent('requires an identity from the moment that the form says so', async ({ expect }) => {
    const { admin } = product;
    const formId = await admin.createForm();
    const shown = async () => (await fetch(`${admin.url}/public/v1/forms/${formId}`)).json();
    expect(await shown()).not.toHaveProperty('requireIdentity');
    await admin.patch(`/forms/${formId}`, { requireIdentity: true });
    expect(await shown()).toHaveProperty('requireIdentity', true);
    for (const phase of ['partial', 'complete'])
      expect(verdict(await admin.trySubmit(formId, { phase }))).toBe('401 missing');
    expect(verdict(await admin.trySubmit(formId, as('u1')))).toBe('200');
  });

  it.concurrent("keeps a session its respondent's", async ({ expect }) => {
    const { admin } = product;
    const formId = await admin.createForm();
    const send = async (request) => verdict(await admin.trySubmit(formId, request));
    const sessionId = randomUUID();
    expect(await send({ sessionId, phase: 'partial' })).toBe('200');
    expect(await send(as('ann', { sessionId, phase: 'partial' }))).toBe('200');
    expect([await send(as('ben', { sessionId })), await send({ sessionId })]).toEqual(['409', '409']);
    expect(await send(as('ann', { sessionId }))).toBe('200');

    const anonymous = randomUUID();
    expect(await send({ sessionId: anonymous })).toBe('200');
    expect(await send(as('ann', { sessionId: anonymous }))).toBe('409');
    const stored = await responses(admin, formId);
    expect(stored.map(({ phase, respondent }) => [phase, respondent?.id])).toEqual([
      ['complete', undefined],
      ['complete', 'ann'],
    ]);
  });

  it.concurrent('takes one response from each person, however they race', async ({ expect }) => {
    const { admin } = product;
    const formId = await admin.createForm({ onePerRespondent: true });
    const requests = Array.from({ length: 48 }, (_, i) => as(`u${i % 3}`, { sessionId: randomUUID() }));
    // Half of them complete a partial, which is an update rather than an insert.
    await times(24, (i) => admin.submit(formId, { ...requests[i], phase: 'partial' }));
    const [replies, unsigned] = await Promise.all([
      times(48, (i) => door(i).trySubmit(formId, requests[i])),
      times(4, (i) => door(i).trySubmit(formId)),
    ]);
    expect(unsigned.map(verdict)).toEqual(Array(4).fill('200'));
    expect(replies.map(verdict).sort()).toEqual([
      ...Array(3).fill('200'),
      ...Array(45).fill('409 already_responded'),
    ]);
    const complete = (await responses(admin, formId)).filter(({ phase }) => phase === 'complete');
    expect(complete.flatMap(({ respondent }) => respondent?.id ?? []).sort()).toEqual(['u0', 'u1', 'u2']);
  });

  it.concurrent('counts earlier responses and Spam, until they are deleted', async ({ expect }) => {
    const { admin } = product;
    const formId = await admin.createForm();
    const send = async (request) => verdict(await admin.trySubmit(formId, request));
    const sessionId = randomUUID();
    const ids = [await admin.submit(formId, as('ann', { sessionId })), await admin.submit(formId, as('ann'))];
    await admin.submit(formId, as('ben', { honeypot: 'filled' }));
    await admin.patch(`/forms/${formId}`, { onePerRespondent: true });

    for (const request of [as('ann'), as('ann', { phase: 'partial' }), as('ben')])
      expect(await send(request)).toBe('409 already_responded');
    expect(await send(as('Ann'))).toBe('200');
    expect(await admin.submit(formId, as('ann', { sessionId }))).toBe(ids[0]);
    expect(await admin.submit(formId, as('ann', { sessionId, answers: { ...ADA, message: 'More' } }))).toBe(
      ids[0],
    );
    expect(
      verdict(await admin.trySubmit(await admin.createForm({ onePerRespondent: true }), as('ann'))),
    ).toBe('200');
    for (const id of ids) await admin.delete(`/submissions/${id}`);
    expect(await send(as('ann'))).toBe('200');
  });

  it.concurrent('reads `_identity` in a plain post, and tells repeats from people', async ({ expect }) => {
    const formId = await product.admin.createForm({ onePerRespondent: true });
    const from = (sub, more) => postPlain(formId, { ...ADA, _identity: signed({ sub }, key), ...more });
    const replies = [
      await from('ann'),
      await from('ann'),
      await from('ben'),
      await from('ann', { message: 'Again' }),
    ];
    expect(replies.map(({ status }) => status)).toEqual([303, 303, 303, 409]);
    expect(await responses(product.admin, formId)).toMatchObject([
      { respondent: { id: 'ben' } },
      { respondent: { id: 'ann' } },
    ]);
    expect((await responses(product.admin, formId))[0].answers).toEqual(ADA);
  });

  it.concurrent('keeps what was typed into a plain post that it refuses', async ({ expect }) => {
    const formId = await product.admin.createForm();
    const message = 'A <long> thought';
    const expired = signed({ sub: 'ann', exp: inSeconds(-600) }, key);
    const refused = await postPlain(formId, { ...ADA, message, _identity: expired });
    expect(refused.status).toBe(401);
    expect(refused.body).toContain('Please sign in again.');
    expect(refused.body).toContain('>A &lt;long&gt; thought<');
    expect(refused.body).not.toContain(expired);
    const asJson = await postPlain(formId, { ...ADA, _identity: expired }, { accept: 'application/json' });
    expect(verdict(asJson)).toBe('401 expired');

    const _identity = signed({ sub: 'ann' }, key);
    const toCorrect = await postPlain(formId, { email: 'ada', _identity });
    expect(toCorrect.body).toContain(`name="_identity" value="${_identity}"`);
  });

  it.concurrent('finds and exports the respondent, and imports none', async ({ expect }) => {
    const { admin } = product;
    const formId = await admin.createForm();
    const path = `/forms/${formId}/submissions`;
    const lines = async () => (await admin.get(`${path}.csv`)).trim().split('\r\n');
    await admin.submit(formId);
    const [unsigned] = await lines();
    expect(unsigned).toMatch(/Other UTM$/);
    const id = await admin.submit(formId, { identity: tokenFor({ ...GRACE, name: '=Grace' }, key) });
    // Large answers are read by a query of their own.
    const large = await admin.submit(formId, as('large', { answers: { ...ADA, message: 'x'.repeat(4500) } }));

    const found = async (search) =>
      (await admin.get(`${path}?search=${search}`)).items.map((item) => item.id);
    for (const search of ['USER_42', 'grace@example', 'enterprise'])
      expect(await found(search)).toEqual([id]);
    expect([await found('large'), await found('traits')]).toEqual([[large], []]);
    expect((await admin.get(`/submissions/${id}`)).respondent.traits).toEqual(GRACE.traits);
    const exported = await lines();
    expect(exported[0]).toBe([unsigned, 'ID', 'email', 'name', 'traits'].join(',Verified respondent '));
    expect(exported[2]).toContain(`user_42,grace@example.com,'=Grace,"{""plan"":""enterprise""`);

    const copy = await admin.createForm();
    const headers = { ...admin.headers, 'content-type': 'text/csv' };
    await post(`${admin.url}/api/v1/forms/${copy}/submissions/import`, exported.join('\r\n'), headers);
    const imported = await responses(admin, copy);
    expect(imported).toHaveLength(3);
    expect(JSON.stringify(imported)).not.toContain('user_42');
  });

  it('keeps no token, and erases the respondent with the response', async (context) => {
    const { expect } = context;
    const { admin, instance } = product;
    const { submit, rows } = await formWithWebhook(admin, {}, context);
    const secret = `secret-${randomUUID()}`;
    const identity = tokenFor({ id: secret, name: secret, traits: { secret } }, key);
    const id = await submit({ identity });
    await expect.poll(rows).toMatchObject([{ status: 'delivered' }]);
    if (isScaled) await instance.sql('analyze');
    const traces = async (text) => {
      const folder = join(instance.folder.path, 'data');
      const elsewhere = isScaled
        ? JSON.stringify(await instance.sql("select * from pg_stats where schemaname = 'public'"))
        : readdirSync(folder)
            .map((name) => readFileSync(join(folder, name), 'latin1'))
            .join();
      return (
        (await rowsAbout(instance, [text])).length + Number((elsewhere + instance.output).includes(text))
      );
    };
    expect(await traces(identity.split('.')[2])).toBe(0);
    expect(await traces(secret)).toBeGreaterThan(1);
    await admin.delete(`/submissions/${id}`);
    expect(await traces(secret)).toBe(0);
  });

  // Scaled out, this product has nowhere to keep files.
  it.concurrent.skipIf(isScaled)('keeps no file from someone who may not answer', async ({ expect }) => {
    const { formId, tryUpload, post } = await formWithFiles(product.admin, {}, { requireIdentity: true });
    const upload = (token) => tryUpload('cv.pdf', pdf(), token && { 'x-waybill-identity': token });
    const kept = async () =>
      (await product.instance.sql(`select id from files where form_id = '${formId}'`)).length;
    const refused = [
      undefined,
      signed({ sub: 'u1' }, 'not the key'),
      signed({ sub: 'u1', exp: inSeconds(-600) }, key),
    ];
    expect((await Promise.all(refused.map(upload))).map(verdict)).toEqual([
      '401 missing',
      '401 invalid',
      '401 expired',
    ]);
    expect(
      verdict(
        await post([
          ['email', ADA.email],
          ['cv', pdf(), 'cv.pdf'],
        ]),
      ),
    ).toBe('401 missing');
    await expect.poll(kept).toBe(0);
    expect(verdict(await upload(signed({ sub: 'u1' }, key)))).toBe('201');
    expect(await kept()).toBe(1);
  });

  it.concurrent("rotates a workspace's keys, in every process at once", async ({ expect }) => {
    const { id } = await product.admin.post('/workspaces', { name: 'Rotating' });
    const admin = new AdminClient(product.admin.url, { ...product.admin.headers, 'x-waybill-workspace': id });
    const formId = await admin.createForm({ requireIdentity: true });
    const send = (secret) => door(1).trySubmit(formId, { identity: signed({ sub: 'u1' }, secret) });
    expect((await send(key)).body.detail).toMatch(/no identity key/);

    const supplied = 'schlüssel that the backend already has';
    const old = await admin.post('/identity-keys', { name: 'Old', secret: `${supplied}\n` });
    const fresh = await admin.post('/identity-keys', {});
    expect([verdict(await send(supplied)), verdict(await send(key))]).toEqual(['200', '401 invalid']);
    const { items } = await admin.get('/identity-keys');
    expect(items.map(({ name, lastUsedAt }) => [name, lastUsedAt])).toEqual([
      ['Old', expect.any(String)],
      [null, null],
    ]);
    const kept = JSON.stringify([items, await product.instance.sql('select * from identity_keys')]);
    for (const secret of [supplied, fresh.secret]) expect(kept).not.toContain(secret);
    for (const secret of [supplied, 'short'])
      expect((await admin.request('POST', '/identity-keys', { secret })).status).toBe(400);

    await admin.delete(`/identity-keys/${old.id}`);
    expect([verdict(await send(supplied)), verdict(await send(fresh.secret))]).toEqual([
      '401 invalid',
      '200',
    ]);
    const last = await admin.request('DELETE', `/identity-keys/${fresh.id}`);
    expect([last.status, last.body.detail]).toEqual([409, expect.stringContaining('Demo request')]);
    await admin.delete(`/identity-keys/${fresh.id}?force=true`);

    const added = await times(7, () => admin.request('POST', '/identity-keys'));
    expect(added.map(({ status }) => status).sort()).toEqual([201, 201, 201, 201, 201, 409, 409]);
  });
});
