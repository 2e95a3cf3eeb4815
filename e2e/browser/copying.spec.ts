import { expectAccessible } from './accessibility.fixture';
import { expect, test } from './product.fixture';

test.use({ viewport: { width: 390, height: 800 }, hasTouch: true });

test('from a phone: a destination is copied to the forms that it fits, and with a duplicate', async ({
  ownerPage: page,
  admin,
}) => {
  const source = await admin.createForm({ name: 'Roadshow source' });
  const condition = { type: 'answer', key: 'email', operator: 'answered' };
  await admin.addWebhook(source, 'http://127.0.0.1/hook', { name: 'CRM', condition });
  const fitting = await admin.createForm({ name: 'Roadshow Oslo' });
  await admin.createForm({
    name: 'Roadshow poll',
    steps: [{ fields: [{ key: 'why', type: 'text', label: 'Why' }] }],
  });

  await page.goto(`${admin.url}/forms/${source}/settings`);
  await page.getByRole('button', { name: 'Copy to other forms' }).tap();
  const row = (name) => page.getByRole('listitem').filter({ has: page.getByRole('checkbox', { name }) });
  await expect(row('Roadshow poll')).toContainText('The form has no question with the key "email".');
  await expect(row('Roadshow poll').getByRole('checkbox')).toBeDisabled();
  await row('Roadshow Oslo').getByRole('checkbox').check();
  await expectAccessible(page);
  await page.getByRole('button', { name: 'Copy to 1 form' }).tap();
  await expect(page.getByText('Copied to 1 form').first()).toBeVisible();
  expect((await admin.get(`/forms/${fitting}/destinations`)).items).toMatchObject([
    { name: 'CRM', condition },
  ]);

  await page.goto(`${admin.url}/forms`);
  await page.getByRole('button', { name: 'Actions for Roadshow Oslo' }).tap();
  await page.getByRole('menuitem', { name: 'Duplicate' }).tap();
  await page.getByLabel('Also copy its 1 destination').check();
  await page.getByRole('button', { name: 'Duplicate' }).tap();
  await expect(page.getByText('Form duplicated, with 1 destination').first()).toBeVisible();
});
