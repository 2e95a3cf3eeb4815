import { randomUUID } from 'node:crypto';
import { IdentityProvider, SlackSimulator } from '@waybill/simulators';
import { AdminClient, Mailbox, MODES, Receiver } from '@waybill/testing';
import { afterAll, beforeAll, describe, expect, it, vi } from 'vitest';
import { ACCOUNT_CALLS } from './audit-account-calls.fixture';
import { probeOf } from './audit-probe.fixture';
import { PLANTED, WORKSPACE_CALLS } from './audit-workspace-calls.fixture';
import { furnish } from './furnished.fixture';
import { OPERATIONS } from './openapi.fixture';
import { ROUTES } from './routes.fixture';
import { sharedApi } from './shared-api.fixture';
import { guestOf, newWorkspace } from './team.fixture';

/**
 * A route is called by an owner, with its body from routes.fixture.ts. Where that would fail or change nothing, it has
 * a function here that prepares for it, and may give another `client`, `probe`, `ids`, `query` or `body`.
 */
const CALLS = { ...ACCOUNT_CALLS, ...WORKSPACE_CALLS };

const shapeOf = (name) => name.replace('/api/v1', '').replace(/\{\w+\}/g, '*');
const routes = Object.entries(ROUTES).map(([name, [needs, body]]) => {
  const operation = OPERATIONS.find((each) => shapeOf(each.name) === shapeOf(name));
  const [method, path] = name.split(' ');
  return { name, method, path, needs, body, declared: operation?.['x-records'] };
});
const removes = ({ name }) => /delete|leave|erase/i.test(name);
const inOrder = [...routes.filter((route) => !removes(route)), ...routes.filter(removes).reverse()];

const [receiver, slack, provider, mailbox] = await Promise.all([
  Receiver.start(),
  new SlackSimulator().start(),
  new IdentityProvider().start(),
  Mailbox.start(),
]);
afterAll(() => Promise.all([receiver, slack, provider, mailbox].map((server) => server.stop())));

// With no worker running, no row changes but by a request.
describe.runIf(MODES.includes('scaled'))('what each management route writes to the audit log', () => {
  const product = sharedApi('scaled', { ...slack.env, ...provider.env, ...mailbox.env });
  const secrets = new Set(Object.values(PLANTED));
  let world;

  beforeAll(async () => {
    // Whatever passes in or out under such a name is a secret too.
    const note = (name, value) => {
      if (/token|secret|password|^key|code|cookie/i.test(name))
        for (const each of [value].flat()) if (each?.length >= 10) secrets.add(each);
      return value;
    };
    const { request } = AdminClient.prototype;
    const spy = vi.spyOn(AdminClient.prototype, 'request').mockImplementation(async function (...given) {
      const reply = await request.apply(this, given);
      JSON.stringify([given, reply.body], note);
      return reply;
    });

    const { instance, admin } = product;
    provider.register(instance.url);
    const owner = await newWorkspace(admin);
    const ids = await furnish(instance, owner, { mark: 'audited', receiver, slack });
    ids.submission = await owner.submit(ids.form, { answers: { email: PLANTED.answer } });
    const slackToken = slack.addAccount().issueToken();
    Object.assign(ids, {
      receiver: `${receiver.url}/${PLANTED.secret}`,
      slackToken,
      list: 'channels',
      number: 1,
    });
    world = { instance, admin, owner, ids, slack, provider, mailbox, probe: await probeOf(instance) };
    return () => (spy.mockRestore(), world.probe.close());
  });

  async function prepare(route) {
    const given = (await CALLS[route.name]?.(world)) ?? {};
    const { probe = world.probe, client = world.owner, query = '', body = route.body } = given;
    const ids = { ...world.ids, ...given.ids };
    const send = (from = client, instead = {}) => {
      const fill = (text) => text.replace(/\{(\w+)\}/g, (_, kind) => instead[kind] ?? ids[kind]);
      const sent = 'body' in instead ? instead.body : body && JSON.parse(fill(JSON.stringify(body)));
      return (
        given.send?.(from, fill(route.path)) ?? from.request(route.method, fill(route.path) + query, sent)
      );
    };
    return { probe, client, send, takesJson: typeof body === 'object' };
  }

  async function expectRefusalsUnrecorded({ needs, path }, { probe, client, send, takesJson }) {
    const call = (...how) => probe.watching(() => send(...how));
    const invented = Object.fromEntries(
      [...path.matchAll(/\{(\w+)\}/g)].map(([, kind]) => [kind, randomUUID()]),
    );
    const refused = [
      ...(needs === 'guest' ? [] : [await call(guestOf(client))]),
      ...(path.includes('{') ? [await call(client, invented)] : []),
      ...(takesJson ? [await call(client, { body: [] })] : []),
    ];
    for (const { status, written } of refused)
      expect({ isRefused: status >= 400, written }).toEqual({ isRefused: true, written: [] });
  }

  async function expectUndoneWithoutEntry({ probe, send }) {
    const { status, body, changed } = await probe.withLogBroken(send);
    expect({ status, changed }, JSON.stringify(body)).toEqual({ status: 500, changed: [] });
  }

  it('has no preparation for a route that is not listed', () => {
    expect(Object.keys(CALLS).filter((name) => !(name in ROUTES))).toEqual([]);
  });

  it.for(inOrder.map((route) => [route.name, route]))('%s', async ([, route]) => {
    const { declared } = route;
    expect(declared, 'Run `npm run openapi`.').toBeDefined();
    let prepared = await prepare(route);
    if (declared.length > 0) await expectUndoneWithoutEntry(prepared);
    // A provider's code works once. Any other request must still work after it was undone.
    if (route.path.endsWith('/finish')) prepared = await prepare(route);
    await expectRefusalsUnrecorded(route, prepared);

    const { status, body, written } = await prepared.probe.watching(prepared.send);
    expect(status, JSON.stringify(body)).toBeLessThan(300);
    expect(declared).toEqual(expect.arrayContaining(written));
    expect(written.length > 0, 'Whether it recorded something.').toBe(declared.length > 0);
  });

  it('has left no secret or answer in any entry', async () => {
    const log = (await world.probe.wholeLog()).toLowerCase();
    expect(secrets.size).toBeGreaterThan(50);
    expect([...secrets].filter((secret) => log.includes(secret.toLowerCase()))).toEqual([]);
  });
});
