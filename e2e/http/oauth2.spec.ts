import { TokenServerSimulator } from '@waybill/simulators';
import { MODES } from '@waybill/testing';
import { afterAll, beforeAll, describe, it } from 'vitest';
import { times } from './intake.fixture';
import { sharedProduct, startReceiver } from './product.fixture';
import { formWithDestination } from './providers.fixture';

// With two workers where this machine can, so that they must share one token.
const mode = MODES.at(-1);

describe.concurrent(`OAuth client credentials, ${mode}`, () => {
  const product = sharedProduct(mode);
  beforeAll(() => mode === 'scaled' && product.instance.add('worker').then(() => undefined));
  // Each worker keeps its own note of a refused token, so an exact count of tokens needs a single one.
  const withOneWorker = sharedProduct('embedded');
  const server = new TokenServerSimulator();
  beforeAll(() => server.start());
  afterAll(() => server.stop());

  const entered = (client, more) => ({
    tokenUrl: server.tokenUrl,
    clientId: client.id,
    clientSecret: client.secret,
    ...more,
  });
  const tryConnect = (client, more, admin = product.admin) =>
    admin.request('POST', '/connections', { provider: 'oauth2', client: entered(client, more) });

  async function connected(clientSettings = {}, more = {}, { admin } = product) {
    const client = Object.assign(server.addClient(), clientSettings);
    const { id } = (await tryConnect(client, more, admin)).body;
    const config = { url: `${server.url}/leads`, body: { email: '{{ answers.email }}' } };
    const form = await formWithDestination(admin, { kind: 'request', connectionId: id, config });
    return {
      ...form,
      id,
      client,
      connection: () => admin.get(`/connections/${id}`),
      reconnect: (changes) =>
        admin.post(`/connections/${id}/reconnect`, { client: entered(client, changes) }),
    };
  }

  it('proves a client as people paste it, in the way that its server takes, and names what is wrong', async ({
    expect,
  }) => {
    const client = Object.assign(server.addClient(), { ways: ['body'] });
    const saved = await tryConnect(client, { clientSecret: ` "${client.secret}"\n`, audience: 'crm' });
    expect(saved).toMatchObject({ status: 201, body: { facts: { sendAs: 'body', origins: server.url } } });
    expect(client.tokenRequests.at(-1).body).toMatchObject({ audience: 'crm' });
    expect(JSON.stringify(saved.body)).not.toContain(client.secret);

    const faultOf = async (more) => (await tryConnect(client, more)).body.errors[0].field;
    expect(await faultOf({ clientSecret: 'wrong' })).toBe('client.clientSecret');
    expect(await faultOf({ scope: 'leads:wrte' })).toBe('client.scope');
    expect(await faultOf({ tokenUrl: `${server.tokenUrl}?client_secret=x` })).toBe('client.tokenUrl');
    client.fail('/oauth/token', { reply: { status: 404 } }, 2);
    expect(await faultOf()).toBe('client.tokenUrl');
  });

  it('gets one new token for all who meet a 401, where no expiry is told', async ({ expect }) => {
    const { client, submit, card, latest } = await connected({ tokenSeconds: Infinity });
    client.expireTokens();
    await times(8, () => submit());
    await expect.poll(card).toMatchObject({ status: 'healthy', deliveredCount: 8 });
    expect([client.tokenRequests.length, client.received.length]).toEqual([2, 8]);
    const history = JSON.stringify(await latest());
    expect([...client.tokens.keys()].filter((token) => history.includes(token))).toEqual([]);
  });

  it('renews a token before it expires', async ({ expect }) => {
    const { client, submit, card } = await connected({ tokenSeconds: 0.001 });
    client.tokenSeconds = 3600;
    await submit();
    await expect.poll(card).toMatchObject({ deliveredCount: 1 });
    expect(client.requests.map(({ path }) => path)).toEqual(['/oauth/token', '/oauth/token', '/leads']);
  });

  it('retries while the token server is down, and needs reconnecting once it refuses', async ({ expect }) => {
    const { id, client, submit, latest, connection, reconnect } = await connected();
    client.expireTokens();
    client.fail('/oauth/token', { reply: { status: 503 } });
    await submit();
    await expect.poll(latest).toMatchObject({ status: 'delivered', attempts: 2 });
    expect((await latest()).transcript[0].error).toContain('answered HTTP 503');

    client.secret = 'the-new-secret';
    client.expireTokens();
    await submit();
    await expect.poll(latest).toMatchObject({ status: 'failed', attempts: 1 });
    expect((await connection()).error).toContain("refused the client's credentials (invalid_client)");
    await reconnect();
    expect(await product.admin.post(`/connections/${id}/retry`, {})).toMatchObject({ count: 1 });
    await expect.poll(() => client.received).toHaveLength(2);
  });

  it('leaves the connection working when one address refuses every token, and asks for few', async ({
    expect,
  }) => {
    const { client, submit, latest, connection } = await connected({}, {}, withOneWorker);
    client.fail('/leads', { reply: { status: 401 } }, 3);
    await submit();
    await expect
      .poll(async () => (await latest()).transcript[1]?.error)
      .toContain('does not accept the token');
    expect([(await connection()).brokenAt, client.tokenRequests.length]).toEqual([null, 2]);
  });

  it('sends the token only where the connection says, also once that has changed', async (context) => {
    const { expect } = context;
    const other = await startReceiver(context);
    const { destination, submit, latest, reconnect } = await connected();
    const point = () =>
      product.admin.request('PATCH', `/destinations/${destination.id}`, { config: { url: other.url } });
    expect(await point()).toMatchObject({ status: 400, body: { errors: [{ field: 'config.url' }] } });

    await reconnect({ apiOrigins: [`${other.url}/any/path`] });
    expect((await point()).status).toBe(200);
    await reconnect();
    await submit();
    await expect.poll(async () => (await latest()).error).toContain(`may go only to ${server.url}`);
    expect(other.requests).toEqual([]);
  });

  it('guards the token URL and the instance that comes with a token', async (context) => {
    const { expect } = context;
    const closed = await startReceiver(context, '127.0.0.2');
    const client = Object.assign(server.addClient(), { instanceUrl: closed.url });
    for (const more of [{}, { tokenUrl: closed.url }])
      expect((await tryConnect(client, more)).body.errors).toMatchObject([
        { field: 'client.tokenUrl', message: expect.stringContaining('127.0.0.2 is a private address') },
      ]);
    expect(closed.requests).toEqual([]);

    client.instanceUrl = `${server.url}/`;
    expect((await tryConnect(client)).body.facts).toMatchObject({ instanceUrl: server.url });
  });
});
