// The routes that reach across forms: what they hide of a restricted one, and what they record.
import { randomUUID } from 'node:crypto';
import { TokenServerSimulator } from '@waybill/simulators';
import { MODES, SEEDED_FORM, seedResponses } from '@waybill/testing';
import { afterAll, describe, expect, it } from 'vitest';
import { startSimulators } from '../drivers';
import { notion } from '../drivers/notion';
import { sheets } from '../drivers/sheets';
import { slack } from '../drivers/slack';
import { workspaceWithOutsider } from './across-forms.fixture';
import { consent, formWithDestination } from './providers.fixture';
import { asCode, definitionOf, EMAIL, formFile, webhookTo } from './pushes.fixture';
import { sharedApi } from './shared-api.fixture';

const answer = ({ status, body }) => [status, body.detail];

const tokenServer = new TokenServerSimulator();
const [simulators] = await Promise.all([startSimulators(), tokenServer.start()]);
afterAll(() => Promise.all([simulators.stop(), tokenServer.stop()]));

describe.each(MODES)('across forms, %s', (mode) => {
  const product = sharedApi(mode, simulators.env);
  /** For a rule that the database has no part in. */
  const once = mode === 'embedded' ? it : () => {};

  /** Its destinations are paused, so that nothing is sent and its figures stand still. */
  async function failingForm(owner, name, count) {
    const formId = await owner.createForm({ ...SEEDED_FORM, name });
    const { id } = await owner.addWebhook(formId, `http://127.0.0.1/${name}`, { name, paused: true });
    await seedResponses(product.instance, { formId, destinationId: id, count, failedWhere: 'n > 1' });
    await product.instance.sql(`insert into delivery_days (destination_id, day, delivered, failed)
      values ('${id}', '${new Date().toISOString().slice(0, 10)}', 1, ${count - 1}) on conflict do nothing`);
    return { formId, id };
  }

  it('Activity and its actions are the same with a hidden form as without it', async () => {
    const { owner, outsider, restrict, entries } = await workspaceWithOutsider(product);
    const open = await failingForm(owner, 'Leads', 3);
    const view = (client, named) =>
      Promise.all([
        client.get('/activity?limit=1'),
        client.get(`/activity/summary?destination=${named}`),
        client.get('/activity/recovery'),
        client.post('/activity/preview', { action: 'retry' }),
      ]);
    const without = await view(outsider, randomUUID());
    const hidden = await failingForm(owner, 'Hiring', 6);
    await restrict(hidden.formId);
    await owner.post('/activity/retry', { destinationIds: [hidden.id] });

    // Asked at once, they share a reading.
    const [whole, part] = await Promise.all([view(owner, hidden.id), view(outsider, hidden.id)]);
    expect(part).toEqual(without);
    expect(whole[1]).toMatchObject({
      totals: { formCount: 2, deliveredCount: 2 },
      destination: { id: hidden.id },
    });
    expect(whole[2].total).toBe(5);

    await entries();
    for (const action of ['retry', 'pause', 'resume', 'persistent']) {
      const naming = (id) =>
        outsider.request('POST', `/activity/${action}`, { destinationIds: [open.id, id] });
      expect(answer(await naming(hidden.id))).toEqual([404, (await naming(randomUUID())).body.detail]);
    }
    expect(await outsider.post('/activity/retry')).toMatchObject({ count: 2 });
    expect(await outsider.post('/activity/persistent')).toMatchObject({ count: 1 });
    expect(await outsider.post('/activity/persistent')).toMatchObject({ count: 0 });
    expect([
      (await outsider.get('/activity/recovery')).total,
      (await owner.get('/activity/recovery')).total,
    ]).toEqual([2, 7]);
    expect(await owner.get(`/destinations/${hidden.id}`)).toMatchObject({ retry: 'standard' });
    const done = {
      actor: { id: outsider.id },
      form: { name: 'Leads' },
      target: { id: open.id, name: 'Leads' },
    };
    expect(await entries()).toMatchObject([
      { ...done, action: 'repair.retried', details: { count: 2 } },
      { ...done, action: 'destination.changed', details: { retry: { from: 'standard', to: 'persistent' } } },
    ]);

    await restrict(hidden.formId, outsider);
    expect((await outsider.get('/activity/summary')).totals.formCount).toBe(2);
  });

  it('"everything" pauses and resumes what one can open, and records each destination once', async () => {
    const { owner, outsider, restrict, entries } = await workspaceWithOutsider(product);
    const [open, hidden] = [await owner.createForm(), await owner.createForm()];
    for (const formId of [open, hidden]) await owner.addWebhook(formId, 'http://127.0.0.1/hook');
    await restrict(hidden);
    await entries();
    await Promise.all([1, 2].map(() => outsider.post('/activity/pause')));
    expect((await owner.activity(hidden)).destinations).toMatchObject([{ paused: false }]);
    await owner.post('/activity/pause');
    await outsider.post('/activity/resume');
    expect((await entries()).map(({ action, form }) => [action, form.id])).toEqual([
      ['repair.paused', open],
      ['repair.paused', hidden],
      ['repair.resumed', open],
    ]);
  });

  it('copies neither from nor to a hidden form, and records the copies that it makes', async () => {
    const { owner, outsider, restrict, entries } = await workspaceWithOutsider(product);
    const [from, to, hidden] = [await owner.createForm(), await owner.createForm(), await owner.createForm()];
    const source = await owner.addWebhook(from, 'http://127.0.0.1/s3cret', { name: 'CRM' });
    const secret = await owner.addWebhook(hidden, 'http://127.0.0.1/hiring');
    await restrict(hidden);
    await entries();
    const copy = (id, formIds, dryRun) =>
      outsider.request('POST', '/destinations/copy', { destinationIds: [id], formIds, dryRun });
    for (const dryRun of [true, false]) {
      expect(answer(await copy(secret.id, [to], dryRun))).toEqual([404, 'There is no such destination.']);
      expect(answer(await copy(source.id, [to, hidden], dryRun))).toEqual([404, 'There is no such form.']);
    }
    for (const dryRun of [true, false, false]) await copy(source.id, [to], dryRun);
    const recorded = await entries();
    expect(recorded).toMatchObject([
      { action: 'destination.created', form: { id: to }, target: { name: 'CRM' } },
    ]);
    expect(JSON.stringify(recorded)).not.toContain('s3cret');
  });

  it("a push or a diff of a hidden form's present or former slug changes and tells nothing", async () => {
    const { owner, outsider, restrict, actions } = await workspaceWithOutsider(product);
    const file = formFile({ name: 'Hiring' });
    const { formId } = await asCode(() => owner).push(file);
    const [former, present] = [formFile().slug, formFile().slug];
    for (const slug of [former, present]) await owner.patch(`/forms/${formId}`, { slug });
    await restrict(formId);
    await actions();
    for (const slug of [file.slug, former, present])
      for (const more of [{ dryRun: true }, { force: true }]) {
        const refusal = await asCode(() => outsider).refusal(formFile({ slug }), more);
        expect(refusal).toMatchObject({ status: 409, errors: [{ field: 'slug' }] });
        expect(JSON.stringify(refusal)).not.toMatch(new RegExp(`Hiring|${formId}`));
      }
    expect((await owner.get('/forms')).items).toMatchObject([{ name: 'Hiring', slug: present }]);
    expect(await actions()).toEqual([]);
  });

  it('a push records what the same changes would by hand, and a diff or a repeat nothing', async () => {
    const { owner, entries, actions } = await workspaceWithOutsider(product);
    const { push, diff } = asCode(() => owner);
    const file = formFile({ destinations: [webhookTo('CRM'), webhookTo('Old'), webhookTo('Same')] });
    await entries();
    await diff(file);
    const { formId } = await push(file);
    await push(file);
    expect(await actions()).toEqual([
      'form.pushed',
      'form.created',
      'form.published',
      ...Array(3).fill('destination.created'),
    ]);

    const secret = `whsec_${Buffer.from(randomUUID()).toString('base64')}`;
    const config = { headers: { Authorization: 'Bearer s3cret' } };
    const moved = webhookTo('CRM', 'http://127.0.0.1:8/s3cret', { config, secret, paused: true });
    const next = { ...file, name: 'Sales', closed: true, definition: definitionOf(EMAIL) };
    await push({ ...next, destinations: [moved, webhookTo('Same')] }, { prune: true });
    const recorded = await entries();
    const crm = { target: { name: 'CRM' } };
    expect(recorded).toMatchObject([
      { action: 'form.pushed', details: { slug: file.slug, version: 2, prune: true } },
      { action: 'form.changed' },
      { action: 'form.published', details: { version: 2 } },
      { action: 'destination.removed', target: { name: 'Old' } },
      { action: 'destination.changed', ...crm, details: { host: { from: '127.0.0.1', to: '127.0.0.1:8' } } },
      { action: 'repair.paused', ...crm },
      { action: 'destination.secret_rotated', ...crm },
    ]);
    expect(recorded[1].details).toEqual({
      name: { from: file.name, to: 'Sales' },
      closed: { from: false, to: true },
    });
    expect(JSON.stringify(recorded)).not.toMatch(/s3cret|whsec_/);

    for (let times = 0; times < 2; times++) await owner.delete(`/forms/${formId}/push`);
    expect(await actions()).toEqual(['form.detached']);
  });

  /** A connection with one destination, in a hidden form. */
  async function inHiddenUse(connect, kind, config) {
    const team = await workspaceWithOutsider(product);
    const { id } = await connect(team.owner);
    const settings = { kind, connectionId: id, config };
    const { formId, destination } = await formWithDestination(team.owner, settings, { name: 'Hiring' });
    await team.restrict(formId);
    const path = `/connections/${id}`;
    const reconnect = (client, body) =>
      client.request('POST', `${path}/reconnect`, { switchAccount: true, ...body });
    return { ...team, id, path, settings, formId, destination, reconnect };
  }
  const pasting = (provider, token) => (owner) => owner.post('/connections', { provider, token });
  const RESTRICTED = expect.stringContaining('restricted form that you cannot open');

  it("a connection names no hidden form, retries none, and moves to another account only for that form's members", async () => {
    const google = simulators.of(sheets);
    const [account, other] = [google.addAccount(), google.addAccount()];
    const approve = (admin, ...request) => consent({ admin, simulators }, sheets, ...request);
    const connect = async (owner) => (await approve(owner, account)).connection;
    const { owner, outsider, id, path, formId, destination, entries } = await inHiddenUse(
      connect,
      'sheets',
      sheets.config(account),
    );
    await seedResponses(product.instance, {
      formId,
      destinationId: destination.id,
      count: 1,
      failedWhere: 'true',
    });
    expect((await entries()).filter(({ action }) => action.startsWith('connection.'))).toMatchObject([
      { action: 'connection.created', target: { id }, details: { provider: 'google', method: 'oauth' } },
    ]);

    expect((await outsider.get('/connections')).items).toMatchObject([{ id, usedBy: [] }]);
    expect(await outsider.post(`${path}/retry`)).toEqual({ count: 0, continuing: false });
    expect(answer(await outsider.request('DELETE', path))).toEqual([409, RESTRICTED]);
    expect((await owner.request('DELETE', path)).body.detail).toContain('Hiring');
    for (const switchAccount of [false, true])
      expect(await approve(outsider, other, { connectionId: id, switchAccount })).toEqual({
        returnTo: '/connections',
        error: RESTRICTED,
      });
    expect(await entries()).toEqual([]);

    expect((await approve(outsider, account, { connectionId: id })).connection).toMatchObject({
      id,
      usedBy: [],
    });
    const { label } = (await approve(owner, other, { connectionId: id })).connection;
    for (let times = 0; times < 2; times++) await outsider.patch(path, { name: 'Sheets' });
    await owner.delete(`/destinations/${destination.id}`);
    await outsider.delete(path);
    expect(await entries()).toMatchObject([
      { action: 'connection.reconnected', actor: { id: outsider.id } },
      { action: 'connection.reconnected', details: { account: { to: label }, otherAccount: true } },
      { action: 'connection.changed', details: { name: { from: null, to: 'Sheets' } } },
      { action: 'destination.removed' },
      { action: 'connection.removed', target: { name: 'Sheets' } },
    ]);
  });

  once('another incoming webhook of the same Slack workspace counts as somewhere else', async () => {
    const team = simulators.of(slack).addAccount();
    const [first, second] = [team.addWebhook(), team.addWebhook()];
    const { owner, outsider, reconnect, entries } = await inHiddenUse(pasting('slack', first), 'slack', {});
    expect(answer(await reconnect(outsider, { token: second }))).toEqual([409, RESTRICTED]);
    expect((await reconnect(owner, { token: second })).status).toBe(200);
    expect(JSON.stringify(await entries())).not.toContain(second.split('/').at(-1));
  });

  once("Notion's choices leave out the options that answers make", async () => {
    const workspace = simulators.of(notion).addAccount();
    workspace.leads.addProperty('Illness', 'multi_select', ['Asthma']);
    const { owner, outsider, path } = await inHiddenUse(
      pasting('notion', notion.pasted(workspace)),
      'notion',
      notion.config(workspace),
    );
    const illness = async (client) =>
      (await client.get(`${path}/choices/properties?parent=${workspace.leads.id}`)).items.find(
        ({ label }) => label === 'Illness',
      );
    expect([(await illness(owner)).options, (await illness(outsider)).options]).toEqual([['Asthma'], []]);
  });

  it("a hidden form's OAuth client signs no request that an outsider writes", async () => {
    const { id: clientId, secret: clientSecret } = tokenServer.addClient();
    const client = { tokenUrl: tokenServer.tokenUrl, clientId, clientSecret };
    const connect = (owner) => owner.post('/connections', { provider: 'oauth2', client });
    const { owner, outsider, settings, reconnect } = await inHiddenUse(connect, 'request', {
      url: `${tokenServer.url}/leads`,
      body: {},
    });
    const refused = (field) => ({ status: 400, errors: [{ field, message: RESTRICTED }] });

    const file = formFile({ destinations: [{ name: 'CRM', ...settings }] });
    for (const dryRun of [true, false])
      expect(await asCode(() => outsider).refusal(file, { dryRun })).toMatchObject(
        refused('destinations.0.connectionId'),
      );
    const { formId } = await asCode(() => owner).push(file);
    const path = `/destinations/${(await outsider.activity(formId)).destinations[0].id}`;
    const reading = { config: { method: 'GET', url: `${tokenServer.url}/leads` } };
    for (const request of [
      ['POST', `/forms/${formId}/destinations`, settings],
      ['PATCH', path, reading],
    ])
      expect((await outsider.request(...request)).body).toMatchObject(refused('connectionId'));
    await outsider.patch(path, { paused: true });
    expect((await asCode(() => outsider).push({ ...file, name: 'Renamed' })).changes).toHaveLength(1);

    const elsewhere = { ...client, apiOrigins: ['http://127.0.0.1:8'] };
    expect(answer(await reconnect(outsider, { client: elsewhere }))).toEqual([409, RESTRICTED]);
    expect((await reconnect(outsider, { client })).status).toBe(200);
  });

  it('identity keys that a hidden form relies on are changed only by those who can open it', async () => {
    const { owner, outsider, restrict, entries } = await workspaceWithOutsider(product);
    const formId = await owner.createForm({ name: 'Hiring' });
    await restrict(formId);
    await entries();
    const key = await outsider.post('/identity-keys', { name: 'Backend' });
    await owner.patch(`/forms/${formId}`, { requireIdentity: true });
    expect(answer(await outsider.request('POST', '/identity-keys', {}))).toEqual([409, RESTRICTED]);
    for (const query of ['', '?force=true'])
      expect(answer(await outsider.request('DELETE', `/identity-keys/${key.id}${query}`))).toEqual([
        409,
        RESTRICTED,
      ]);
    await owner.delete(`/identity-keys/${key.id}?force=true`);
    const recorded = await entries();
    expect(recorded).toMatchObject([
      { action: 'identity_key.created', target: { id: key.id, name: 'Backend' } },
      { action: 'form.changed' },
      { action: 'identity_key.removed', details: { keysLeft: 0 } },
    ]);
    expect(JSON.stringify(recorded)).not.toContain(key.secret);
  });
});
