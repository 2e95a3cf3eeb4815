import { readFileSync } from 'node:fs';
import { addMember, newApiToken, newUser, newWorkspace } from '../http/team.fixture';
import { expectAccessible } from './accessibility.fixture';
import { expect, test } from './product.fixture';

test('an owner reads, filters and exports the audit log', async ({ page, waybill, admin, receiver }) => {
  const maker = await newWorkspace(admin, 'Audited');
  const owner = await addMember(maker, await newUser(waybill, 'Ada'), 'owner');
  const manager = await addMember(owner, await newUser(waybill, 'Grace'), 'manager');
  const script = await newApiToken(manager, ['forms'], { name: 'CI' });
  const [leads, jobs] = [
    await script.createForm({ name: 'Leads' }),
    await manager.createForm({ name: '<b>Jobs</b>' }),
  ];
  const { id } = await manager.addWebhook(leads, `${receiver.url}/hook`, { name: 'CRM' });
  await manager.patch(`/destinations/${id}`, { name: 'Sales', config: { url: `${receiver.url}/other` } });
  await manager.delete(`/destinations/${id}`);
  await owner.patch(`/forms/${leads}`, { name: 'Demos', closed: true });
  await owner.delete(`/forms/${jobs}`);
  await owner.delete(`/members/${manager.id}`);

  const [name, value] = owner.headers.cookie.split(';')[0].split('=');
  await page.context().addCookies([{ name, value, url: admin.url }]);
  await page.goto(`${admin.url}/workspace`);
  await page.getByRole('link', { name: 'Audit log' }).click();
  const entries = page.getByRole('list', { name: 'Entries of' }).getByRole('listitem');
  const entry = (text) => entries.filter({ hasText: text });
  await expect(entry('Grace (token “CI”) published version 1 of Leads.')).toContainText(
    /no longer a member.*the form is now called “Demos”/,
  );
  await expect(entry('Grace changed the destination CRM of Leads.')).toContainText(
    /Name: from CRM to Sales\s*Changed: URL/,
  );
  await expect(entry('Ada changed the settings of Leads.')).toContainText('Closed: from no to yes');
  await expect(entry('Grace created the form <b>Jobs</b>.')).toContainText('the form has been deleted');
  await expectAccessible(page);

  await page.setViewportSize({ width: 390, height: 800 });
  await page.getByRole('button', { name: 'Filters' }).click();
  await page
    .getByLabel('Member', { exact: true })
    .selectOption({ label: `${manager.email} (former member)` });
  await page.getByLabel('Action', { exact: true }).selectOption({ label: 'Destinations' });
  await expect(entries).toHaveCount(3);
  await expectAccessible(page);

  const saving = page.waitForEvent('download');
  await page.getByRole('link', { name: 'Export matches' }).click();
  expect(
    readFileSync(await (await saving).path(), 'utf8')
      .trim()
      .split('\n'),
  ).toHaveLength(4);
  expect((await owner.get('/audit?action=audit.exported')).items).toHaveLength(1);

  await page.getByLabel('Form', { exact: true }).selectOption({ label: '<b>Jobs</b> (deleted)' });
  await expect(page.getByText('No entries match')).toBeVisible();
  await page.getByRole('link', { name: 'Clear' }).click();
  await expect(entries.first()).toContainText('Ada exported the audit log.');
});
