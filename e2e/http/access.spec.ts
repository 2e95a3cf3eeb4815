import { randomUUID } from 'node:crypto';
import { MODES } from '@waybill/testing';
import { beforeAll, describe, expect, it } from 'vitest';
import { furnish, rowsAbout } from './furnished.fixture';
import { sharedApi } from './shared-api.fixture';
import {
  guarded,
  inWorkspace,
  isWrite,
  needing,
  routeCaller,
  routes,
  SCOPES,
  told,
} from './route-calls.fixture';
import {
  actingIn,
  addMember,
  guestOf,
  newApiToken,
  newUser,
  newWorkspace,
  withHeaders,
} from './team.fixture';
import { servedRoutes } from './served-routes.fixture';

const MARK = 'confidential';

const { receiver, slack, call: callWith } = await routeCaller();

describe.each(MODES)('every management route, %s', (mode) => {
  const product = sharedApi(mode, slack.env);
  let owner, manager, viewer, outsider, ours, theirs, before;
  const stored = () => rowsAbout(product.instance, [owner.workspaceId, ...Object.values(ours)]);

  beforeAll(async () => {
    const { instance, admin } = product;
    owner = await newWorkspace(admin, MARK);
    manager = await addMember(owner, await newUser(instance), 'manager');
    viewer = await addMember(owner, await newUser(instance), 'viewer');
    outsider = await addMember(await newWorkspace(admin), await newUser(instance), 'owner');
    ours = await furnish(instance, owner, { mark: MARK, receiver, slack });
    theirs = await furnish(instance, outsider, { mark: 'other', receiver, slack });
  });

  const call = (client, route, inPath = ours, inBody = inPath) => callWith(client, route, inPath, inBody);

  function expectNothingRevealed(route, { body }) {
    for (const secret of [MARK, owner.workspaceId, ...Object.values(ours)])
      expect.soft(JSON.stringify(body), route.name).not.toContain(secret);
  }

  async function expectRefused(client, someRoutes, status) {
    before = await stored();
    expect(someRoutes).not.toEqual([]);
    for (const route of someRoutes) {
      const reply = await call(client, route);
      expect.soft(reply.status, route.name).toBe(status);
      expectNothingRevealed(route, reply);
    }
    expect(await stored()).toEqual(before);
  }

  it('is listed in routes.fixture.ts', () => {
    const served = [...servedRoutes(product.instance).matchAll(/^route: (?!HEAD)(\w+) \/api\/v1(.*)$/gm)];
    // Who may open a file's link depends on its form, and is tested in files.spec.ts.
    expect([...routes.map(({ name }) => name.replace(/\{\w+\}/g, '*')), 'GET /files/*/*'].sort()).toEqual(
      served.map(([, method, path]) => `${method} ${path.replace(/:\w+/g, '*')}`).sort(),
    );
  });

  it('refuses a caller who is not signed in', () => expectRefused(guestOf(owner), guarded, 401));

  it('refuses a write with the cookie from another origin, or from none', async () => {
    const { origin, ...withoutOrigin } = owner.headers;
    await expectRefused(guestOf(owner, withoutOrigin), guarded.filter(isWrite), 403);
    await expectRefused(withHeaders(owner, { origin: `${origin}0` }), routes.filter(isWrite), 403);
  });

  it('lets a viewer read, and nothing more', async () => {
    await expectRefused(viewer, needing('forms', 'deliveries', 'tokens', 'members'), 403);
    // Some reads are posted, to keep what they ask for out of addresses.
    for (const route of needing('read'))
      expect.soft((await call(viewer, route)).status, route.name).toBe(200);
    expect(await stored()).toEqual(before);
  });

  it('refuses an export to a member or a token that may not export', async () => {
    const member = await addMember(owner, await newUser(product.instance), 'manager');
    const earlier = await newApiToken(member, SCOPES);
    await owner.patch(`/members/${member.id}`, { canExport: false });
    for (const client of [member, earlier, await newApiToken(owner, SCOPES, { canExport: false })])
      await expectRefused(client, needing('export'), 403);
  });

  it('keeps a manager from running the workspace', () => expectRefused(manager, needing('members'), 403));

  it.each(SCOPES)('refuses a token without the %s scope', async (scope) => {
    const others = SCOPES.filter((other) => other !== scope);
    await expectRefused(await newApiToken(owner, others), needing(scope, scope === 'read' && 'export'), 403);
  });

  it('keeps any token from members, tokens and accounts', async () =>
    expectRefused(await newApiToken(owner, SCOPES), needing('user', 'team', 'tokens', 'members'), 403));

  it('refuses an outsider who names the workspace', async () => {
    for (const client of [outsider, await newApiToken(outsider, SCOPES)])
      await expectRefused(actingIn(client, owner.workspaceId), inWorkspace, 404);
  });

  it("treats another workspace's ids as ids that do not exist", async () => {
    const invented = Object.fromEntries(Object.keys(ours).map((kind) => [kind, randomUUID()]));
    const namingIds = (text) => Object.keys(ours).some((kind) => text.includes(`{${kind}}`));
    const inPath = guarded.filter(({ path }) => namingIds(path));
    await expectRefused(outsider, inPath, 404);

    const alike = async (route, real, unreal) => {
      const [one, other] = [await call(outsider, route, ...real), await call(outsider, route, ...unreal)];
      expect.soft(told(one), route.name).toBe(told(other));
    };
    for (const route of inPath) await alike(route, [ours], [invented]);
    for (const route of guarded.filter(({ body }) => namingIds(JSON.stringify(body ?? {}))))
      await alike(route, [theirs, ours], [theirs, invented]);
    for (const route of guarded.filter((route) => !isWrite(route)))
      expectNothingRevealed(route, await call(outsider, route, theirs));
    expect(await stored()).toEqual(before);
  });

  it("never lends a workspace's connection to another's destination", async () => {
    const add = (connectionId) =>
      outsider.request('POST', `/forms/${theirs.form}/destinations`, {
        kind: 'slack',
        connectionId,
        config: { channelId: 'C0123456789' },
      });
    const [real, invented] = [await add(ours.connection), await add(randomUUID())];
    expect(real.body.detail).toMatch(/connection/i);
    expect([real.status, real.body]).toEqual([invented.status, invented.body]);
  });

  // Without this, a wrong id or body in the table would pass all of the above.
  it('admits the least that the table says it needs', async () => {
    const callers = { team: viewer, tokens: owner, members: owner };
    for (const scope of SCOPES) callers[scope] = await newApiToken(manager, [scope]);
    callers.export = callers.read;
    for (const route of inWorkspace) {
      const usesUp = /delete/i.test(route.name) && route.path.includes('{');
      const ids = usesUp
        ? await furnish(product.instance, owner, { mark: randomUUID(), receiver, slack })
        : ours;
      const { status, body } = await call(callers[route.needs], route, ids);
      // A 409 comes from the route's own work, such as keeping a workspace that has forms.
      // So does a 415, where the JSON that is sent here is no image.
      const isOwnRefusal = status === 409 || (status === 415 && route.path.endsWith('/images'));
      expect.soft(status < 300 || isOwnRefusal, `${route.name}: ${JSON.stringify(body)}`).toBe(true);
      if (route.path === '/workspace/leave') await addMember(owner, viewer, 'viewer');
    }
  });
});
