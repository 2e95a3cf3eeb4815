import { MODES } from '@waybill/testing';
import { Webhook } from 'standardwebhooks';
import { describe, expect, it } from 'vitest';
import { KIND_DRIVERS } from '../drivers';
import { hubspot } from '../drivers/hubspot';
import { formWithWebhook } from './product.fixture';
import { formWithDestination, productWithProviders } from './providers.fixture';

const formOf = (...fields) => ({ steps: [{ fields }] });
const EMAIL = { key: 'email', type: 'email', label: 'Email' };
const UNLIKE = formOf({ key: 'rating', type: 'number', label: 'Rating' });

describe.each(MODES)('copying destinations, %s', (mode) => {
  const product = productWithProviders(mode, { WAYBILL_SHUTDOWN_SECONDS: '0' });
  const copy = (sources, formIds, more = {}) =>
    product.admin.post('/destinations/copy', {
      destinationIds: sources.map(({ id }) => id),
      formIds,
      ...more,
    });
  const statuses = ({ forms }) => forms.map(({ copies }) => copies.map(({ status }) => status).join());
  const words = ({ forms }) =>
    forms.flatMap(({ copies }) => copies.flatMap(({ problems }) => problems.map(({ message }) => message)));
  const listOf = async (formId) => (await product.admin.get(`/forms/${formId}/destinations`)).items;

  it('carries over settings and secrets, but no past response, and copies once however often it is asked', async () => {
    const { admin } = product;
    const settings = {
      name: 'CRM',
      retry: 'persistent',
      ordered: true,
      rateLimit: { requests: 50, perSeconds: 2 },
      condition: { type: 'answer', key: 'email', operator: 'answered' },
    };
    const config = { headers: { authorization: 'Bearer hush' } };
    const { webhook, receiver, formId } = await formWithWebhook(admin, { ...settings, config });
    const targets = [await admin.createForm(), await admin.createForm(UNLIKE), formId];
    await admin.submit(targets[0]);

    const dry = await copy([webhook], targets, { dryRun: true });
    expect([dry.count, statuses(dry), await listOf(targets[0])]).toEqual([
      1,
      ['ready', 'blocked', 'already_there'],
      [],
    ]);
    expect(words(dry)).toEqual([
      'Its condition does not fit. The form has no question with the key "email".',
    ]);

    const results = await Promise.all([1, 2, 3].map(() => copy([webhook, webhook], targets)));
    expect(results.map((result) => statuses(result)[0]).sort()).toEqual([
      'already_there',
      'already_there',
      'copied',
    ]);
    expect(JSON.stringify([dry, results])).not.toMatch(/hush|whsec_/);
    expect(await listOf(targets[0])).toMatchObject([settings]);

    const id = await admin.submit(targets[0]);
    await expect.poll(() => receiver.requests).toHaveLength(1);
    const [{ key, headers, body }] = receiver.requests;
    expect([key, headers.authorization]).toEqual([`submission:${id}:complete:webhook:0`, 'Bearer hush']);
    expect(() => new Webhook(webhook.secret).verify(body, headers)).not.toThrow();
  });

  it('tells two that share an address apart, and adds none beside one that has been edited', async () => {
    const { admin } = product;
    const { webhook: first, receiver, formId } = await formWithWebhook(admin);
    const second = await admin.addWebhook(formId, `${receiver.url}/hook`, {
      config: { triggerOn: ['partial'] },
    });
    const target = await admin.createForm();
    expect([...statuses(await copy([first], [target])), ...statuses(await copy([second], [target]))]).toEqual(
      ['copied', 'copied'],
    );
    await admin.patch(`/destinations/${first.id}`, { config: { headers: { 'x-team': 'sales' } } });
    expect(statuses(await copy([first, second], [target]))).toEqual(['similar,already_there']);
  });

  it("finds a condition's outcome by its name", async () => {
    const { admin } = product;
    const withOutcome = (id, name) =>
      admin.createForm({ ...formOf(EMAIL), outcomes: [{ id, name, ending: {} }] });
    const condition = { type: 'outcome', operator: 'is', value: 'one' };
    const source = await admin.addWebhook(await withOutcome('one', 'Qualified'), 'http://127.0.0.1/hook', {
      condition,
    });
    const targets = [await withOutcome('two', 'qualified'), await withOutcome('three', 'Other')];
    expect(words(await copy([source], targets))).toEqual([
      'Its condition does not fit. The form has no outcome named "Qualified".',
    ]);
    expect(await listOf(targets[0])).toMatchObject([{ condition: { value: 'two' } }]);
    expect(statuses(await copy([source], targets))).toEqual(['already_there', 'blocked']);
  });

  it('brings them with Duplicate only when asked, checked against the draft', async () => {
    const { admin } = product;
    const { formId } = await formWithWebhook(admin);
    await admin.post(`/forms/${formId}/destinations`, {
      kind: 'email',
      config: { type: 'confirmation', toField: 'email' },
    });
    const plain = await admin.post(`/forms/${formId}/duplicate`);
    expect([plain.destinationCount, plain.copies]).toEqual([0, undefined]);

    const { editCount } = await admin.get(`/forms/${formId}/draft`);
    await admin.request('PUT', `/forms/${formId}/draft`, { definition: UNLIKE, editCount });
    expect(await admin.post(`/forms/${formId}/duplicate`, { withDestinations: true })).toMatchObject({
      destinationCount: 1,
      copies: [{ status: 'copied' }, { status: 'blocked', problems: [{ field: 'config.toField' }] }],
    });
  });

  // What follows is the same on both databases.
  if (mode !== 'embedded') return;

  it.concurrent.for(KIND_DRIVERS)('delivers through a copy of $kind', async (driver, context) => {
    const { admin } = product;
    const target = await driver.target(product, context);
    const { destination } = await formWithDestination(admin, { kind: driver.kind, ...target.settings });
    const formId = await admin.createForm();
    expect([
      ...statuses(await copy([destination], [formId])),
      ...statuses(await copy([destination], [formId])),
    ]).toEqual(['copied', 'already_there']);
    await admin.submit(formId, { answers: { email: 'grace@example.com' } });
    await context.expect.poll(() => target.arrived()).toEqual([expect.stringContaining('grace@example.com')]);
  });

  it('names the questions that a mapping or a template needs', async (context) => {
    const { admin } = product;
    const source = await admin.createForm(formOf(EMAIL, { key: 'extra', type: 'text', label: 'Extra' }));
    const add = async (kind, config) => {
      const { settings } = await KIND_DRIVERS.find((driver) => driver.kind === kind).target(product, context);
      return admin.post(`/forms/${source}/destinations`, {
        kind,
        ...settings,
        config: { ...settings.config, ...config },
      });
    };
    const sources = [
      await add('email', { subject: '{{extra}}' }),
      await add('hubspot', { fields: { extra: 'company' } }),
      await add('notion', { titleField: 'extra' }),
      await add('slack', { message: '{{ answers.extra }}' }),
      await admin.post(`/forms/${source}/destinations`, {
        kind: 'request',
        config: { url: 'http://127.0.0.1/{{ answers.extra }}', body: {} },
      }),
    ];
    const result = await copy(sources, [await admin.createForm()]);
    expect(result.count).toBe(0);
    expect(words(result)).toEqual(sources.map(() => expect.stringContaining('extra')));
  });

  it('gives each HubSpot copy a form of its own there, and makes none in a dry run or when refused', async () => {
    const { admin } = product;
    const portal = product.simulators.of(hubspot).addAccount();
    const connection = await admin.post('/connections', { provider: 'hubspot', token: portal.issueToken() });
    const settings = { kind: 'hubspot', connectionId: connection.id, config: { formActivity: true } };
    const { destination } = await formWithDestination(admin, settings, { name: 'First', ...formOf(EMAIL) });
    const [second, third] = [await admin.createForm({ name: 'Second' }), await admin.createForm()];
    await copy([destination], [second, third], { dryRun: true });
    await copy([destination], [second]);
    await copy([destination], [second]);
    expect(portal.forms.map(({ name }) => name)).toEqual(['First (Waybill)', 'Second (Waybill)']);
    expect((await listOf(second))[0].config.formId).toBe(portal.forms[1].id);

    portal.revoke();
    expect(words(await copy([destination], [third]))).toEqual([expect.stringContaining('Reconnect')]);
    expect(await listOf(third)).toEqual([]);
  });

  it('refuses what is unknown, misspelt or too much, and passes over a damaged one and a full form', async () => {
    const { admin, instance } = product;
    const { webhook, formId } = await formWithWebhook(admin);
    const target = await admin.createForm();
    const ask = async (more) =>
      (
        await admin.request('POST', '/destinations/copy', {
          destinationIds: [webhook.id],
          formIds: [target],
          ...more,
        })
      ).status;
    const invented = (length) => Array.from({ length }, () => crypto.randomUUID());
    const bad = [
      { formIds: [target, ...invented(1)] },
      { dry_run: true },
      { formIds: [] },
      { destinationIds: invented(6), formIds: invented(200) },
    ];
    expect([await Promise.all(bad.map(ask)), await listOf(target)]).toEqual([[404, 400, 400, 400], []]);

    await instance.sql(`with recursive place (n) as (select 1 union all select n + 1 from place where n < 250)
      insert into destinations (id, form_id, kind, key_index, enabled, paused, retry, concurrency, triggers, sealed_config, hanging, created_at)
      select 'full-' || n, '${target}', 'email', n, 0, 0, 'standard', 1, '[]', '', 0, 0 from place`);
    const damaged = await admin.addWebhook(formId, 'http://127.0.0.1/other');
    await instance.sql(`update destinations set sealed_config = 'v1.damaged' where id = '${damaged.id}'`);
    expect(words(await copy([webhook, damaged], [target]))).toEqual([
      expect.stringContaining('at most 250'),
      expect.stringContaining('damaged'),
    ]);
  });
});
