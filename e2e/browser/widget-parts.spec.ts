import { gzipSync } from 'node:zlib';
import {
  EMAIL,
  EVERY_TYPE,
  ONE_STEP,
  button,
  emailBox,
  enterEmail,
  expect,
  test,
  thanks,
} from './widget.fixture';

const PARTS = /embed\.js\?part=/;
const CV = { key: 'cv', type: 'file', label: 'CV' };
const WITH_FILE = { steps: [{ fields: [EMAIL, CV] }] };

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

test('a preview whose parts do not load says so, and shows the step that was asked for meanwhile', async ({
  page,
  visit,
}) => {
  await visit('<waybill-form mode="popup"></waybill-form>');
  const set = (properties) =>
    page
      .locator('waybill-form')
      .evaluate((element, values) => Object.assign(element, values).open(), properties);
  const failsAtFirst = async (preview) => {
    await page.route(PARTS, (route) => route.abort());
    await set({ preview });
    await expect(page.getByRole('alert')).toHaveText('The form could not be loaded.');
    await page.unroute(PARTS);
    await button(page, 'Try again').click();
  };
  await failsAtFirst(ONE_STEP);
  await emailBox(page).fill('ada@example.com');
  await set({ preview: { steps: [...ONE_STEP.steps, { fields: [CV] }] }, previewStep: 1 });
  await button(page, 'Back').click();
  await expect(emailBox(page)).toHaveValue('ada@example.com');
  await set({ previewStep: null });
  await failsAtFirst({ ...ONE_STEP, theme: { layout: 'one_at_a_time' } });
  await expect(emailBox(page)).toBeVisible();
});

test.describe('parts come from the server whose build the script is', () => {
  const OTHER = '/other';
  /** A server that has the same forms, and the parts of another build. */
  const serveOther = (page, waybill) =>
    page.route(`**${OTHER}/**`, async (route) => {
      const url = waybill.url + route.request().url().split(OTHER)[1];
      await route.fulfill(PARTS.test(url) ? { status: 404 } : { response: await route.fetch({ url }) });
    });

  for (const withOwn of [true, false])
    test(`for another server's form, ${withOwn ? 'after' : 'without'} one of its own`, async ({
      page,
      forms,
      visit,
      waybill,
    }) => {
      const id = await forms.publish(WITH_FILE);
      const own = withOwn ? `<waybill-form form="${id}"></waybill-form>` : '';
      const other = `<waybill-form form="${id}" server="${OTHER}"></waybill-form>`;
      await serveOther(page, waybill);
      await visit(own + other);
      await expect(button(page, 'Choose files')).toHaveCount(withOwn ? 2 : 1);
    });

  test("and never from a page's copy of the script", async ({ page, forms, visit, waybill }) => {
    const form = `<waybill-form form="${await forms.publish(WITH_FILE)}" server="${OTHER}"></waybill-form>`;
    const copy = await page.request.get(`${waybill.url}/embed.js`);
    await page.route('**/copy/embed.js*', (route) => route.fulfill({ response: copy }));
    await serveOther(page, waybill);
    await visit(`${form}<script src="/copy/embed.js"></script>`);
    await expect(page.getByRole('alert')).toHaveText('The form could not be loaded.');
    await page
      .locator('waybill-form')
      .evaluate((element, url) => element.setAttribute('server', url), waybill.url);
    await expect(button(page, 'Choose files')).toBeVisible();
  });
});
