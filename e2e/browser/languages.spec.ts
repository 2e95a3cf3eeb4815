import { expectAccessible } from './accessibility.fixture';
import { box, choose, expect, press, preview, showPanel, test } from './builder.fixture';
import { accessibilityFindings, button, watchSubmissions } from './widget.fixture';

const FORM = {
  title: 'Request a demo',
  steps: [
    {
      title: 'Company',
      fields: [{ key: 'plan', type: 'single_choice', label: 'Plan', options: ['Solo', 'Team'] }],
    },
    {
      title: 'Money',
      fields: [
        { key: 'budget', type: 'number', label: 'Budget' },
        { key: 'terms', type: 'consent', label: 'I agree', required: true },
      ],
    },
  ],
  ending: { title: 'We will write' },
};
const GERMAN = {
  title: 'Demo anfragen',
  fields: { plan: { label: 'Tarif', options: { Team: 'Gruppe' } }, budget: { label: 'Etat' } },
  ending: { title: 'Wir melden uns' },
};

test('a respondent changes the language midway, and the answers keep their meaning', async ({
  page,
  forms,
  waybill,
  visit,
}) => {
  const id = await forms.publish({ ...FORM, translations: { de: GERMAN } });
  const sent = watchSubmissions(page);
  await page.goto(`${waybill.url}/f/${id}?lang=DE`);
  await page.getByLabel('Gruppe').check();
  await button(page, 'Weiter').click();
  await page.getByLabel('Etat').fill('25.000');
  await button(page, 'Absenden').click();
  await expect(page.getByText('Bitte setzen Sie hier ein Häkchen')).toBeVisible();
  expect(await accessibilityFindings(page)).toEqual([]);

  await page.getByLabel('I agree').check();
  await box(page, 'Sprache').focus();
  await page.keyboard.press('ArrowUp');
  await expect(box(page, 'Language')).toBeFocused();
  await expect(page.getByLabel('Budget')).toHaveValue('25000');
  await expect(page.locator('html')).toHaveAttribute('lang', 'en');
  await page.reload();
  await page.getByLabel('Budget').fill('25,000');

  // A choice whose form does not load is taken back, and can be made again.
  await page.route(/language=de/, (route) => route.abort(), { times: 1 });
  await box(page, 'Language').selectOption('de');
  await expect(box(page, 'Language')).toHaveValue('en');
  await box(page, 'Language').selectOption('de');
  await button(page, 'Absenden').click();
  await expect(page.getByRole('heading', { name: 'Wir melden uns' })).toBeVisible();
  expect(sent).toMatchObject([{ language: 'de', answers: { plan: 'Team', budget: 25000, terms: true } }]);

  await visit(`<waybill-form form="${id}" lang="de-AT"></waybill-form>`);
  await expect(page.getByLabel('Gruppe')).toBeVisible();
  await expect(box(page, 'Sprache')).toBeHidden();
});

test("a reload keeps the chosen language, and the meaning of the link's answers", async ({
  page,
  forms,
  waybill,
}) => {
  const id = await forms.publish({ ...FORM, translations: { de: GERMAN } });
  await page.goto(`${waybill.url}/f/${id}?lang=de&budget=25.000&plan=Gruppe`);
  await button(page, 'Weiter').click();
  await page.getByLabel('I agree').check();
  await box(page, 'Sprache').selectOption('en');
  await expect(box(page, 'Language')).toBeVisible();
  await page.reload();
  await expect(page.getByLabel('Budget')).toHaveValue('25000');
  await button(page, 'Submit').click();
  await expect
    .poll(() => forms.responses(id))
    .toMatchObject([{ language: 'en', answers: { plan: 'Team', budget: 25000, terms: true } }]);
});

test('a form is translated in the builder, and its translations follow the edits', async ({
  ownerPage: page,
  build,
}) => {
  const { saved } = await build(FORM);
  await showPanel(page, 'Languages');
  await box(page, 'Translate into').fill('english');
  await page.keyboard.press('Enter');
  await expect(page.getByText('The form is in English already.')).toBeVisible();
  await box(page, 'Translate into').fill('jp');
  await page.keyboard.press('Enter');
  await expect(page.getByText('“jp” is no language that we know')).toBeVisible();
  await press(page, 'Remove jp');
  await box(page, 'Translate into').fill('Deutsch');
  await page.keyboard.press('Enter');
  await expect(page.getByText('9 untranslated')).toBeVisible();
  await box(page, 'Only untranslated').check();
  await box(page, 'Title: Company').fill('Firma');
  await box(page, 'Question: Plan').fill('Tarif');
  await box(page, 'Option: Team').fill('Gruppe');
  await expect(page.getByText('6 untranslated')).toBeVisible();
  await expect(preview(page).getByLabel('Gruppe')).toBeVisible();
  await expect(button(preview(page), 'Weiter')).toBeVisible();
  await expectAccessible(page);

  await showPanel(page, 'Questions');
  await expect(button(preview(page), 'Next')).toBeVisible();
  await choose(page, 'Plan', 'Duplicate');
  await choose(page, 'Company', 'Move down');
  const plan = { label: 'Tarif', options: { Team: 'Gruppe' } };
  const translations = { de: { steps: [{}, { title: 'Firma' }], fields: { plan, question: plan } } };
  await expect.poll(async () => (await saved()).translations).toEqual(translations);

  await showPanel(page, 'Languages');
  await press(page, 'Remove German');
  await expect.poll(async () => (await saved()).translations).toBeUndefined();
  await press(page, 'Undo');
  await expect.poll(async () => (await saved()).translations).toEqual(translations);
  await press(page, 'Publish');
  await expect(page.getByText(/Version 2/).first()).toBeVisible();
});
