import { it } from 'vitest';
import { hubspot } from '../drivers/hubspot';
import { notion } from '../drivers/notion';
import { sheets } from '../drivers/sheets';
import { ADA } from './intake.fixture';
import { startReceiver } from './product.fixture';
import { formWithDestination } from './providers.fixture';

export const HUTK = '0123456789abcdef0123456789abcdef';
export const ATTRIBUTION = {
  page: 'https://example.com/demo',
  referrer: 'https://news.example/story',
  clickIds: { gclid: 'Cj0-click' },
  hubspotutk: HUTK,
};
export const VISIT = { language: 'de', attribution: ATTRIBUTION };
export const TRANSLATED = {
  title: 'Request',
  steps: [{ fields: [{ key: 'email', type: 'email', label: '**Work** email' }] }],
  translations: { de: { title: 'Anfrage' }, 'es-MX': { title: 'Solicitud' } },
};

/** For a `productWithProviders`. */
export function destinationTests(product) {
  async function connected(driver, config = {}, prepare = () => undefined) {
    const { admin, simulators } = product;
    const account = simulators.of(driver).addAccount();
    prepare(account);
    const { id } = await admin.post('/connections', {
      provider: driver.provider,
      token: driver.pasted(account),
    });
    const settings = {
      kind: driver.kind,
      connectionId: id,
      config: { ...driver.config(account), ...config },
    };
    const made = await formWithDestination(admin, settings, TRANSLATED);
    let count = 0;
    /** Gives the delivery's row. */
    const deliver = async (expect, request) => {
      await admin.submit(made.formId, request);
      await expect.poll(made.card).toMatchObject({ deliveredCount: ++count });
      return JSON.stringify((await made.rows())[0]);
    };
    return { ...made, account, deliver };
  }

  it('fills a template, and is a sample in its preview', async (context) => {
    const { admin } = product;
    const receiver = await startReceiver(context);
    const body = {
      in: '{{ language }}',
      on: '{{ attribution.page }}',
      ad: '{{ attribution.clickIds.gclid }}',
    };
    const settings = { kind: 'request', config: { url: receiver.url, body } };
    const { formId } = await formWithDestination(admin, settings, TRANSLATED);
    const preview = await admin.post(`/forms/${formId}/destinations/preview`, settings);
    context
      .expect(JSON.parse(preview.request.body))
      .toEqual({ in: 'en', on: 'https://example.com/contact', ad: 'sample-click' });

    for (const [i, request] of [VISIT, {}].entries()) {
      await admin.submit(formId, request);
      await context.expect.poll(() => receiver.bodies.length).toBe(i + 1);
    }
    context.expect(receiver.bodies).toEqual([
      { in: 'de', on: ATTRIBUTION.page, ad: 'Cj0-click' },
      { in: 'en', on: null, ad: null },
    ]);
    const misspelt = {
      ...settings,
      config: { url: receiver.url, body: { ad: '{{ attribution.clickIds.glcid }}' } },
    };
    const refusal = await admin.request('POST', `/forms/${formId}/destinations`, misspelt);
    context.expect(refusal.body.errors[0].message).toContain('Did you mean gclid?');
  });

  it('gets a sheet’s columns as they are needed', async ({ expect }) => {
    const { account, deliver } = await connected(sheets);
    await deliver(expect, {});
    expect(Object.keys(account.records[0]).join()).not.toContain('Source');
    await deliver(expect, VISIT);
    expect(account.records[1]).toMatchObject({
      'Work email': ADA.email,
      'Response language': 'de',
      'Source page': ATTRIBUTION.page,
      'Source referrer': ATTRIBUTION.referrer,
      'Click ID: gclid': 'Cj0-click',
    });
    expect(JSON.stringify(account.records)).not.toContain(HUTK);
  });

  it('fills the Notion properties that it is mapped to, which no tag can', async ({ expect }) => {
    const details = { page: 'From', language: 'Speaks', gclid: 'Ad' };
    const { account, deliver } = await connected(notion, { details }, ({ leads }) => {
      leads.addProperty('From', 'url');
      leads.addProperty('Speaks', 'select');
      leads.addProperty('Ad', 'rich_text');
    });
    await deliver(expect, VISIT);
    await deliver(expect, { utm: { gclid: 'posing' } });
    const [visited, bare] = account.leads.rows();
    expect(visited.properties).toMatchObject({ From: ATTRIBUTION.page, Speaks: 'de', Ad: 'Cj0-click' });
    expect(bare.properties.Ad).toBeFalsy();
  });

  it('gives a HubSpot contact its source, its click and its language', async ({ expect }) => {
    const attribution = { gclid: 'hs_google_click_id', language: 'hs_language' };
    const { account: portal, deliver } = await connected(hubspot, { formActivity: true, attribution });
    portal.visitors.set(HUTK, 'PAID_SEARCH');
    expect(await deliver(expect, { ...VISIT, language: 'es-MX' })).not.toContain('cookie');
    expect(portal.contact(ADA.email)).toMatchObject({
      originalSource: 'PAID_SEARCH',
      properties: { hs_google_click_id: 'Cj0-click', hs_language: 'es' },
    });
    expect(portal.formSubmissions[0].context).toMatchObject({ hutk: HUTK, pageUri: ATTRIBUTION.page });
    expect(portal.notes[0].body).toMatch(/<strong>Work email<.*es-MX.*example.com\/demo.*news.example/);

    // A page that HubSpot does not track, such as the hosted one, would turn the activity into spam.
    await deliver(expect, { attribution: { page: 'https://forms.elsewhere.example/f/demo' } });
    expect([portal.formSubmissions.length, portal.spamSubmissions]).toEqual([2, []]);
    expect(portal.contact(ADA.email).properties.hs_google_click_id).toBe('Cj0-click');
  });

  it.for([
    ['INVALID_HUTK', [ATTRIBUTION.page, HUTK], undefined],
    ['INVALID_PAGE_URI', [ATTRIBUTION.page], HUTK],
  ])('makes one HubSpot activity all the same after %s', async ([code, invalid, hutk], { expect }) => {
    const { account: portal, deliver } = await connected(hubspot, { formActivity: true });
    portal.invalidContext = invalid;
    expect(await deliver(expect, VISIT)).toContain(code);
    expect(portal.formSubmissions.map(({ context }) => [context.hutk, context.pageUri])).toEqual([
      [hutk, undefined],
    ]);
    expect(portal.notes).toHaveLength(1);
  });

  it('says that HubSpot cannot be given the cookie without the activity', async ({ expect }) => {
    const { destination, deliver } = await connected(hubspot);
    expect(await deliver(expect, VISIT)).toContain('Turn on the form-submission activity');
    expect(await deliver(expect, {})).not.toContain('cookie');
    for (const attribution of [{ gclid: 'seats' }, { ip: 'company' }]) {
      const { status } = await product.admin.request('PATCH', `/destinations/${destination.id}`, {
        config: { attribution },
      });
      expect(status).toBe(400);
    }
  });
}
