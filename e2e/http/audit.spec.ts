import { randomUUID } from 'node:crypto';
import { MODES } from '@waybill/testing';
import { parse } from 'csv-parse/sync';
import { describe, expect, it } from 'vitest';
import { sharedApi } from './shared-api.fixture';
import { addMember, newApiToken, newUser, newWorkspace, statusOf } from './team.fixture';

const entriesOf = async (owner, query = '') => (await owner.get(`/audit?limit=200&${query}`)).items;
const actionsOf = async (owner, query) => (await entriesOf(owner, query)).map(({ action }) => action);
const latest = async (owner) => (await entriesOf(owner))[0];

describe.each(MODES)('the audit log, %s', (mode) => {
  const product = sharedApi(mode);
  const newManager = async (owner) => addMember(owner, await newUser(product.instance, 'Grace'), 'manager');

  it('names a token and its maker, and outlives both and the form', async () => {
    const owner = await newWorkspace(product.admin);
    const manager = await newManager(owner);
    const formId = await (await newApiToken(manager, ['forms'], { name: 'CI' })).createForm({ name: 'Jobs' });
    await owner.patch(`/forms/${formId}`, { name: 'Careers', closed: false });
    await owner.patch(`/forms/${formId}`, { name: 'Careers' });
    await owner.addWebhook(formId, 'http://127.0.0.1/hook');
    await owner.delete(`/members/${manager.id}`);
    await owner.delete(`/forms/${formId}`);

    const entries = await entriesOf(owner, `formId=${formId}`);
    expect(entries).toMatchObject([
      { action: 'form.deleted', form: { name: 'Careers' } },
      { action: 'destination.created' },
      { action: 'form.changed' },
      { action: 'form.published', details: { version: 1 } },
      {
        action: 'form.created',
        actor: { id: manager.id, name: 'Grace (token “CI”)', email: manager.email },
        address: '127.0.0.1',
        form: { id: formId, name: 'Jobs' },
      },
    ]);
    expect(entries[2].details).toEqual({ name: { from: 'Jobs', to: 'Careers' } });
    const { actors, forms } = await owner.get('/audit/subjects');
    expect(actors.filter(({ gone }) => gone)).toMatchObject([{ id: manager.id, email: manager.email }]);
    expect(actors).toHaveLength(2);
    expect(forms).toEqual([{ id: formId, name: 'Careers', gone: true }]);
  });

  it("tells which of a destination's settings changed, and of its address only the host", async () => {
    const owner = await newWorkspace(product.admin);
    const [one, other] = ['127.0.0.1:8', '127.0.0.1:9'];
    const { id } = await owner.addWebhook(await owner.createForm(), `http://${one}/private-path`);
    const change = (body) => owner.patch(`/destinations/${id}`, body);
    const moved = {
      config: { url: `http://${other}/private-path?private-query` },
      condition: { type: 'answer', key: 'email', operator: 'is', value: 'private@example.com' },
      rateLimit: { requests: 5, perSeconds: 60 },
    };
    await change(moved);
    expect((await latest(owner)).details).toEqual({
      host: { from: one, to: other },
      rateLimit: { from: null, to: '5 in 60 s' },
      changed: ['url', 'condition'],
    });
    await change(moved);
    await change({ paused: true });
    await change({ paused: true });
    await owner.post(`/destinations/${id}/retry`);
    expect((await actionsOf(owner)).slice(0, 3)).toEqual([
      'repair.paused',
      'destination.changed',
      'destination.created',
    ]);
    expect(JSON.stringify(await entriesOf(owner))).not.toContain('private');
  });

  it('calls each destination of a bulk action what its card does', async () => {
    const owner = await newWorkspace(product.admin);
    const formId = await owner.createForm();
    const ids = [];
    for (const path of ['a', 'b']) ids.push((await owner.addWebhook(formId, `http://127.0.0.1/${path}`)).id);
    await owner.post('/activity/pause', { destinationIds: [ids[1]] });
    await owner.post('/activity/pause');
    expect((await entriesOf(owner, 'action=repair')).map(({ target }) => target)).toEqual([
      { id: ids[0], name: '127.0.0.1' },
      { id: ids[1], name: '127.0.0.1 (2)' },
    ]);
  });

  it('counts the responses that were really deleted', async () => {
    const owner = await newWorkspace(product.admin);
    const formId = await owner.createForm();
    const submissionIds = [await owner.submit(formId), await owner.submit(formId), randomUUID()];
    for (let click = 0; click < 2; click++)
      await owner.post(`/forms/${formId}/submissions/delete`, { submissionIds });
    expect(await entriesOf(owner, 'action=responses')).toMatchObject([{ details: { count: 2 } }]);
  });

  it("filters by action, kind, member, form and the workspace's days, in full pages", async () => {
    const owner = await newWorkspace(product.admin);
    const manager = await newManager(owner);
    await owner.patch('/workspace', { timeZone: 'Pacific/Auckland' });
    const [ours, theirs] = [await owner.createForm(), await manager.createForm()];
    await manager.patch(`/forms/${ours}`, { closed: true });
    expect(await actionsOf(owner, 'action=form.created')).toEqual(['form.created', 'form.created']);
    expect(await actionsOf(owner, `actorId=${manager.id}&action=form`)).toEqual([
      'form.changed',
      'form.published',
      'form.created',
    ]);
    expect(await actionsOf(owner, `actorId=${manager.id}&formId=${ours}`)).toEqual(['form.changed']);
    expect(await actionsOf(await newWorkspace(product.admin), `formId=${ours}`)).toEqual([]);

    // The day on which Auckland's clocks go back has 25 hours.
    const [first, last] = ['2024-04-06T11:00:00.000Z', '2024-04-07T11:59:59.999Z'].map(Date.parse);
    const ids = (await entriesOf(owner, 'action=form')).map(({ id }) => id);
    for (const [index, at] of [last + 1, last, first, first, first - 1].entries())
      await product.instance.sql(`update audit_entries set created_at = ${at} where id = '${ids[index]}'`);
    const paged = [];
    for (let cursor = ''; cursor !== null;) {
      const page = await owner.get(
        `/audit?action=form&from=2024-04-07&to=2024-04-07&limit=1&cursor=${cursor}`,
      );
      expect(page.items).toHaveLength(1);
      paged.push(page.items[0].id);
      cursor = page.nextCursor;
    }
    expect(paged).toEqual(ids.slice(1, 4));
    expect(await actionsOf(owner, `formId=${theirs}&to=2024-04-06`)).toEqual([]);
  });

  it.each(['action=forms', 'actorId=me', 'from=1.2.2024', 'from=2024-02-02&to=2024-02-01'])(
    'refuses %s, and records no export',
    async (query) => {
      for (const path of ['/audit', '/audit.csv'])
        expect(await statusOf(product.admin, 'GET', `${path}?${query}`)).toBe(400);
      expect(await actionsOf(product.admin, 'action=audit')).toEqual([]);
    },
  );

  it('exports the filtered view with inert cells, and records that', async () => {
    const owner = await newWorkspace(product.admin);
    await owner.patch('/workspace', { timeZone: 'Asia/Kolkata' });
    const formId = await owner.createForm({ name: '=HYPERLINK("x"), Zoë' });
    // More than a batch, all at one instant.
    const rows = Array.from(
      { length: 300 },
      () => `('${randomUUID()}', '${owner.workspaceId}', 0, 'form.changed', '@Ada', '{}')`,
    );
    await product.instance.sql(
      `insert into audit_entries (id, workspace_id, created_at, action, actor_name, details) values ${rows}`,
    );
    await fetch(`${owner.url}/api/v1/audit.csv`, { method: 'HEAD', headers: owner.headers });

    const { body, headers } = await owner.request('GET', '/audit.csv?action=form');
    const lines = parse(body, { columns: true, bom: true });
    expect(headers.get('content-disposition')).toMatch(/filename="audit-log-[\d-]{10}\.csv"/);
    expect(new Set(lines.map((line) => line['Entry ID'])).size).toBe(302);
    expect(lines).toHaveLength(302);
    expect(lines[0]).toMatchObject({
      Action: 'form.published',
      Form: `'=HYPERLINK("x"), Zoë`,
      'Form ID': formId,
      Details: '{"version":1}',
    });
    expect(lines.at(-1)).toMatchObject({ Time: '1970-01-01T05:30:00+05:30', Who: "'@Ada" });
    expect(await entriesOf(owner, 'action=audit')).toMatchObject([{ details: { action: 'form' } }]);
  });

  it('goes with its workspace', async () => {
    const owner = await newWorkspace(product.admin);
    const stored = () =>
      product.instance.sql(`select id from audit_entries where workspace_id = '${owner.workspaceId}'`);
    expect(await stored()).not.toEqual([]);
    await owner.delete('/workspace');
    expect(await stored()).toEqual([]);
  });
});
