import { formFile } from '../http/pushes.fixture';
import { expectAccessible } from './accessibility.fixture';
import { expect, test } from './product.fixture';

test('a pushed form says that it is managed from code, and what was edited since', async ({
  ownerPage: page,
  admin,
}) => {
  const file = formFile({ name: 'From a file' });
  const { formId } = await admin.post('/forms/push', { file });
  await page.goto(`${admin.url}/forms`);
  await expect(page.getByRole('row', { name: /From a file/ })).toContainText('Managed from code');

  await page.goto(`${admin.url}/forms/${formId}/build`);
  await expect(page.getByText(/pushed it .*It has not been edited since/)).toBeVisible();
  await admin.patch(`/forms/${formId}`, { name: 'Renamed by hand' });
  await page.getByRole('link', { name: 'Settings' }).click();
  await expect(page.getByText("The form's settings were changed: name.")).toBeVisible();
  await expect(page.getByText(`waybill pull ${file.slug}`)).toBeVisible();
  await expectAccessible(page);

  await page.getByRole('button', { name: 'Stop managing from code' }).click();
  await page.getByRole('alertdialog').getByRole('button', { name: 'Stop managing' }).click();
  await expect(page.getByText('Managed from code', { exact: true })).toBeHidden();
  await expect(page.getByText('waybill pull')).toBeHidden();
});
