import { randomUUID } from 'node:crypto';
import { MODES } from '@waybill/testing';
import { describe, it } from 'vitest';
import { ATTRIBUTION, destinationTests, HUTK, TRANSLATED, VISIT } from './attribution-destinations.fixture';
import { rowsAbout } from './furnished.fixture';
import { formToImportInto } from './imports.fixture';
import { ADA, post, responses } from './intake.fixture';
import { formWithWebhook, sharedProduct, startReceiver } from './product.fixture';
import { productWithProviders } from './providers.fixture';

const hiddenInputs = (html) =>
  [...html.matchAll(/type="hidden" name="([^"]*)" value="([^"]*)"/g)].map(([, name, value]) => [
    name,
    value.replaceAll('&quot;', '"'),
  ]);

describe.each(MODES)('attribution and language, %s', (mode) => {
  const product = mode === 'scaled' ? sharedProduct(mode) : productWithProviders(mode);
  if (mode !== 'scaled') describe.concurrent('at each destination', () => destinationTests(product));

  it.concurrent('are in a webhook only when stored, and never refuse a response', async (context) => {
    const { expect } = context;
    const { admin } = product;
    const { receiver, webhook, submit } = await formWithWebhook(admin, {}, context);
    await submit({
      language: 'de',
      attribution: { page: 7, referrer: 'about:blank', clickIds: [], hubspotutk: '' },
    });
    await expect.poll(() => receiver.bodies.length).toBe(1);
    expect(Object.keys(receiver.bodies[0]).join()).toBe(
      'id,type,phase,submittedAt,form,submission,data,utm,fields',
    );
    await admin.post(`/destinations/${webhook.id}/test`);
    await expect.poll(() => receiver.bodies[1]?.attribution.clickIds).toEqual({ gclid: 'sample-click' });

    const formId = await admin.createForm(TRANSLATED);
    const other = await startReceiver(context);
    await admin.addWebhook(formId, other.url);
    const page = 'https://ann:secret@example.com/demo?email=ada@example.com#token';
    const id = await admin.submit(formId, { language: 'de-AT', attribution: { ...ATTRIBUTION, page } });
    await expect
      .poll(() => other.bodies)
      .toMatchObject([{ ...VISIT, fields: [{ label: '**Work** email' }] }]);
    expect(await admin.get(`/submissions/${id}`)).toMatchObject({
      ...VISIT,
      lines: [{ label: 'Work email' }],
    });
    expect(await responses(admin, formId)).toMatchObject([VISIT]);
  });

  it.concurrent('come last in an export, and only for a form that has them', async (context) => {
    const { expect } = context;
    const { admin } = product;
    const fields = [...TRANSLATED.steps[0].fields, { key: 'seen', type: 'text', label: 'Source page' }];
    const formId = await admin.createForm({ steps: [{ fields }] });
    const path = `/forms/${formId}/submissions`;
    const lines = async (of = path) => (await admin.get(`${of}.csv`)).trim().split('\r\n');
    const webhook = await admin.addWebhook(formId, (await startReceiver(context)).url);
    await admin.post(`/destinations/${webhook.id}/test`);
    await admin.submit(formId);
    const [released] = await lines();
    expect(released).toMatch(/Phase,Work email,Source page,.*Other UTM$/);

    // Large answers are read by a query of their own.
    const answers = { ...ADA, notes: 'x'.repeat(4500) };
    const id = await admin.submit(formId, {
      answers,
      attribution: { ...ATTRIBUTION, clickIds: { gclid: '-Click' } },
    });
    const [headings, row] = await lines();
    expect(headings).toContain('Work email,Source page,');
    expect(headings).toMatch(
      /Other UTM,Source page \(page\),Source referrer,Click ID: gclid,.*,HubSpot cookie$/,
    );
    expect(row).toContain(`${ATTRIBUTION.page},${ATTRIBUTION.referrer},'-Click,,,,,,,,,${HUTK}`);

    const found = async (search) =>
      (await admin.get(`${path}?search=${search}`)).items.map((item) => item.id);
    expect([await found('-click'), await found(HUTK), await found('clic'), await found('demo')]).toEqual([
      [id],
      [id],
      [],
      [],
    ]);

    const translated = await admin.createForm(TRANSLATED);
    await admin.submit(translated, { language: 'de' });
    expect((await lines(`/forms/${translated}/submissions`)).join('\n')).toMatch(
      /Other UTM,Response language\n.*,de$/,
    );
  });

  it.concurrent('come back from an export, beside questions of the same names', async ({ expect }) => {
    const { admin } = product;
    const fields = [
      { key: 'seen', type: 'text', label: 'Source page' },
      { key: 'cookie', type: 'text', label: 'HubSpot cookie' },
      { key: 'tools', type: 'multiple_choice', label: 'Tools', options: ['Ink', 'Pen'], other: true },
    ];
    const definition = { ...TRANSLATED, steps: [{ fields }] };
    const answers = { seen: 'A poster', cookie: 'Oat', tools: ['Ink', 'Pen, if it is blue'] };
    const formId = await admin.createForm(definition);
    await admin.submit(formId, { answers, ...VISIT });
    const copy = await formToImportInto(admin, definition);
    expect(await copy.counts(await admin.get(`/forms/${formId}/submissions.csv`))).toEqual([1, 0, 0]);
    const [{ language, attribution, answers: imported }] = await copy.oldestFirst();
    expect({ language, attribution, answers: imported }).toEqual({ ...VISIT, answers });
  });

  it.concurrent('are read from a plain post, and outlast its correction page', async ({ expect }) => {
    const { admin } = product;
    const formId = await admin.createForm();
    const url = `${admin.url}/f/${formId}`;
    const referer = 'https://example.com/demo?fbclid=f1&email=ada@example.com';
    const send = (values, query, headers) => post(url + query, new URLSearchParams(values), headers);
    const correct = async (page, email) => {
      expect(page.status).toBe(400);
      return send([...hiddenInputs(page.body), ['email', email]], '', { referer: url });
    };

    const refused = await send({ email: 'ada', gclid: 'g1', hubspotutk: HUTK }, '?msclkid=m1', { referer });
    expect((await correct(await correct(refused, 'still wrong'), ADA.email)).status).toBe(303);
    expect((await correct(await send({ email: 'ben' }, ''), 'ben@example.com')).status).toBe(303);
    const [bare, visited] = await responses(admin, formId);
    expect(visited.answers).toEqual({ ...ADA, gclid: 'g1', hubspotutk: HUTK });
    expect(visited.attribution).toEqual({
      page: ATTRIBUTION.page,
      clickIds: { gclid: 'g1', fbclid: 'f1', msclkid: 'm1' },
      hubspotutk: HUTK,
    });
    expect([bare.answers, bare.attribution]).toEqual([{ email: 'ben@example.com' }, undefined]);
  });

  it('are erased with the response', async (context) => {
    const { expect } = context;
    const { submit, rows } = await formWithWebhook(product.admin, {}, context);
    const gclid = randomUUID();
    const id = await submit({ attribution: { clickIds: { gclid } } });
    await expect.poll(rows).toMatchObject([{ status: 'delivered' }]);
    expect(await rowsAbout(product.instance, [gclid])).not.toEqual([]);
    await product.admin.delete(`/submissions/${id}`);
    expect(await rowsAbout(product.instance, [gclid])).toEqual([]);
  });
});
