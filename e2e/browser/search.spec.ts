import { SEEDED_FORM, seedResponses } from '@waybill/testing';
import { expectAccessible } from './accessibility.fixture';
import { expect, test } from './product.fixture';

test('a response is found across forms, and opened', async ({ ownerPage: page, admin, waybill }) => {
  const leads = await admin.createForm(SEEDED_FORM);
  await seedResponses(waybill, { formId: leads, count: 600, startAt: Date.now() - 86_400_000 });
  // Other tests seed the same names into this workspace.
  await waybill.sql(
    `update revisions set answers = replace(answers, 'Müller', 'Ångström') where form_id = '${leads}'`,
  );
  const jobs = await admin.createForm({ ...SEEDED_FORM, name: 'Applications' });
  const message = `${'I have built forms for years. '.repeat(20)}My referee is <b>Zoë</b> Ångström, who leads the platform team.`;
  await admin.submit(jobs, { answers: { name: 'Grace Hopper', message }, honeypot: 'filled' });
  const rows = page.getByRole('table', { name: 'Responses' }).locator('tbody tr');

  await page.goto(`${admin.url}/forms`);
  await page.getByRole('link', { name: 'Search responses' }).click();
  await expect(page.getByRole('searchbox')).toBeFocused();
  await page.keyboard.type('nobody wrote this');
  await expect(page.getByText('No responses match')).toBeVisible();

  await page.getByRole('searchbox').fill('zoe angstrom');
  await expect(rows).toHaveCount(25);
  await expect(rows.first()).toContainText(
    /Grace Hopper.*Spam.*Message.*….*<b>Zoë<\/b> Ångström.*Applications/s,
  );
  await expectAccessible(page);
  await page.getByRole('button', { name: 'Show older' }).click();
  await expect(rows).toHaveCount(6);
  await page.getByRole('button', { name: 'Show latest' }).click();

  await page.getByRole('link', { name: 'Grace Hopper' }).click();
  await expect(page.getByRole('dialog')).toContainText('My referee is');
  await page.goBack();
  await expect(page.getByRole('searchbox')).toHaveValue('zoe angstrom');
  await expect(rows).toHaveCount(25);
});
