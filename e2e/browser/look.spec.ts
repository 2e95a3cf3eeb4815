import { expectAccessible } from './accessibility.fixture';
import { open, preview, showPanel } from './builder.fixture';
import { addFiles, CV, holdUploads, pdf, png } from './files.fixture';
import {
  accessibilityFindings,
  button,
  EMAIL,
  emailBox,
  expect,
  NOTES,
  test,
  thanks,
} from './widget.fixture';

const theme = { layout: 'one_at_a_time' };
const PLAN = { key: 'plan', type: 'single_choice', label: 'Plan', options: ['Solo', 'Team'], required: true };
const SURVEY = {
  title: 'Survey',
  description: 'It takes a minute.',
  theme,
  steps: [
    {
      partialSubmit: true,
      fields: [
        EMAIL,
        PLAN,
        {
          key: 'tools',
          type: 'multiple_choice',
          label: 'Tools',
          options: ['Notion', 'Slack', 'Sheets'],
          showIf: { type: 'answer', key: 'plan', operator: 'is', value: 'Team' },
        },
      ],
    },
    { fields: [{ key: 'score', type: 'rating', label: 'Score', min: 0, max: 10 }, NOTES] },
  ],
};
const progress = (page) => page.locator('[part=progress]').getByRole('status');

test('one question at a time, by keyboard alone, with logic, errors, a reload and a partial', async ({
  page,
  forms,
  waybill,
}) => {
  const id = await forms.publish(SURVEY);
  const { keyboard } = page;
  await page.goto(`${waybill.url}/f/${id}`);
  await expect(button(page, 'Start')).toBeFocused();
  await expect(button(page, 'Start')).toHaveAccessibleDescription('It takes a minute.');
  await keyboard.type('\nada\n');
  await expect(page.getByRole('alert').first()).toContainText('email address');
  await expect(emailBox(page)).toBeFocused();
  await keyboard.type('@example.com\n');
  await expect(page.getByRole('radiogroup', { name: 'Plan' })).toBeFocused();
  await expect(emailBox(page)).toBeHidden();
  await expect(progress(page)).toHaveText('Question 2 of 4');
  await keyboard.press('b');
  await expect(page.getByRole('radio', { name: 'Team', exact: true })).toBeChecked();
  await expect(progress(page)).toHaveText('Question 2 of 5');
  await expectAccessible(page);
  await keyboard.type('\nabcb');

  await page.reload();
  await expect(page.getByRole('group', { name: 'Tools' })).toBeFocused();
  expect(await forms.responses(id)).toEqual([]);
  await page.evaluate(() =>
    addEventListener('waybill:step', ({ detail }) => (window.steps ??= []).push(detail.index)),
  );
  await keyboard.press('Enter');
  await expect.poll(() => forms.responses(id)).toHaveLength(1);
  await button(page, 'Back').click();
  await expect(progress(page)).toHaveText('Question 3 of 5');
  await keyboard.type('\n10\nOne');
  await keyboard.press('Shift+Enter');
  await expect(button(page, 'Submit')).toBeVisible();
  await keyboard.type('two\n');
  await expect(thanks(page)).toBeFocused();
  expect(await page.evaluate(() => window.steps)).toEqual([1, 0, 1]);
  expect((await forms.responses(id)).map(({ answers }) => answers)).toEqual([
    { email: 'ada@example.com', plan: 'Team', tools: ['Notion', 'Sheets'], score: 10, notes: 'One\ntwo' },
  ]);

  await button(page, 'Send another response').click();
  await expect(button(page, 'Start')).toBeFocused();
});

test("in a popup, a file goes on uploading, and the server's error leads back to its question", async ({
  page,
  embed,
  forms,
}) => {
  const id = await embed({ theme, steps: [{ fields: [EMAIL, CV, PLAN] }] }, { attributes: 'mode="popup"' });
  const held = await holdUploads(page);
  await page.route(
    '**/submissions',
    (route) =>
      route.fulfill({
        status: 400,
        headers: { 'access-control-allow-origin': '*' },
        json: { status: 400, errors: [{ field: 'answers.email', message: 'Not this one.' }] },
      }),
    { times: 1 },
  );
  await button(page, 'Open the form').click();
  await expect(emailBox(page)).toBeFocused();
  await page.keyboard.type('ada@example.com\n');
  await expect(button(page, 'Choose files')).toBeFocused();
  await addFiles(page, pdf('cv.pdf'));
  await button(page, 'Next').dblclick();
  await page.getByLabel('Solo').check();
  await button(page, 'Submit').click();
  await expect(button(page, 'Back')).toBeDisabled();
  await held[0].continue();

  await expect(emailBox(page)).toHaveAccessibleDescription('Not this one.');
  await expect(emailBox(page)).toBeFocused();
  expect(await accessibilityFindings(page)).toEqual([]);
  await emailBox(page).fill('ben@example.com');
  for (const name of ['Next', 'Next', 'Submit']) await button(page, name).click();
  await expect(thanks(page)).toBeVisible();
  expect((await forms.responses(id))[0].answers).toMatchObject({ plan: 'Solo', cv: [{ name: 'cv.pdf' }] });
});

test('a question that a late upload makes logic show is not passed unseen', async ({
  page,
  embed,
  forms,
}) => {
  const showIf = { type: 'answer', key: CV.key, operator: 'answered' };
  const id = await embed({ theme, steps: [{ fields: [CV, { ...NOTES, showIf }, EMAIL] }] });
  const held = await holdUploads(page);
  await addFiles(page, pdf('cv.pdf'));
  await button(page, 'Next').click();
  await emailBox(page).fill('ada@example.com');
  await expect.poll(() => held.length).toBe(1);
  await held[0].continue();
  await expect(progress(page)).toHaveText('Question 3 of 3');
  await button(page, 'Submit').click();
  await expect(page.getByLabel('Notes')).toBeFocused();
  await page.keyboard.type('Seen\n\n');
  await expect(thanks(page)).toBeVisible();
  expect(await forms.responses(id)).toMatchObject([{ answers: { notes: 'Seen' } }]);
});

test('the hosted page goes dark with its form, though the name of its font has a lone quote', async ({
  page,
  forms,
  waybill,
}) => {
  await page.emulateMedia({ colorScheme: 'dark' });
  const id = await forms.publish({ theme: { font: "O'Reilly Sans" }, steps: [{ fields: [EMAIL] }] });
  await page.goto(`${waybill.url}/f/${id}`);
  await expect(emailBox(page)).toBeVisible();
  await expect(page.locator('html')).toHaveCSS('background-color', 'rgb(25, 27, 33)');
  await expect(page.getByText(EMAIL.label)).toHaveCSS('color', 'rgb(236, 238, 242)');
});

test.describe('on a phone', () => {
  test.use({ viewport: { width: 390, height: 760 }, hasTouch: true, isMobile: true });

  test('Enter makes a line in a long text, and the button stays above the keyboard', async ({
    page,
    forms,
    waybill,
  }) => {
    await page.goto(
      `${waybill.url}/f/${await forms.publish({ title: 'Survey', theme, steps: [{ fields: [NOTES, EMAIL] }] })}`,
    );
    await page.getByLabel('Notes').tap();
    await page.keyboard.type('a\nb');
    await expect(page.getByLabel('Notes')).toHaveValue('a\nb');
    await page.setViewportSize({ width: 390, height: 280 });
    for (const shown of [button(page, 'Next'), page.getByLabel('Notes')])
      await expect(shown).toBeInViewport({ ratio: 0.99 });
  });
});

test('images are uploaded in the builder, and a page that forbids them still has a whole form', async ({
  ownerPage: page,
  admin,
  site,
}) => {
  const id = await admin.createForm({ title: 'Survey', steps: [{ fields: [EMAIL, PLAN] }] });
  await page.goto(`${admin.url}/forms/${id}/build`);
  await showPanel(page, 'Design');
  const [logo, cover] = ['Logo', 'Cover'].map((name) => page.getByRole('group', { name, exact: true }));
  await addFiles(cover, { name: 'cover.png', mimeType: 'image/png', buffer: Buffer.from('No image') });
  await expect(cover).toContainText('cannot be read as an image');
  const photo = await page.evaluate(() => document.createElement('canvas').toDataURL('image/jpeg'));
  const misnamed = Buffer.concat([Buffer.from(photo.split(',')[1], 'base64'), Buffer.from('Taken at home')]);
  await addFiles(cover, { name: 'cover.png', mimeType: 'image/png', buffer: misnamed });
  const stored = await page.request.get(await cover.locator('img').evaluate(({ src }) => src));
  expect(stored.headers()['content-type']).toBe('image/jpeg');
  expect(await stored.text()).not.toContain('Taken at home');
  await addFiles(cover, png('cover.png'));
  const svg =
    '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 80 20"><rect width="80" height="20"/></svg>';
  await addFiles(logo, { name: 'logo.svg', mimeType: 'image/svg+xml', buffer: Buffer.from(svg) });
  await page.getByLabel('Name in the logo').fill('Acme');
  await expect(preview(page).getByRole('img', { name: 'Acme' })).toHaveJSProperty('naturalWidth', 880);
  await page.getByRole('radio', { name: 'One question at a time' }).check();
  await expect(progress(page)).toHaveText('Question 1 of 2');
  await page.getByLabel('Accent', { exact: true }).fill('#ffff00');
  await expect(page.getByText('The accent is hard to see')).toBeVisible();
  await page.getByLabel('Accent', { exact: true }).fill('');
  await expectAccessible(page);
  await showPanel(page, 'Questions');
  await open(page, 'Plan');
  await expect(preview(page).getByRole('radiogroup', { name: 'Plan' })).toBeVisible();
  await button(page, 'Publish').click();
  await expect.poll(async () => (await admin.get(`/forms/${id}`)).definition.theme?.logoAlt).toBe('Acme');

  await page.goto(site(`<waybill-form form="${id}"></waybill-form>`));
  await expect(page.locator('[part=cover] img')).not.toHaveJSProperty('naturalWidth', 0);
  await page.locator('waybill-form').evaluate((element) => {
    const policy = { httpEquiv: 'content-security-policy', content: "img-src 'none'" };
    document.head.append(Object.assign(document.createElement('meta'), policy));
    element.replaceWith(element.cloneNode());
  });
  await expect(page.locator('[part=logo]')).toHaveText('Acme');
  await expect(page.locator('[part=cover]')).toBeHidden();
  await expect(emailBox(page)).toBeVisible();
});
