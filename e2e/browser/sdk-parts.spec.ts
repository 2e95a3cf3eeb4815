// A form that `initial` gives is on show before its lazy parts have come.
import { tokenFor } from '../http/identity.fixture';
import { startSite, visitor } from './sdk-site.fixture';
import { button, EMAIL, emailBox, expect, NOTES, test, thanks } from './widget.fixture';

const CV = { key: 'cv', type: 'file', label: 'CV' };

let site;
test.beforeAll(async () => (site = await startSite()));
test.afterAll(() => site?.stop());

async function optionsOf({ url: server }, form) {
  return { server, form, initial: await (await fetch(`${server}/public/v1/forms/${form}`)).json() };
}

test("a signed respondent's saved answers are carried to a newer version, though their token comes first", async ({
  page,
  forms,
  waybill,
}) => {
  const form = await forms.publish({ steps: [{ fields: [NOTES] }] });
  const [app, token] = [visitor(site, 'vue', page), tokenFor({ id: 'ada' }, 'never checked')];
  await app.open({ token, options: await optionsOf(waybill, form) });
  await page.getByLabel('Notes').fill('Half a sent');
  await forms.republish(form, { steps: [{ fields: [{ ...NOTES, key: 'message' }] }] });
  await app.open({ token, options: await optionsOf(waybill, form) });
  await expect(page.getByLabel('Notes')).toHaveValue('Half a sent');
});

test('pressing Next again while parts load passes only one step', async ({ page, forms, waybill }) => {
  const form = await forms.publish({ steps: [{ fields: [EMAIL] }, { fields: [NOTES, CV] }] });
  const app = visitor(site, 'vue', page);
  await app.load({ options: await optionsOf(waybill, form) });
  let release;
  const released = new Promise((resolve) => (release = resolve));
  await page.route('**/shared-*.mjs', async (route) => {
    const response = await route.fetch();
    if ((await response.text()).includes('XMLHttpRequest')) await released;
    await route.fulfill({ response });
  });
  await app.hydrate();
  await emailBox(page).fill('ada@example.com');
  await emailBox(page).press('Enter');
  await emailBox(page).press('Enter');
  await expect(button(page, 'Next')).toBeVisible();
  release();
  await page.getByLabel('Notes').fill('Seen');
  await button(page, 'Submit').click();
  await expect(thanks(page)).toBeVisible();
  expect(await forms.responses(form)).toMatchObject([{ answers: { notes: 'Seen' } }]);
});
