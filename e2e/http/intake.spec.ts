import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { request as httpRequest } from 'node:http';
import { MODES } from '@waybill/testing';
import { describe, expect, it } from 'vitest';
import { ADA, BOTH_PHASES, post, responses, sessionOf, times } from './intake.fixture';
import { formWithWebhook, sharedProduct } from './product.fixture';

const SCORED = {
  notificationEmail: 'secret@example.com',
  steps: [
    {
      partialSubmit: true,
      fields: [{ key: 'email', type: 'email', label: 'Email', required: true, points: 1 }],
    },
    {
      fields: [
        { key: 'seats', type: 'number', label: 'Seats', required: true, ranges: [{ min: 50, points: 10 }] },
        { key: 'plan', type: 'dropdown', label: 'Plan', options: [{ value: 'a', label: 'A', points: 5 }] },
      ],
    },
  ],
  outcomes: [
    {
      id: 'hot',
      name: 'Secret outcome',
      when: { type: 'score', operator: 'at_least', value: 10 },
      ending: { title: 'Secret ending' },
    },
  ],
};

/** Makes the database refuse the delivery, the last write of a submission whose answers mention poison. */
const POISON = {
  embedded: [
    `create trigger poison before insert on deliveries
      when exists (select 1 from revisions where id = new.revision_id and answers like '%poison%')
      begin select raise(abort, 'poison'); end`,
  ],
  scaled: [
    `create function poison() returns trigger language plpgsql as $$ begin
      if exists (select 1 from revisions where id = new.revision_id and answers like '%poison%')
      then raise 'poison'; end if; return new; end $$`,
    'create trigger poison before insert on deliveries for each row execute function poison()',
  ],
};

describe.each(MODES)('intake, %s', (mode) => {
  const product = sharedProduct(mode);
  const urlOf = (formId) => `${product.admin.url}/public/v1/forms/${formId}`;
  const postAnswers = (formId, answers) =>
    post(
      `${urlOf(formId)}/submissions`,
      `{"sessionId":"${randomUUID()}","phase":"complete","answers":${answers}}`,
    );

  it('queues by trigger and condition before it answers, with the score computed here', async () => {
    const { admin } = product;
    const formId = await admin.createForm(SCORED);
    const hooks = {
      plain: {},
      both: BOTH_PHASES,
      partial: { config: { triggerOn: ['partial'] } },
      off: { ...BOTH_PHASES, enabled: false },
      hot: { ...BOTH_PHASES, condition: { type: 'outcome', operator: 'is', value: 'hot' } },
      huge: { condition: { type: 'score', operator: 'greater_than', value: 11 } },
    };
    const names = {};
    for (const [name, settings] of Object.entries(hooks))
      names[(await admin.addWebhook(formId, admin.url, { ...settings, paused: true })).id] = name;
    const queued = async () =>
      (await admin.activity(formId)).recent.map((row) => `${row.event} ${names[row.destinationId]}`).sort();

    const sessionId = randomUUID();
    const { body } = await admin.trySubmit(formId, { sessionId, phase: 'partial' });
    expect(Object.keys(body)).toEqual(['submissionId']);
    expect(await queued()).toEqual(['partial both', 'partial partial']);

    const complete = await admin.trySubmit(formId, {
      sessionId,
      answers: { ...ADA, seats: '50' },
      score: 99,
    });
    expect(complete.body).toEqual({ ...body, ending: { title: 'Secret ending' } });
    expect(await queued()).toEqual([
      'complete both',
      'complete hot',
      'complete plain',
      'partial both',
      'partial partial',
    ]);
    expect(await responses(admin, formId)).toMatchObject([{ score: 11, outcome: 'Secret outcome' }]);
  });

  it('shows any page the form, and nothing of its scoring or destinations', async () => {
    const formId = await product.admin.createForm(SCORED);
    await product.admin.addWebhook(formId, `${product.admin.url}/secret`, { name: 'Secret hook' });
    const reply = await fetch(urlOf(formId), { headers: { origin: 'https://example.com' } });
    const form = await reply.json();
    expect(Object.keys(form)).toEqual(['id', 'name', 'version', 'steps', 'phrases', 'countVisits']);
    expect(JSON.stringify(form)).not.toMatch(/secret|points|ranges|score/i);
    expect(reply.headers.get('access-control-allow-origin')).toBe('*');
    expect(reply.headers.get('set-cookie')).toBeNull();
  });

  it('refuses bad input by naming the field, and stores nothing', async () => {
    const { formId, rows } = await formWithWebhook(product.admin, BOTH_PHASES);
    const extras = Object.fromEntries(Array.from({ length: 51 }, (_, i) => [`extra${i}`, 'x']));
    for (const [request, ...fields] of [
      [{ sessionId: 'abc', phase: 'done' }, 'sessionId', 'phase'],
      ...[undefined, null, [], 'text'].map((answers) => [{ answers }, 'answers']),
      ...[0, 2, 1.5, '1', 1e20].map((formVersion) => [{ formVersion }, 'formVersion']),
      [{ utm: 'news' }, 'utm'],
      [{ phase: 'partial', answers: { email: ' ' } }, 'answers.email'],
      [{ answers: { email: 'ada', message: { text: 'hi' } } }, 'answers.email', 'answers.message'],
      [{ answers: { ...ADA, message: 'x'.repeat(100_001) } }, 'answers.message'],
      [{ answers: { ...ADA, ...extras } }, 'answers.extra50'],
    ]) {
      const { status, headers, body } = await product.admin.trySubmit(formId, request);
      expect([status, ...new Set(body.errors.map(({ field }) => field))]).toEqual([400, ...fields]);
      expect(headers.get('content-type')).toContain('application/problem+json');
    }
    const deep = '['.repeat(200_000) + ']'.repeat(200_000);
    for (const key of ['message', 'extra']) {
      const { body } = await postAnswers(formId, `{"email":"ada@example.com","${key}":${deep}}`);
      expect(body).toMatchObject({ status: 400, errors: [{ field: `answers.${key}` }] });
    }
    for (const text of ['', '{', 'null', deep])
      expect((await post(`${urlOf(formId)}/submissions`, text)).status).toBe(400);
    expect(await responses(product.admin, formId)).toEqual([]);
    expect(await rows()).toEqual([]);
  });

  it('loses no lead over a NUL, a lone surrogate or a key that objects inherit', async () => {
    const { formId, receiver } = await formWithWebhook(product.admin);
    await postAnswers(
      formId,
      String.raw`{"email":"ada@exam\u0000ple.com","message":"a\u0000b\ud800c \\u0000 🎉","k\u0000\udc00":"v",
        "__proto__":{"admin":true},"constructor":"Ada","toString":["a","b"]},"utm":{"utm_x\u0000":"\udfff"}`,
    );
    const answers = {
      ...ADA,
      message: 'ab\ufffdc \\u0000 🎉',
      'k\ufffd': 'v',
      _proto_: '{"admin":true}',
      constructor: 'Ada',
      toString: 'a, b',
    };
    const [stored] = await responses(product.admin, formId);
    expect([stored.answers, stored.utm]).toEqual([answers, { utm_x: '\ufffd' }]);
    await expect.poll(() => receiver.bodies.map(({ data }) => data)).toEqual([answers]);
  });

  it('takes 200 fields and an answer of 100,000 characters', async () => {
    const fields = Array.from({ length: 200 }, (_, i) => ({ key: `q${i}`, type: 'text', label: `Q${i}` }));
    const formId = await product.admin.createForm({ steps: [{ fields }] });
    const answers = { ...Object.fromEntries(fields.map(({ key }) => [key, key])), q0: '🎉'.repeat(100_000) };
    await product.admin.submit(formId, { answers });
    expect((await responses(product.admin, formId))[0].answers).toEqual(answers);
  });

  it.each([
    ['announced', { 'content-length': 50_000_000 }, '{'],
    ['chunked', {}, ' '.repeat(1024 * 1024 + 1)],
  ])('answers 413 without waiting for the end of a body over 1 MB, %s', async (_, length, start) => {
    const headers = { 'content-type': 'application/json', ...length };
    const url = `${urlOf(await product.admin.createForm())}/submissions`;
    const request = httpRequest(url, { method: 'POST', headers });
    request.write(start);
    const [response] = await once(request, 'response');
    request.destroy();
    expect(response).toMatchObject({ statusCode: 413, headers: { 'access-control-allow-origin': '*' } });
  });

  it('checks answers against the version seen, and takes none while unpublished or closed', async () => {
    const { admin } = product;
    const formId = await admin.createForm();
    const definition = {
      steps: [{ fields: [{ key: 'name', type: 'text', label: 'Name', required: true }] }],
    };
    await admin.request('PUT', `/forms/${formId}/draft`, { definition, editCount: 0 });
    await admin.submit(formId);
    await admin.post(`/forms/${formId}/publish`, {});
    await admin.submit(formId, { formVersion: 1 });
    expect((await admin.trySubmit(formId)).body.errors).toMatchObject([{ field: 'answers.name' }]);

    await admin.patch(`/forms/${formId}`, { closed: true });
    const draft = await admin.createForm({ published: false });
    for (const [id, status] of [
      [formId, 410],
      [draft, 404],
      [randomUUID(), 404],
      ['nonsense', 404],
    ]) {
      expect((await fetch(urlOf(id))).status).toBe(status);
      expect((await admin.trySubmit(id, { formVersion: 1 })).status).toBe(status);
    }
    expect(await responses(admin, formId)).toMatchObject([{ formVersion: 1 }, { formVersion: 1 }]);
  });

  it('stores a submission with its deliveries or not at all, and a bad one fails alone', async () => {
    const { admin, instance } = product;
    const { formId, submit, rows } = await formWithWebhook(admin, { paused: true });
    for (const statement of POISON[mode]) await instance.sql(statement);
    const message = (i) => (i % 10 === 5 ? 'poison' : 'fine');
    const replies = await times(40, (i) =>
      admin.trySubmit(formId, { answers: { ...ADA, message: message(i) } }),
    );
    expect(replies.map(({ status }) => status)).toEqual(
      replies.map((_, i) => (message(i) === 'fine' ? 200 : 500)),
    );
    expect(await responses(admin, formId)).toHaveLength(36);
    expect(await rows()).toHaveLength(36);

    const send = sessionOf(submit);
    await send('draft', 'partial');
    await expect(send('poison')).rejects.toThrow('500');
    expect((await responses(admin, formId))[0]).toMatchObject({
      phase: 'partial',
      answers: { message: 'draft' },
    });
  });

  it('refuses nobody while destinations come and go', async () => {
    const { admin } = product;
    const formId = await admin.createForm();
    const hooks = await times(10, () => admin.addWebhook(formId, admin.url, { paused: true }));
    let removing = true;
    const submitting = times(3, async () => {
      while (removing) await admin.submit(formId);
    });
    for (const { id } of hooks) await admin.delete(`/destinations/${id}`);
    removing = false;
    await expect(submitting).resolves.toHaveLength(3);
  });
});
