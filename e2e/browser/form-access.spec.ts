import { restrict } from '../http/restricted.fixture';
import { newMember, newWorkspace } from '../http/team.fixture';
import { expectAccessible } from './accessibility.fixture';
import { expect, test } from './product.fixture';

const button = (page, name) => page.getByRole('button', { name, exact: true });
const toast = (page, text) => expect(page.getByRole('region', { name: 'Notifications' })).toContainText(text);

async function openAs(page, { url, headers }, path) {
  const [name, value] = headers.cookie.split(';')[0].split('=');
  await page.context().addCookies([{ name, value, url }]);
  await page.goto(url + path);
}

test("a manager restricts a form, and keeps another's change to the list", async ({ page, admin }) => {
  const owner = await newWorkspace(admin);
  const manager = await newMember(owner, 'manager', 'Mia');
  const [ada, ben] = [await newMember(owner, 'viewer', 'Ada'), await newMember(owner, 'viewer', 'Ben')];
  const formId = await owner.createForm({ notificationEmail: 'everyone@example.com' });
  const named = async () => (await owner.get(`/forms/${formId}/access`)).memberIds.sort();

  await openAs(page, manager, `/forms/${formId}/settings?tab=general`);
  await page.getByRole('button', { name: 'Restrict this form' }).click();
  await expect(page.getByLabel('Mia (you)')).toBeDisabled();
  await expect(page.getByText('Alerts go to the owners')).toBeVisible();
  await expectAccessible(page);
  await button(page, 'Restrict to these members').click();
  await toast(page, 'Restricted to the owners and 1 other member');

  await page.getByLabel('Ada', { exact: true }).check();
  await restrict(owner, formId, manager, ben);
  await button(page, 'Save members').click();
  await toast(page, '3 other members');
  expect(await named()).toEqual([manager.id, ada.id, ben.id].sort());
  await expect(page.getByLabel('Ben', { exact: true })).toBeChecked();

  await button(page, 'Open to everyone').click();
  await page
    .getByRole('alertdialog')
    .or(page.getByRole('dialog'))
    .getByRole('button', { name: 'Open to everyone' })
    .click();
  await expect(page.getByRole('button', { name: 'Restrict this form' })).toBeVisible();
  expect(await named()).toEqual([]);
});

test('an open grid follows the loss of exporting, and of the form', async ({ page, admin }) => {
  const owner = await newWorkspace(admin);
  const [viewer, formId] = [await newMember(owner, 'viewer'), await owner.createForm()];
  await owner.submit(formId);
  await page.clock.install();
  await openAs(page, viewer, `/forms/${formId}/submissions`);
  await expect(page.getByText('Export CSV')).toBeVisible();

  await owner.patch(`/members/${viewer.id}`, { canExport: false });
  await page.clock.fastForward(5000);
  await toast(page, 'You can no longer export responses');
  await expect(page.getByText('Export CSV')).toBeHidden();

  await restrict(owner, formId);
  await page.clock.fastForward(5000);
  await expect(page.getByText('There is nothing at this address')).toBeVisible();
  await restrict(owner, formId, viewer);
  await page.clock.fastForward(5000);
  await expect(page.getByText('Restricted', { exact: true })).toBeVisible();
});
