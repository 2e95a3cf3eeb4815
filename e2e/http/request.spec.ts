import { describe, expect, it } from 'vitest';
import { sharedProduct, startReceiver } from './product.fixture';
import { formWithDestination } from './providers.fixture';
import { newApiToken, statusOf } from './team.fixture';

const MASK = '********';
const JSON_REPLY = { 'content-type': 'application/json' };

describe.concurrent('a custom request', () => {
  const product = sharedProduct('embedded');

  async function setUp(context, { path = '/leads', ...config }, settings = {}) {
    const receiver = await startReceiver(context);
    const given = { url: receiver.url + path, ...config };
    const form = await formWithDestination(product.admin, { kind: 'request', config: given, ...settings });
    const change = (changed) =>
      product.admin.patch(`/destinations/${form.destination.id}`, { config: changed });
    return { receiver, change, given, ...form };
  }

  it('sends what its templates say, under the key of the delivery, and keeps none of it after an erasure', async (context) => {
    const { receiver, destination, submit, latest } = await setUp(context, {
      method: 'put',
      path: '/leads/{{ answers.email }}?form={{ form.id }}',
      basicAuth: { username: 'waybill', password: 'pässword' },
      body: '{"text": "Lead: {{ answers.message }}", "score": "{{ submission.score }}"}',
    });
    const methods = [];
    receiver.behaviour = (response) => response.end(String(methods.push(response.req.method)));
    const id = await submit({ email: 'ada@example.com', message: '", "admin": "1' });

    await context.expect.poll(latest).toMatchObject({ status: 'delivered' });
    expect(destination.config.fieldsUsed).toEqual(['email', 'message']);
    expect(methods).toEqual(['PUT']);
    expect(receiver.bodies).toEqual([{ text: 'Lead: ", "admin": "1', score: 0 }]);
    expect(receiver.requests[0]).toMatchObject({
      path: `/leads/ada%40example.com?form=${destination.formId}`,
      headers: {
        'idempotency-key': `submission:${id}:complete:request:0`,
        authorization: `Basic ${Buffer.from('waybill:pässword').toString('base64')}`,
      },
    });

    const sql = `select * from attempts where delivery_id = '${(await latest()).id}'`;
    const kept = async () => JSON.stringify(await product.instance.sql(sql));
    expect(await kept()).toMatch(/ada%40.*Lead:/);
    await product.admin.delete(`/submissions/${id}`);
    expect(await kept()).not.toMatch(/ada%40|Lead:/);
  });

  it('is retried with the corrected template, and its history keeps what each attempt sent', async (context) => {
    const { receiver, destination, submit, latest, change } = await setUp(context, {
      path: '/leads/{{ answers.message }}',
      body: { mail: '{{ answers.email }}' },
      replyRule: { path: 'ok', value: true },
    });
    receiver.behaviour = (response, { body }) =>
      response.writeHead(200, JSON_REPLY).end(JSON.stringify({ ok: 'email' in JSON.parse(body) }));
    await submit({ email: 'ada@example.com', message: '..' });
    await context.expect.poll(latest).toMatchObject({ status: 'failed', attempts: 1 });
    expect(receiver.requests).toEqual([]);

    await change({ url: `${receiver.url}/leads` });
    await product.admin.post(`/destinations/${destination.id}/retry`);
    await context.expect.poll(async () => (await latest()).transcript[1]?.outcome).toBe('retry');
    await change({ body: { email: '{{ answers.email }}' } });

    await context.expect.poll(latest).toMatchObject({ status: 'delivered' });
    const { transcript } = await latest();
    expect(transcript[0].error).toContain('another path');
    expect(transcript[1]).toMatchObject({
      request: { body: '{"mail":"ada@example.com"}' },
      error:
        'The receiver answered HTTP 200, but its reply does not have "ok" set to true. It said: {"ok":false}',
    });
    expect(transcript.at(-1).request.body).toBe('{"email":"ada@example.com"}');
  });

  it('masks echoed secrets, and the path from someone who may only read', async (context) => {
    const { receiver, destination, formId, submit, latest } = await setUp(context, {
      path: '/hooks/a-private-path/{{ submission.id }}?token=query/secret',
      headers: { 'X-Api-Key': 'header/secret' },
      body: { api_key: 'body/secret' },
    });
    receiver.behaviour = (response, request) =>
      response.writeHead(400).end(JSON.stringify(request).replaceAll('/', '\\/'));
    await submit();
    await context.expect.poll(async () => (await latest()).transcript[0]?.httpStatus).toBe(400);

    const { id } = await latest();
    const seenBy = async (client) =>
      JSON.stringify(
        await Promise.all([
          client.get(`/deliveries/${id}`),
          client.get(`/destinations/${destination.id}`),
          client.activity(formId),
        ]),
      );
    expect(await seenBy(product.admin)).toContain('a-private-path');
    expect(await seenBy(product.admin)).not.toMatch(/\/secret/);
    expect(await seenBy(await newApiToken(product.admin, ['read']))).not.toMatch(/\/secret|a-private-path/);
    const stored = await product.instance.sql(`select * from attempts where delivery_id = '${id}'`);
    expect(JSON.stringify(stored)).not.toMatch(/\/secret/);
  });

  it('signs in through an OAuth client, and renews a token that is refused', async (context) => {
    const [tokens, receiver] = [await startReceiver(context), await startReceiver(context)];
    tokens.behaviour = (response) =>
      response
        .writeHead(200, JSON_REPLY)
        .end(JSON.stringify({ access_token: `issued-${tokens.requests.length}` }));
    receiver.behaviour = (response, { headers }) =>
      response.writeHead(headers.authorization === 'Bearer issued-2' ? 201 : 401).end(headers.authorization);
    const client = {
      tokenUrl: tokens.url,
      clientId: 'id',
      clientSecret: 'secret',
      apiOrigins: [receiver.url],
    };
    const connection = await product.admin.post('/connections', { provider: 'oauth2', client });
    const { destination, submit, latest } = await formWithDestination(product.admin, {
      kind: 'request',
      connectionId: connection.id,
      config: { url: receiver.url, body: {} },
    });
    await submit();

    await context.expect.poll(latest).toMatchObject({ status: 'delivered', attempts: 1 });
    expect((await latest()).transcript[0].earlier).toMatchObject([{ response: { status: 401 } }]);
    expect(JSON.stringify(await latest())).not.toContain('issued-');
    const moved = await product.admin.request('PATCH', `/destinations/${destination.id}`, {
      config: { url: tokens.url },
    });
    expect(moved.body.errors).toMatchObject([{ field: 'config.url' }]);
  });

  it('is previewed with a response, without being sent', async (context) => {
    const { admin } = product;
    const { receiver, destination, formId, submit } = await setUp(
      context,
      {
        headers: { Authorization: 'Bearer the-token' },
        body: { to: '{{ answers.email }}', on: '{{ event }}' },
      },
      { enabled: false },
    );
    const path = `/forms/${formId}/destinations/preview`;
    const request = { kind: 'request', destinationId: destination.id, config: destination.config };
    const preview = (more) => admin.post(path, { ...request, ...more });
    expect(await preview()).toMatchObject({
      submissionId: null,
      request: { headers: { authorization: MASK } },
    });

    const first = await submit({ email: 'first@example.com' });
    const last = await submit({ email: 'last@example.com' });
    expect(await preview()).toMatchObject({
      submissionId: last,
      request: {
        method: 'POST',
        url: `${receiver.url}/leads`,
        body: '{"to":"last@example.com","on":"complete"}',
      },
    });
    expect(
      (await preview({ submissionId: first, event: 'booking', config: { url: '' } })).request,
    ).toMatchObject({
      url: '',
      body: '{"to":"first@example.com","on":"booking"}',
    });
    expect(await preview({ config: { url: `${receiver.url}/{{ answers.message }}` } })).toMatchObject({
      request: null,
      error: expect.stringContaining('{{ answers.message }}'),
    });
    const misspelt = await admin.request('POST', path, {
      ...request,
      config: { body: { a: ['{{ answers.emial }}'] } },
    });
    expect(misspelt.body.errors).toMatchObject([{ field: 'config.body.a.0' }]);

    const otherForm = `/forms/${await admin.createForm()}/destinations/preview`;
    const unsaved = { kind: 'request', config: { url: receiver.url, body: {} } };
    expect(await statusOf(admin, 'POST', otherForm, request)).toBe(404);
    expect(await statusOf(admin, 'POST', otherForm, { ...unsaved, submissionId: first })).toBe(404);
    const nonReader = await newApiToken(admin, ['forms']);
    expect(await statusOf(nonReader, 'POST', path, { ...request, submissionId: first })).toBe(403);
    expect((await nonReader.post(path, request)).request.body).toContain('sample@example.com');
    expect(receiver.requests).toEqual([]);
  });
});
