import { HubSpotMeetingsSimulator } from '@waybill/simulators';
import { expectAccessible } from './accessibility.fixture';
import { box, expect, press, test } from './builder.fixture';
import { emailBox, enterEmail, ONE_STEP, thanks, TWO_STEPS } from './widget.fixture';

const HUTK = '0123456789abcdef0123456789abcdef';
const OUTSIDE = 'http://news.example/story';
const AD = '?utm_source=ads&utm_campaign=spring&gclid=first';

const allow = (page, tracking) =>
  page
    .locator('waybill-form')
    .first()
    .evaluate((form, value) => form.setAttribute('tracking', value), tracking);
const kept = (page) => page.evaluate(() => JSON.parse(localStorage.getItem('waybill:first-touch')));
const pushed = (page) => page.evaluate(() => window.dataLayer?.map(({ event }) => event));
const setCookie = (page) => page.evaluate((value) => (document.cookie = `hubspotutk=${value}`), HUTK);

test('without consent a response has its page, referrer and click, and nothing else is read or kept', async ({
  ownerPage: page,
  admin,
  forms,
  site,
}) => {
  const id = await forms.publish(TWO_STEPS);
  await page.addInitScript(() => addEventListener('waybill:start', () => (sessionStorage.starts += '+')));
  const loaded = [];
  page.on('request', (request) => loaded.push(request.url()));
  const home = site(`<waybill-form form="${id}"></waybill-form>`);
  await page.goto(`${home}${AD}&email=ada@example.com#secret`, { referer: `${OUTSIDE}?reader=7` });
  await setCookie(page);
  const starts = () => page.evaluate(() => sessionStorage.starts?.match(/\+/g).length);
  await expect(emailBox(page)).toHaveValue('ada@example.com');
  expect(await starts()).toBeUndefined();
  await enterEmail(page, 'ada@example.org');
  await page.getByLabel('Notes').fill('Hello');
  await page.reload();
  await press(page, 'Submit');
  await expect(thanks(page)).toBeVisible();
  expect([await starts(), await kept(page), await pushed(page)]).toEqual([1, null, undefined]);
  expect(loaded.join()).not.toContain('campaigns');
  const [response] = await forms.responses(id);
  expect(response.attribution).toEqual({
    page: home,
    referrer: expect.stringMatching(/^http:\/\/news.example\/(story)?$/),
    clickIds: { gclid: 'first' },
  });

  await page.goto(`${admin.url}/f/${id}?fbclid=hosted`);
  await enterEmail(page, 'ben@example.org');
  await expect
    .poll(async () => (await forms.responses(id))[0].attribution)
    .toEqual({
      page: `${admin.url}/f/${id}`,
      clickIds: { fbclid: 'hosted' },
    });
  await page.goto(`${admin.url}/forms/${id}/submissions`);
  await page.getByText('ada@example.org', { exact: true }).click();
  await expect(page.getByRole('dialog')).toContainText(`Source page${home}`);
});

test('Share’s snippets keep the first visit from a page without a form, until consent is withdrawn', async ({
  ownerPage: page,
  admin,
  forms,
  site,
  visit,
}) => {
  const id = await forms.publish(ONE_STEP);
  await page.goto(`${admin.url}/forms/${id}/share`);
  await page.getByText('Attribution and analytics').click();
  await box(page, 'Keep the first visit’s campaign').check();
  await box(page, 'Pass on HubSpot’s cookie').check();
  const shown = (name) => page.getByRole('group', { name, exact: true }).textContent();
  const [embed, script, consent] = await Promise.all(
    ['Embed snippet', 'Script for other pages', 'Consent code'].map(shown),
  );
  await expectAccessible(page);

  await page.route('**/embed.js', (route) => route.abort(), { times: 1 });
  await page.goto(site(script, { query: AD }), { referer: OUTSIDE });
  await expect.poll(() => kept(page)).toMatchObject({ clickIds: { gclid: 'first' } });
  await setCookie(page);

  // The other form asks for no tracking, which is no withdrawal.
  const plain = `<waybill-form form="${await forms.publish(ONE_STEP)}" mode="popup"></waybill-form>`;
  await visit(embed + plain, { query: '?utm_source=mail&utm_term=later&gclid=second&fbclid=only' });
  const form = page.locator('waybill-form').first();
  await enterEmail(form);
  await expect(thanks(page)).toBeVisible();
  const [first] = await forms.responses(id);
  expect(first.utm).toEqual({ utm_source: 'ads', utm_campaign: 'spring' });
  expect(first.attribution).toMatchObject({
    referrer: expect.stringContaining('news.example'),
    clickIds: { gclid: 'first', fbclid: 'only' },
    hubspotutk: HUTK,
  });

  await allow(page, '');
  await expect.poll(() => kept(page)).toBeNull();
  await press(page, 'Send another response');
  await enterEmail(form, 'ben@example.com');
  await expect.poll(() => forms.responses(id)).toHaveLength(2);
  const [{ utm, attribution }] = await forms.responses(id);
  expect([utm.utm_source, attribution.clickIds.gclid, attribution.hubspotutk]).toEqual([
    'mail',
    'second',
    undefined,
  ]);

  // Consent comes again after the page has moved on, as in a single-page app.
  await page.evaluate(() => history.pushState(null, '', '/pricing'));
  await page.evaluate(`(${consent})(true)`);
  await expect.poll(() => kept(page)).toMatchObject({ utm: { utm_source: 'mail' } });
  await page.evaluate(`(${consent})(false)`);
  expect(await kept(page)).toBeNull();
});

test('what is kept of a first visit ends after 30 days, and cannot stop a response', async ({
  page,
  forms,
  visit,
  waybill,
}) => {
  const id = await forms.publish(ONE_STEP);
  const html = `<script src="${waybill.url}/embed.js?first-touch"></script><waybill-form form="${id}" tracking="First-Touch"></waybill-form>`;
  await visit(html, { query: `?utm_source=${'x'.repeat(9000)}` });
  expect(await kept(page)).toBeNull();
  const old = { at: Date.now() - 31 * 86_400_000, utm: { utm_source: 'old' } };
  for (const stored of ['{', '"text"', JSON.stringify(old)]) {
    await page.evaluate((text) => localStorage.setItem('waybill:first-touch', text), stored);
    await visit(html, { query: AD });
    expect(await kept(page)).toMatchObject({ utm: { utm_source: 'ads' } });
  }
  await expect(emailBox(page)).toBeVisible();
  await page.evaluate(() => window.waybillFirstTouch.forget());
  expect(await kept(page)).toBeNull();
});

test('the data layer hears of each milestone and no answer, also when consent comes late', async ({
  page,
  admin,
}) => {
  const meetings = new HubSpotMeetingsSimulator();
  await meetings.start();
  const ending = { scheduler: { provider: 'hubspot', url: meetings.link } };
  const id = await admin.createForm({ ...TWO_STEPS, ending });
  await page.goto(`${admin.url}/f/${id}`);
  await expect(emailBox(page)).toBeVisible();
  await allow(page, 'data-layer');
  await expect.poll(() => pushed(page)).toEqual(['waybill_view']);
  await page.evaluate(() => {
    window.dataLayer.push = function (event) {
      Array.prototype.push.call(this, event);
      throw new Error('A broken tag');
    };
  });
  await enterEmail(page);
  await expect.poll(() => pushed(page)).toContain('waybill_partial');
  await page.getByLabel('Notes').fill('A private thought');
  await press(page, 'Submit');
  await press(page.frameLocator('waybill-form iframe'), '11:30');
  await expect
    .poll(() => pushed(page))
    .toEqual(
      ['view', 'start', 'step', 'step', 'partial', 'complete', 'booking'].map((name) => `waybill_${name}`),
    );
  const events = await page.evaluate(() => [...window.dataLayer]);
  expect(events[3].waybill).toMatchObject({ formId: id, formVersion: 1, step: 1 });
  expect(events[6].waybill).toMatchObject({ step: undefined, bookingStatus: 'booked' });
  expect(JSON.stringify(events)).not.toMatch(/ada@|private/);
  await meetings.stop();
});

test('the SDK keeps and forgets a first visit on a page without a form', async ({ page, site }) => {
  await page.route('**/sdk/**', (route) =>
    route.fulfill({ path: `dist${new URL(route.request().url()).pathname}` }),
  );
  await page.goto(site('', { query: AD }));
  const call = (name) =>
    page.evaluate(async ([sdk, called]) => (await import(sdk))[called](), ['/sdk/index.js', name]);
  await call('rememberFirstTouch');
  expect(await kept(page)).toMatchObject({ utm: { utm_campaign: 'spring' }, clickIds: { gclid: 'first' } });
  await page.reload();
  await call('forgetFirstTouch');
  expect(await kept(page)).toBeNull();
});
