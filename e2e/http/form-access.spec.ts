import { randomUUID } from 'node:crypto';
import { MODES } from '@waybill/testing';
import { beforeAll, describe, expect, it } from 'vitest';
import { restrict, setAccess } from './restricted.fixture';
import { sharedApi } from './shared-api.fixture';
import { addMember, newApiToken, newUser, newWorkspace, statuses, statusOf, tokenIn } from './team.fixture';

describe.each(MODES)('access to forms and exports, %s', (mode) => {
  const product = sharedApi(mode);
  let owner, manager, viewer;
  const join = async (role) => addMember(owner, await newUser(product.instance), role);
  const opens = (formId, ...clients) =>
    Promise.all(clients.map(async (client) => (await statusOf(client, 'GET', `/forms/${formId}`)) === 200));
  const logged = async (action) => (await owner.get(`/audit?action=${action}`)).items;

  beforeAll(async () => {
    owner = await newWorkspace(product.admin);
    [manager, viewer] = [await join('manager'), await join('viewer')];
  });

  describe('a restricted form', () => {
    it('is open to owners, to those who are named and to their tokens, and takes responses as before', async () => {
      const [formId, token] = [await owner.createForm(), await newApiToken(manager, ['read'])];
      expect(await viewer.get(`/forms/${formId}/access`)).toEqual({
        restricted: false,
        memberIds: [],
        editCount: 0,
      });
      await restrict(owner, formId, viewer);
      expect(await opens(formId, owner, viewer, manager, token)).toEqual([true, true, false, false]);
      await owner.submit(formId);
      await restrict(owner, formId, manager, manager);
      expect(await opens(formId, owner, viewer, manager, token)).toEqual([true, false, true, true]);
      expect(await manager.get(`/forms/${formId}/workspace`)).toEqual({ workspaceId: owner.workspaceId });
      expect((await setAccess(manager, formId, { restricted: false, memberIds: [manager.id] })).body).toEqual(
        { restricted: false, memberIds: [], editCount: 3 },
      );
      expect(await opens(formId, viewer)).toEqual([true]);
      expect((await logged('form.access_changed')).map(({ details }) => details)).toEqual([
        { restricted: { from: true, to: false }, removed: [manager.email] },
        { added: [manager.email], removed: [viewer.email] },
        { restricted: { from: false, to: true }, added: [viewer.email] },
      ]);
    });

    it('refuses a list without the manager who sends it, or with a stranger', async () => {
      const formId = await owner.createForm();
      for (const [memberIds, field] of [
        [[viewer.id], 'memberIds'],
        [[manager.id, (await newUser(product.instance)).id], 'memberIds.1'],
        [[randomUUID(), manager.id], 'memberIds.0'],
      ])
        expect((await setAccess(manager, formId, { restricted: true, memberIds })).body).toMatchObject({
          status: 400,
          errors: [{ field }],
        });
      expect(await owner.get(`/forms/${formId}/access`)).toMatchObject({ restricted: false });
    });

    it('lets one of two changes from the same reading through, and takes a repeat as done', async () => {
      const formId = await owner.createForm();
      const name = ({ id }) => setAccess(owner, formId, { restricted: true, memberIds: [id], editCount: 0 });
      const replies = await Promise.all([name(manager), name(viewer)]);
      expect(statuses(replies)).toEqual([200, 409]);
      const { body } = replies.find(({ status }) => status === 200);
      expect((await name({ id: body.memberIds[0] })).body).toEqual(body);
    });

    it('is closed to someone who left and came back, and to an owner who stepped down', async () => {
      const [formId, leaver, second] = [await owner.createForm(), await join('viewer'), await join('owner')];
      await restrict(second, formId, leaver);
      await leaver.post('/workspace/leave');
      await addMember(owner, leaver, 'viewer');
      await owner.patch(`/members/${second.id}`, { role: 'manager' });
      expect(await opens(formId, leaver, second)).toEqual([false, false]);
    });

    it('has duplicates that are as restricted', async () => {
      const formId = await owner.createForm();
      await restrict(owner, formId, manager);
      const copy = await manager.post(`/forms/${formId}/duplicate`);
      expect([copy.restricted, ...(await opens(copy.id, manager, viewer))]).toEqual([true, true, false]);
    });

    it('tells only those who gain or lose it that their access has changed', async () => {
      const [formId, kept, lost] = [await owner.createForm(), await join('viewer'), await join('viewer')];
      const changedAt = async (member) => (await member.get('/session')).workspaces[0].accessChangedAt;
      await restrict(owner, formId, kept);
      const first = await changedAt(lost);
      expect([await changedAt(kept), first]).toEqual([null, expect.any(String)]);
      await restrict(owner, formId);
      expect([await changedAt(kept), await changedAt(lost)]).toEqual([expect.any(String), first]);
    });
  });

  describe('exporting', () => {
    let csv;
    const exports = (...clients) =>
      Promise.all(clients.map(async (client) => (await statusOf(client, 'GET', csv)) === 200));
    beforeAll(async () => void (csv = `/forms/${await owner.createForm()}/submissions.csv`));

    it('is allowed unless a request withholds it, which an invitation can', async () => {
      expect(await exports(viewer, await newApiToken(manager, ['read']))).toEqual([true, true]);
      const user = await newUser(product.instance);
      const { link } = await owner.post('/invitations', {
        email: user.email,
        role: 'viewer',
        canExport: false,
      });
      await user.post('/invitation/accept', { token: tokenIn(link) });
      expect(await user.get('/workspace')).toMatchObject({ canExport: false });
      expect(await exports(user)).toEqual([false]);
      expect(await owner.patch(`/members/${user.id}`, { role: 'manager' })).toMatchObject({
        canExport: false,
      });
      await owner.patch(`/members/${user.id}`, { role: 'owner' });
      expect(await exports(user)).toEqual([true]);
    });

    it('cannot be taken from an owner', async () => {
      const refusals = [
        await owner.request('PATCH', `/members/${viewer.id}`, { role: 'owner', canExport: false }),
        await owner.request('POST', '/invitations', {
          email: 'a@example.com',
          role: 'owner',
          canExport: false,
        }),
      ];
      expect(refusals.map(({ body }) => body.errors[0].field)).toEqual(['canExport', 'canExport']);
    });

    it('is never wider for a token than for its maker, nor widened after it was made', async () => {
      const maker = await join('manager');
      const allow = (canExport) => owner.patch(`/members/${maker.id}`, { canExport });
      const listed = async () => (await maker.get('/tokens')).items.map(({ canExport }) => canExport);
      const ask = (scopes) => statusOf(maker, 'POST', '/tokens', { name: 'Script', scopes, canExport: true });
      const earlier = await newApiToken(maker, ['read']);
      expect(await ask(['forms'])).toBe(400);
      await allow(false);
      const later = await newApiToken(maker, ['read']);
      expect([await ask(['read']), await exports(earlier, later), await listed()]).toEqual([
        403,
        [false, false],
        [false, false],
      ]);
      await allow(true);
      expect([await exports(earlier, later), await listed()]).toEqual([
        [true, false],
        [true, false],
      ]);
    });

    it('is recorded without what was searched for, and not for a HEAD', async () => {
      const before = await logged('responses.exported');
      await fetch(`${owner.url}/api/v1${csv}`, { method: 'HEAD', headers: owner.headers });
      await viewer.get(`${csv.replace('csv', 'zip')}?search=ada&phase=complete`);
      const [latest, ...rest] = await logged('responses.exported');
      expect([latest.details, rest]).toEqual([{ format: 'zip', filters: ['search', 'phase'] }, before]);
    });
  });

  it('records the invitations that end when their sender steps down or is removed', async () => {
    const [demoted, removed] = [await join('owner'), await join('owner')];
    await demoted.post('/invitations', { email: 'c@example.com', role: 'viewer' });
    await removed.post('/invitations', { email: 'd@example.com', role: 'viewer' });
    await owner.patch(`/members/${demoted.id}`, { role: 'manager' });
    await owner.delete(`/members/${removed.id}`);
    expect((await logged('member.invitation_withdrawn')).map(({ target }) => target.name)).toEqual([
      'd@example.com',
      'c@example.com',
    ]);
  });

  it("records the team's and the alerts' changes, but not one that changes nothing", async () => {
    const fresh = await newWorkspace(product.admin);
    const member = await addMember(fresh, await newUser(product.instance), 'manager');
    const token = await newApiToken(member, ['read']);
    const invitation = await fresh.post('/invitations', { email: 'b@example.com', role: 'viewer' });
    for (const request of [
      ['PATCH', '/workspace', { name: 'Renamed' }],
      ['PATCH', `/members/${member.id}`, { canExport: false }],
      ['PATCH', '/alerts/settings', { allClear: true }],
      ['PUT', '/alerts/route', { kind: 'webhook', url: 'http://127.0.0.1/hush' }],
      ['DELETE', '/alerts/route'],
      ['DELETE', `/invitations/${invitation.id}`],
      ['DELETE', `/tokens/${token.id}`],
      ['DELETE', `/members/${member.id}`],
    ]) {
      await fresh.request(...request);
      await fresh.request(...request);
    }
    const { items } = await fresh.get('/audit');
    expect(items.map(({ action }) => action).reverse()).toEqual([
      'workspace.created',
      'member.invited',
      'member.joined',
      'token.created',
      'member.invited',
      'workspace.changed',
      'member.changed',
      'alerts.changed',
      'alerts.changed',
      'alerts.changed',
      'member.invitation_withdrawn',
      'token.revoked',
      'member.removed',
    ]);
    for (const secret of ['hush', token.token, tokenIn(invitation.link)])
      expect(JSON.stringify(items)).not.toContain(secret);
    await fresh.delete('/workspace');
    expect(await logged('workspace.deleted')).toMatchObject([{ target: { name: 'Renamed' } }]);
  });
});
