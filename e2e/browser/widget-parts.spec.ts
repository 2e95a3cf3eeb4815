import { gzipSync } from 'node:zlib';
import { EMAIL, EVERY_TYPE, button, emailBox, enterEmail, expect, test, thanks } from './widget.fixture';

const PARTS = /embed\.js\?part=/;
const WITH_FILE = { steps: [{ fields: [EMAIL, { key: 'cv', type: 'file', label: 'CV' }] }] };

test('a plain form of every type of question loads one script, of at most 25 kB gzipped', async ({
  page,
  forms,
  waybill,
}) => {
  const scripts = [];
  page.on('response', (reply) => reply.request().resourceType() === 'script' && scripts.push(reply));
  await page.goto(`${waybill.url}/f/${await forms.publish(EVERY_TYPE)}`);
  await emailBox(page).fill('ada@example.com');
  await page.getByLabel('Notion').check();
  await page.getByLabel('10 of 10').check();
  await page.getByLabel('I agree').check();
  await button(page, 'Submit').click();
  await expect(thanks(page)).toBeVisible();

  expect(scripts.map((script) => script.url())).toEqual([`${waybill.url}/embed.js`]);
  expect(gzipSync(await scripts[0].body()).length).toBeLessThanOrEqual(25_000);
});

test('a policy that names only embed.js lets its parts load, also where the page has the script twice', async ({
  page,
  forms,
  site,
  waybill,
}) => {
  const id = await forms.publish(WITH_FILE);
  const address = site(
    `<script src="${waybill.url}/embed.js"></script><waybill-form form="${id}"></waybill-form>`,
    { policy: `script-src ${waybill.url}/embed.js` },
  );
  await page.goto(address);
  await page
    .locator('input[type=file]')
    .setInputFiles({ name: 'cv.txt', mimeType: 'text/plain', buffer: Buffer.from('CV') });
  await enterEmail(page);
  await expect(thanks(page)).toBeVisible();
  expect(await forms.responses(id)).toMatchObject([{ answers: { cv: [{ name: 'cv.txt' }] } }]);
});

test('a form whose parts do not load says so, and shows once they do', async ({ page, embed }) => {
  await page.route(PARTS, (route) => route.abort());
  await embed(WITH_FILE);
  await expect(page.getByRole('alert')).toHaveText('The form could not be loaded.');
  await page.unroute(PARTS);
  await expect(button(page, 'Choose files')).toBeVisible();
});
