import { randomUUID } from 'node:crypto';
import { Mailbox, startWithOwner } from '@waybill/testing';
import { GRACE, tokenFor } from '../http/identity.fixture';
import { startSite, visitor } from './sdk-site.fixture';
import {
  accessibilityFindings,
  button,
  EMAIL,
  emailBox,
  enterEmail,
  expect,
  NOTES,
  test as base,
  thanks,
} from './widget.fixture';

const NAME = { key: 'name', type: 'text', label: 'Name' };
const BUDGET = { key: 'budget', type: 'number', label: 'Budget' };
const CV = { key: 'cv', type: 'file', label: 'Your CV' };
const FORM = {
  title: 'Apply',
  continueLater: true,
  steps: [{ partialSubmit: true, fields: [EMAIL, NAME] }, { fields: [NOTES, BUDGET] }],
};

let mailbox, instance;
base.beforeAll(async () => {
  mailbox = await Mailbox.start();
  instance = await startWithOwner('embedded', mailbox.env);
});
base.afterAll(() => Promise.all([instance?.dispose(), mailbox?.stop()]));

const test = base.extend({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern
  waybill: ({}, use) => use(instance),
  /** Another device, which shares no storage. */
  phone: async ({ browser }, use) => {
    const context = await browser.newContext({ viewport: { width: 390, height: 760 } });
    await use(await context.newPage());
    await context.close();
  },
});

const newAddress = () => `ann-${randomUUID().slice(0, 8)}@example.org`;
const addressBox = (page) => page.getByLabel('Your email address');

async function linkMailedTo(address) {
  await expect.poll(() => mailbox.to(address), { intervals: [50] }).toHaveLength(1);
  return /http\S+#continue=\S+/.exec(mailbox.to(address)[0].text)[0];
}

/** Passes the partial submit point, begins on the notes, and asks for a link. */
async function leaveMidway(page) {
  const address = newAddress();
  await page.getByLabel('Name').fill('Ann');
  await enterEmail(page, address);
  await page.getByLabel('Notes').fill('Half a sent');
  await button(page, 'Continue later').click();
  await expect(addressBox(page)).toHaveValue(address);
  await button(page, 'Email me the link').dblclick();
  return { address, link: await linkMailedTo(address) };
}

test('a link brings the same response back on another device, on its own site, and ends with it', async ({
  page,
  phone,
  forms,
  site,
  admin,
}) => {
  const origin = new URL(site('')).origin;
  const steps = [FORM.steps[0], { fields: [NOTES, BUDGET, CV] }];
  const id = await forms.publish({ ...FORM, steps, allowedOrigins: [origin], proofOfWork: true });
  await page.goto(
    site(`<waybill-form form="${id}" mode="popup"></waybill-form>`, { query: '?utm_source=ads&gclid=g1' }),
  );
  await button(page, 'Open the form').click();
  const address = newAddress();
  await enterEmail(page, address);
  await page.getByLabel('Budget').fill('about 5');
  await page
    .locator('[type=file]')
    .first()
    .setInputFiles({ name: 'cv.txt', mimeType: 'text/plain', buffer: Buffer.from('CV') });
  await expect(page.getByText('“cv.txt” is uploaded.')).toBeAttached();
  await button(page, 'Continue later').press('Enter');
  await addressBox(page).fill('ann@');
  await addressBox(page).press('Enter');
  await expect(addressBox(page)).toHaveAttribute('aria-invalid', 'true');
  await addressBox(page).fill(address);
  await addressBox(page).press('Enter');
  await expect(page.getByText(`We have sent the link to ${address}.`)).toBeVisible({ timeout: 20_000 });
  expect(await accessibilityFindings(page)).toEqual([]);
  const [link, [partial]] = [await linkMailedTo(address), await forms.responses(id)];

  const counted = [];
  phone.on('request', (request) => request.url().endsWith('/visits') && counted.push(request.postData()));
  await phone.goto(link);
  await expect(phone.getByText('Welcome back.')).toBeVisible();
  await expect(phone).toHaveURL(`${origin}/`);
  expect(await accessibilityFindings(phone)).toEqual([]);
  await phone.reload();
  await button(phone, 'Open the form').click();
  await expect(phone.getByLabel('Budget')).toHaveValue('about 5');
  await phone.getByLabel('Budget').fill('5');
  await button(phone, 'Submit').click();
  await expect(thanks(phone)).toBeVisible();
  expect([await forms.responses(id), counted]).toMatchObject([[{ id: partial.id, phase: 'complete' }], []]);
  expect(await admin.get(`/submissions/${partial.id}`)).toMatchObject({
    answers: { budget: 5, cv: [{ name: 'cv.txt' }] },
    utm: { utm_source: 'ads' },
    attribution: { clickIds: { gclid: 'g1' } },
  });

  await phone.goto(link);
  await expect(phone.getByText('These answers have already been sent')).toBeVisible();
});

test("a link outlasts a republish, and no tab, person or device replaces another's answers", async ({
  page,
  phone,
  forms,
  admin,
  waybill,
}) => {
  const id = await forms.publish(FORM);
  const abandoned = { afterMinutes: 60, only: true };
  await admin.post(`/forms/${id}/destinations`, { kind: 'email', config: { to: [newAddress()] }, abandoned });
  await page.goto(`${waybill.url}/f/${id}`);
  const { address, link } = await leaveMidway(page);
  await forms.republish(id, { steps: [{ fields: [EMAIL, NAME, { ...NOTES, key: 'message' }] }] });
  await phone.goto(`${waybill.url}/f/${id}`);
  await phone.getByLabel('Name').fill('Cy');
  await phone.goto(link);
  await expect(phone.getByText('This form has changed')).toBeVisible();
  await expect(phone.getByLabel('Notes')).toHaveValue('Half a sent');
  for (const name of ['Cy', 'Ann']) {
    await button(phone, 'Switch to the other answers in this tab').click();
    await expect(phone.getByLabel('Name')).toHaveValue(name);
  }
  await enterEmail(phone, 'ben@example.com');
  await expect(thanks(phone)).toBeVisible();
  const { notQueued } = await admin.get(`/submissions/${(await forms.responses(id)).at(-1).id}`);
  expect(notQueued[0].explanation).toContain('finished from its link');

  await forms.change(id, { continueLater: false });
  await phone.goto('about:blank');
  await phone.goto(link);
  await expect(phone.getByText('This form can no longer be continued from a link.')).toBeVisible();
  await expect(button(phone, 'Continue later')).toBeHidden();
  await expect(phone).toHaveURL(`${waybill.url}/f/${id}`);

  await forms.change(id, { continueLater: true });
  await phone.goto('about:blank');
  await phone.goto(link);
  await expect(phone.getByText('This form has changed')).toBeVisible();
  await expect(page.getByText('You can close this page')).toBeVisible();
  for (const [device, notes] of [
    [phone, 'From the phone'],
    [page, 'From the laptop'],
  ]) {
    await device.getByLabel('Notes').fill(notes);
    await expect(device.getByText('You can close this page')).toBeHidden();
    await button(device, 'Submit').click();
    await expect(thanks(device)).toBeVisible();
  }
  expect((await forms.responses(id)).map(({ answers }) => answers)).toMatchObject([
    { email: address, notes: 'From the laptop' },
    { email: 'ben@example.com' },
    { email: address, message: 'From the phone' },
  ]);
});

test("a signed respondent's link waits until they have signed in, on a site that shares Waybill's origin", async ({
  page,
  phone,
  forms,
  admin,
}) => {
  const { secret } = await admin.post('/identity-keys');
  const id = await forms.publish({
    ...FORM,
    requireIdentity: true,
    allowedOrigins: [admin.url],
  });
  const account = `${admin.url}/account`;
  const body = `<!doctype html><h1>Customer</h1><waybill-form form="${id}"></waybill-form><script src="/embed.js"></script>`;
  for (const device of [page, phone])
    await device.route(account, (route) => route.fulfill({ body, contentType: 'text/html' }));
  const signIn = (device, person) =>
    device
      .locator('waybill-form')
      .evaluate((form, token) => (form.identity = token), tokenFor(person, secret));
  await page.goto(account);
  await signIn(page, GRACE);
  const { link } = await leaveMidway(page);
  await phone.goto(link);
  await expect(phone.getByRole('heading', { name: 'Customer' })).toBeVisible();
  await expect(phone.getByText('please sign in as the person who saved them')).toBeVisible();
  await phone.reload();
  await signIn(phone, { id: 'someone-else' });
  await expect(phone.getByText('please sign in as the person who saved them')).toBeVisible();
  await signIn(phone, GRACE);
  await expect(phone.getByLabel('Notes')).toHaveValue('Half a sent');
  await button(phone, 'Submit').click();
  await expect(thanks(phone)).toBeVisible();
  expect(await forms.responses(id)).toMatchObject([{ phase: 'complete', respondent: { id: GRACE.id } }]);
});

test("a team's own components send a link, and open it in its language", async ({
  page,
  phone,
  forms,
  waybill,
}) => {
  const site = await startSite();
  const form = await forms.publish({
    ...FORM,
    translations: { de: {} },
    allowedOrigins: [new URL(site.url).origin],
  });
  const [first, second] = [page, phone].map((each) => visitor(site, 'vue', each));
  const [address, options] = [newAddress(), { server: waybill.url, form }];
  await first.open({ options }, '?lang=de');
  await emailBox(page).fill(address);
  await page.locator('[id$=later-address]').press('Enter');
  const link = await linkMailedTo(address);

  await second.load({ options }, new URL(link).hash);
  await second.hydrate();
  await expect(emailBox(phone)).toHaveValue(address);
  await expect(phone.locator('form').first()).toHaveAttribute('lang', 'de');
  expect([...first.complaints, ...second.complaints]).toEqual([]);
  site.stop();
});

test('a destination is set to take only abandoned responses', async ({
  ownerPage: page,
  forms,
  admin,
  receiver,
}) => {
  const id = await forms.publish(FORM);
  const webhook = await admin.addWebhook(id, receiver.url);
  await page.goto(`${admin.url}/forms/${id}/settings?edit=${webhook.id}`);
  await page.getByLabel('Abandoned responses').check();
  await page.getByLabel('Complete responses').uncheck();
  await page.getByLabel('Abandoned after').fill('40');
  await page.getByLabel('Unit').selectOption('Days');
  await button(page, 'Save').click();
  await expect(page.getByLabel('Abandoned after')).toHaveAttribute('aria-invalid', 'true');
  await page.getByLabel('Abandoned after').fill('2');
  await button(page, 'Save').click();
  await expect(page.getByText('Only responses abandoned for 2 days')).toBeVisible();
  expect((await admin.get(`/destinations/${webhook.id}`)).abandoned).toEqual({
    afterMinutes: 2880,
    only: true,
  });
});
