import { createHmac, randomUUID } from 'node:crypto';
import { IdentityProvider } from '@waybill/simulators';
import { HostedInstance, OWNER } from '@waybill/testing';
import { afterEach, beforeAll, describe, expect, it, onTestFinished, vi } from 'vitest';
import { KIND_DRIVERS, PROVIDER_DRIVERS } from '../drivers';
import { slack } from '../drivers/slack';
import { formWithFiles, PNG } from './files.fixture';
import { furnish } from './furnished.fixture';
import { compare, document, faultsOf, OPERATIONS } from './openapi.fixture';
import { ownProduct, startReceiver } from './product.fixture';
import { consent, formWithDestination, productWithProviders } from './providers.fixture';
import { ROUTES } from './routes.fixture';
import {
  addMember,
  guestOf,
  newMember,
  invite,
  newUser,
  newWorkspace,
  PASSWORD,
  tokenIn,
} from './team.fixture';
import { afterPassword, giveCode, turnOnSecondFactor } from './second-factor.fixture';
import { servedRoutes } from './served-routes.fixture';
import { Browser } from './single-sign-on.fixture';

const JSON_BODY = ['post', 'requestBody', 'content', 'application/json', 'schema'];

describe('the OpenAPI document, against the running product', () => {
  const product = productWithProviders('embedded', {
    WAYBILL_METRICS_TOKEN: 'a token for the metrics, long enough to be taken',
  });
  const exchanges = [];
  const succeeded = new Set();
  const origins = new Set();

  // Every request that these tests make to the product is compared with the document.
  beforeAll(() => {
    origins.add(product.instance.url);
    const send = fetch;
    const spy = vi.spyOn(globalThis, 'fetch').mockImplementation(async (url, init = {}) => {
      const response = await send(url, init);
      if (origins.has(new URL(url).origin) && !url.endsWith('openapi.json'))
        exchanges.push(await compare(url, init, response.clone()));
      return response;
    });
    return () => spy.mockRestore();
  });
  afterEach(() => {
    const seen = exchanges.splice(0);
    for (const exchange of seen) if (exchange.succeeded) succeeded.add(exchange.name);
    expect(seen.flatMap(({ name, faults }) => faults.map((fault) => `${name}: ${fault}`))).toEqual([]);
  });
  const open = (path, init) => fetch(`${product.instance.url}${path}`, { redirect: 'manual', ...init });
  const post = (path, body, headers = {}) =>
    open(path, {
      method: 'POST',
      body: JSON.stringify(body),
      headers: { 'content-type': 'application/json', ...headers },
    });

  it('is served, and has every route but those of our own pages', async () => {
    expect(await (await open('/api/openapi.json')).json()).toEqual(document);
    const served = [
      ...servedRoutes(product.instance).matchAll(
        /^route: ((?!HEAD)\w+ (?!\/\*|\/assets|\/hosted\.css|\/api\/(?:docs|openapi)).*)$/gm,
      ),
    ];
    expect(OPERATIONS.map(({ name }) => name).sort()).toEqual(
      served.map(([, route]) => route.replace(/:(\w+)/g, '{$1}')).sort(),
    );
  });

  it('describes the management routes, what they need, and their refusals', async () => {
    const { instance, admin, simulators } = product;
    const [owner, receiver, chat] = [await newWorkspace(admin), await startReceiver(), simulators.of(slack)];
    const ids = await furnish(instance, owner, { mark: 'one', receiver, slack: chat });
    const known = {
      ...ids,
      receiver: receiver.url,
      slackToken: chat.addAccount().issueToken(),
      list: 'channels',
      number: 1,
    };
    const fill = (text) => text.replace(/\{(\w+)\}/g, (_, kind) => known[kind]);
    const removes = ([name]) => /delete|leave/i.test(name);
    const routes = Object.entries(ROUTES).filter(([, [needs]]) => needs !== 'guest' && needs !== 'user');

    for (const [name, [needs, body]] of [
      ...routes.filter((route) => !removes(route)),
      ...routes.filter(removes).reverse(),
    ]) {
      const [method, path] = fill(name).split(' ');
      const { security } = OPERATIONS.find(({ pattern }) => pattern.test(`${method} /api/v1${path}`));
      const scopes = security.flatMap(({ token = [] }) => token);
      expect(scopes[0], name).toBe(
        ['read', 'forms', 'deliveries'].find((scope) => scope === (needs === 'export' ? 'read' : needs)),
      );
      expect((await guestOf(owner).request(method, path)).status).toBe(401);
      await owner.request(method, path, body && JSON.parse(fill(JSON.stringify(body))));
    }
    expect((await admin.request('POST', '/forms', {})).status).toBe(400);
    expect((await admin.request('GET', `/forms/${randomUUID()}`)).status).toBe(404);
  });

  it('describes each kind of destination, and each provider', async (context) => {
    const { admin } = product;
    for (const driver of KIND_DRIVERS) {
      const { settings } = await driver.target(product, context);
      const { formId, destination, submit, latest } = await formWithDestination(admin, {
        kind: driver.kind,
        ...settings,
      });
      const id = await submit();
      await expect.poll(latest).toMatchObject({ status: 'delivered' });
      await admin.get(`/submissions/${id}`);
      await admin.get('/submissions?search=example');
      await admin.post(`/submissions/${id}/resend`);
      await admin.get(`/forms/${formId}/workspace`);
      await admin.patch(`/destinations/${destination.id}`, { config: destination.config });
    }
    for (const driver of PROVIDER_DRIVERS) {
      const account = product.simulators.of(driver).addAccount();
      const { connection } = await consent(product, driver, account);
      await admin.patch(`/connections/${connection.id}`, { name: 'Sales' });
      await admin.post(`/connections/${connection.id}/retry`);
      if (driver === slack)
        await admin.post(`/connections/${connection.id}/reconnect`, { token: account.issueToken() });
    }
  });

  it('describes the webhook and the alert', async () => {
    const { admin, instance } = product;
    const [hook, alerts] = [await startReceiver(), await startReceiver()];
    await admin.request('PUT', '/alerts/route', { kind: 'webhook', url: alerts.url });
    await admin.post('/alerts/route/test');
    const { destination, submit, card } = await formWithDestination(admin, {
      kind: 'webhook',
      config: { url: hook.url },
    });
    await admin.post(`/destinations/${destination.id}/test`);
    await submit();
    await expect.poll(() => hook.requests).toHaveLength(2);
    await expect.poll(card).toMatchObject({ status: 'healthy' });
    await admin.patch(`/destinations/${destination.id}`, { paused: true });
    await submit();
    await instance.sql(
      `update deliveries set state = 'failed', due_at = null where destination_id = '${destination.id}' and state = 'queued'`,
    );
    await admin.patch(`/destinations/${destination.id}`, { paused: false });
    await expect.poll(() => alerts.requests).toHaveLength(2);
    expect((await admin.get('/alerts')).items).toHaveLength(1);
    await admin.patch('/alerts/settings', { allClear: true });

    for (const body of hook.bodies)
      expect(faultsOf(body, ['webhooks', 'form.submission', ...JSON_BODY])).toEqual([]);
    for (const body of alerts.bodies)
      expect(faultsOf(body, ['webhooks', 'destination.alert', ...JSON_BODY])).toEqual([]);
    expect(
      Object.keys(hook.requests[0].headers)
        .filter((name) => /^(x|webhook)-/.test(name))
        .sort(),
    ).toEqual(document.webhooks['form.submission'].post.parameters.map(({ name }) => name).sort());
    const refused = await admin.request('PATCH', `/destinations/${destination.id}`, { secret: 'new' });
    expect(refused.body.detail).toContain('rotate-secret');
  });

  it('describes the public routes', async () => {
    const { admin, instance } = product;
    const id = await admin.createForm({
      ending: { scheduler: { provider: 'calcom', url: 'https://cal.com/acme/demo' } },
    });
    for (const path of [
      `/public/v1/forms/${id}`,
      `/f/${id}`,
      `/f/${randomUUID()}`,
      '/embed.js',
      '/healthz',
      '/readyz',
    ])
      await open(path);
    await open('/metrics', { headers: { authorization: `Bearer ${instance.env.WAYBILL_METRICS_TOKEN}` } });
    await post(`/public/v1/forms/${id}/visits`, { event: 'view' });
    const { bookingToken, submissionId } = (await admin.trySubmit(id)).body;
    expect((await admin.get(`/forms/${id}/insights`)).completions).toBe(1);
    await post(`/public/v1/forms/${id}/bookings`, { token: bookingToken, provider: 'calcom', id: 'abc' });
    expect((await admin.get(`/submissions/${submissionId}`)).booking).not.toBeNull();

    const plain = await open(`/f/${id}`, {
      method: 'POST',
      body: new URLSearchParams({ email: 'ada@example.com' }),
    });
    await open(plain.headers.get('location'));
    expect(
      (await post(`/f/${id}`, { email: 'grace@example.com' }, { accept: 'application/json' })).status,
    ).toBe(200);
    expect((await post(`/f/${id}`, { email: 'nobody' })).status).toBe(400);

    const { url, secret } = await admin.post('/scheduler-webhooks', { provider: 'calcom' });
    const ping = { triggerEvent: 'PING' };
    await post(new URL(url).pathname, ping, {
      'x-cal-signature-256': createHmac('sha256', secret).update(JSON.stringify(ping)).digest('hex'),
    });
  });

  it('describes links to continue later', async () => {
    const { admin, mailbox } = product;
    const links = `/public/v1/forms/${await admin.createForm({ continueLater: true })}/links`;
    const [email, progress] = ['later@example.com', { stepIndex: 0, values: { email: 'ada@' } }];
    const { id } = await (await post(links, { sessionId: randomUUID(), email, progress })).json();
    await expect.poll(() => mailbox.to(email), { timeout: 5000 }).toHaveLength(1);
    await open(`${links}/${id}`);
    const opened = await post(`${links}/open`, {
      token: /#continue=(\S+)/.exec(mailbox.to(email)[0].text)[1],
    });
    expect((await opened.json()).saved).toMatchObject(progress);
  });

  it('describes files', async () => {
    const form = await formWithFiles(product.admin);
    const [kept, takenBack] = [await form.upload('notes.txt', Buffer.from('a')), await form.upload()];
    await form.takeBack(takenBack.id);
    expect((await form.trySubmit([takenBack])).body.goneFiles).toHaveLength(1);
    expect((await form.tryUpload('empty.txt', Buffer.alloc(0))).status).toBe(400);
    const [{ url }] = await form.filesOf(await form.submit([kept]));
    for (const headers of [{}, product.admin.headers]) await fetch(url, { headers });
  });

  it('describes single sign-on', async () => {
    const provider = await new IdentityProvider().start();
    onTestFinished(() => provider.stop());
    const { instance } = await ownProduct('embedded', provider.env);
    provider.register(instance.url);
    origins.add(instance.url);
    const [browser, person] = [new Browser(instance, provider), provider.addPerson(OWNER.email)];
    await browser.get('/single-sign-on');
    await browser.signOn(undefined);
    await browser.signOn(person);
    await browser.post('/single-sign-on/confirm', { password: OWNER.password });
    await browser.post('/allowed-domains', { domain: 'example.com' });
    await browser.get('/allowed-domains');
    await browser.get('/single-sign-on/link');
    await browser.delete('/single-sign-on/link');
    await browser.link(person);
  });

  it('describes images', async () => {
    const { url, headers } = product.admin;
    const address = `${url}/api/v1/forms/${await product.admin.createForm()}/images`;
    const uploaded = await fetch(address, { method: 'POST', headers, body: PNG });
    await fetch((await uploaded.json()).url);
  });

  it('describes the second factor, sign-ins and a change of address', async () => {
    const user = await newUser(product.instance);
    const proof = { currentPassword: PASSWORD };
    const { recoveryCodes } = await turnOnSecondFactor(user);
    await giveCode(await afterPassword(user), recoveryCodes[0]);
    await user.get('/account/security');
    await user.post('/account/second-factor/recovery-codes', proof);
    await user.post('/account/second-factor/remove', proof);
    await user.delete(`/account/sign-ins/${(await user.get('/account/sign-ins')).items[1].id}`);
    await user.delete('/account/sign-ins');

    const email = `new.${user.email}`;
    await user.delete('/account/address-change');
    await user.post('/account/address-change', { ...proof, email });
    const token = tokenIn(product.mailbox.to(email)[0].text);
    expect((await user.post('/account/address-change/confirm', { token })).user.email).toBe(email);
  });

  it('describes accounts, from the first owner on', async () => {
    const { admin, instance, mailbox } = product;
    const guest = guestOf(admin);
    await guest.post('/invitation/preview', { token: (await invite(admin, 'viewer')).token });
    await (await addMember(admin, await newUser(instance), 'viewer')).post('/workspace/leave');
    await (await newWorkspace(admin)).delete('/workspace');
    const other = await newUser(instance);
    await other.get('/session');
    await other.patch('/account', { name: 'Ada King' });
    await other.post('/account/password', { currentPassword: PASSWORD, password: `${PASSWORD}!` });
    const member = await newMember(admin, 'viewer');
    await member.delete('/session');

    await guest.get('/password-reset');
    await guest.post('/password-reset', { email: member.email });
    await expect.poll(() => mailbox.to(member.email)).toHaveLength(1);
    const token = tokenIn(mailbox.to(member.email)[0].text);
    await guest.post('/password-reset/preview', { token });
    await guest.post('/password-reset/complete', { token, password: PASSWORD });

    const fresh = await HostedInstance.start('embedded', {
      WAYBILL_OWNER_EMAIL: '',
      WAYBILL_OWNER_PASSWORD: '',
    });
    onTestFinished(() => fresh.dispose());
    origins.add(fresh.url);
    await expect.poll(() => fresh.output).toContain('#token=');
    expect(await guestOf(fresh).get('/setup')).toEqual({ needed: true });
    await guestOf(fresh).post('/setup', { token: tokenIn(fresh.output), ...OWNER });
  });

  it('has no operation that the tests above did not see succeed', () => {
    expect(OPERATIONS.map(({ name }) => name).filter((name) => !succeeded.has(name))).toEqual([]);
  });
});
