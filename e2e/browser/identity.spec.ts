import { GRACE, tokenFor } from '../http/identity.fixture';
import { expectAccessible } from './accessibility.fixture';
import { expect, test } from './product.fixture';

test('requires an identity, makes a key, reads a verified response and removes the key', async ({
  ownerPage: page,
  admin,
}) => {
  const formId = await admin.createForm({ name: 'Product feedback' });
  const press = (name) => page.getByRole('button', { name, exact: true }).click();
  await page.goto(`${admin.url}/forms/${formId}/settings?tab=general`);
  await press('Set up signed identity');
  await page.getByLabel('Require a signed identity').check();
  await expect(page.getByText('this form refuses every submission')).toBeVisible();
  await press('Save identity');
  await expect
    .poll(() => admin.get(`/forms/${formId}`))
    .toMatchObject({ requireIdentity: true, onePerRespondent: false });
  await expectAccessible(page);

  await page.getByRole('link', { name: 'Add a key' }).click();
  await page.getByLabel('A key of your own').fill('too short');
  await press('Add key');
  await expect(page.getByLabel('A key of your own')).toHaveAccessibleDescription(/Use at least 32/);
  await page.getByLabel('A key of your own').clear();
  await press('Add key');
  const key = (await page.getByText(/^wbid_/).textContent()).trim();
  await press('Done');
  await admin.submit(formId, { identity: tokenFor(GRACE, key) });

  await page.goto(`${admin.url}/forms/${formId}/submissions`);
  await page.getByText('Grace Hopper', { exact: true }).click();
  await expect(page.getByRole('region', { name: 'Respondent' })).toContainText(
    /Verified.*user_42.*enterprise.*false/,
  );
  await expectAccessible(page);

  await page.goto(`${admin.url}/workspace?tab=identity`);
  await page.getByRole('button', { name: /^Remove/ }).click();
  await press('Remove');
  await expect(page.getByText('“Product feedback” would refuse every submission')).toBeVisible();
  await press('Remove anyway');
  await expect(page.getByText('No identity keys yet')).toBeVisible();
});
