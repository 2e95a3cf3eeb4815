import { randomUUID } from 'node:crypto';
import { AdminClient, HostedInstance, Mailbox } from '@waybill/testing';
import { invite, newEmail, newMember, newWorkspace, PASSWORD, statusOf } from '../http/team.fixture';
import { expectAccessible } from './accessibility.fixture';
import { expect, test } from './product.fixture';

const button = (page, name) => page.getByRole('button', { name, exact: true });
const field = (page, label) => page.getByLabel(label, { exact: true });
const toast = (page, text) => expect(page.getByRole('region', { name: 'Notifications' })).toContainText(text);
const linkIn = (text) => /http\S+#token=[\w-]+/.exec(text)[0];

async function signIn(page, email, password = PASSWORD) {
  await field(page, 'Email').fill(email);
  await field(page, 'Password').fill(password);
  await page.keyboard.press('Enter');
}

async function chooseFromAccountMenu(page, name) {
  await page.getByRole('button', { name: 'Account:' }).click();
  await page.getByRole('menu').getByText(name, { exact: true }).click();
}

test('the first owner sets up, changes their password, forgets it and resets it by mail', async ({
  page,
}) => {
  const mailbox = await Mailbox.start();
  const instance = await HostedInstance.start('embedded', {
    ...mailbox.env,
    WAYBILL_OWNER_EMAIL: '',
    WAYBILL_OWNER_PASSWORD: '',
  });
  try {
    await page.goto(instance.url);
    await expect(page.getByText('Open the set-up link')).toBeVisible();
    await page.goto(linkIn(instance.output));
    await field(page, 'Email').fill('Ada@Example.com');
    await field(page, 'Password').fill('short');
    await button(page, 'Create account').click();
    await expect(page.getByRole('alert')).toHaveText('Use at least 8 characters.');
    await expectAccessible(page);
    await field(page, 'Password').fill(PASSWORD);
    await button(page, 'Create account').click();
    await expect(page).toHaveURL(/\/share$/);

    await chooseFromAccountMenu(page, 'Account');
    await field(page, 'Your name').fill('Ada Lovelace');
    await button(page, 'Save').click();
    await toast(page, 'Saved');
    await field(page, 'Current password').fill(PASSWORD);
    await field(page, 'New password').fill('soon to be forgotten');
    await button(page, 'Change password').click();
    await toast(page, 'Password changed');
    await expectAccessible(page);

    await chooseFromAccountMenu(page, 'Sign out');
    await signIn(page, 'ada@example.com');
    await expect(page.getByRole('alert')).toHaveText('The email address or password is wrong.');
    await expectAccessible(page);
    await page.getByRole('link', { name: 'Forgot your password?' }).click();
    await button(page, 'Send link').click();
    await expect(page.getByText('Check your inbox')).toBeVisible();
    await expectAccessible(page);

    await expect.poll(() => mailbox.to('ada@example.com')).toHaveLength(1);
    const link = linkIn(mailbox.mails[0].text);
    await page.goto(link);
    await field(page, 'New password').fill('one to remember');
    await expectAccessible(page);
    await button(page, 'Save and sign in').click();
    await expect(page.getByRole('heading', { name: 'Forms' })).toBeVisible();
    await page.goto(link);
    await expect(page.getByText('This link no longer works')).toBeVisible();
  } finally {
    await instance.dispose();
    await mailbox.stop();
  }
});

test('an owner makes a workspace, invites by link, promotes and removes', async ({
  ownerPage: page,
  admin,
  browser,
}) => {
  const [name, email] = [`<i>${randomUUID().slice(0, 8)}</i> & Co`, newEmail()];
  await page.goto(admin.url);
  await chooseFromAccountMenu(page, 'New workspace');
  await field(page, 'Name').fill(name);
  await field(page, 'Time zone').selectOption('Europe/Paris');
  await expect(page.getByRole('radio', { name: /Standard.*15 seconds/ })).toBeChecked();
  await page.getByRole('radio', { name: 'Persistent' }).check();
  await expectAccessible(page);
  const created = page.waitForResponse('**/api/v1/workspaces');
  await button(page, 'Create workspace').click();
  await toast(page, `Created ${name}`);
  expect(await (await created).json()).toMatchObject({ defaultRetry: 'persistent' });

  await page.getByRole('link', { name: 'Workspace', exact: true }).click();
  await button(page, 'Invite someone').click();
  await field(page, 'Email').fill(email);
  await expectAccessible(page);
  await button(page, 'Invite').click();
  const link = await page.getByRole('group', { name: 'Invitation link' }).innerText();
  await expectAccessible(page);
  await button(page, 'Done').click();

  const phone = await browser.newPage({ viewport: { width: 360, height: 740 } });
  await phone.goto(link);
  await expect(phone.getByRole('heading')).toHaveText(`Join ${name}`);
  await field(phone, 'Your name').fill('Grace');
  await field(phone, 'Password').fill(PASSWORD);
  await expectAccessible(phone);
  await button(phone, 'Create account and join').click();
  await toast(phone, `You joined ${name}`);
  await phone.getByRole('link', { name: 'Workspace', exact: true }).click();
  await expect(phone.getByRole('row', { name: 'Grace' })).toContainText('Viewer');
  await expect(phone.getByRole('main').getByRole('button')).toHaveCount(0);
  await expectAccessible(phone);

  await page.reload();
  await page.getByRole('button', { name: /Exporting by Grace:\s*Not allowed/ }).click();
  await page.getByRole('menuitemradio', { name: 'Allowed', exact: true }).click();
  await toast(page, 'Grace can now export responses');
  await page.getByRole('button', { name: 'Role of Grace' }).click();
  await page.getByRole('menuitemradio', { name: 'Manager' }).click();
  await toast(page, 'Grace is now a manager');
  await expectAccessible(page);
  await page.getByRole('button', { name: /Remove\s*Grace/ }).click();
  await button(page, 'Remove').click();
  await toast(page, 'Removed Grace');

  await phone.getByRole('link', { name: 'Forms', exact: true }).click();
  await expect(phone.getByText('You are not in a workspace')).toBeVisible();
  await phone.close();
});

test('open tabs follow a change of role, of time zone and of who is signed in', async ({ page, admin }) => {
  const owner = await newWorkspace(admin);
  const [first, second] = [await newMember(owner, 'viewer'), await newMember(owner, 'viewer')];
  const formId = await owner.createForm();
  await owner.submit(formId);
  await page.clock.install();
  await page.goto(`${admin.url}/forms/${formId}/submissions`);
  await signIn(page, first.email);
  await expect(page.getByText('1 response shown')).toBeVisible();

  await owner.patch(`/members/${first.id}`, { role: 'manager' });
  await owner.patch('/workspace', { timeZone: 'Asia/Tokyo' });
  await page.clock.fastForward(5000);
  await toast(page, 'You are now a manager');
  await expect(page.getByLabel('Select all on this page')).toBeVisible();
  await expect(page.getByText('Times are in Asia/Tokyo')).toBeVisible();

  const other = await page.context().newPage();
  await other.goto(admin.url);
  await chooseFromAccountMenu(other, 'Sign out');
  await expect(button(page, 'Sign in')).toBeVisible();
  await signIn(other, second.email);
  await expect(page.getByRole('button', { name: 'Account:' })).toContainText(second.email);
  await expect(page.getByText('1 response shown')).toBeVisible();
  await expect(page.getByLabel('Select all on this page')).toBeHidden();
});

test('a link to a form opens its workspace, through sign-in and back again', async ({ page, admin }) => {
  const [first, second] = [await newWorkspace(admin, 'First'), await newWorkspace(admin, 'Second')];
  const user = await newMember(first, 'viewer');
  const formId = await second.createForm({ name: 'Quote request' });
  const account = page.getByRole('button', { name: 'Account:' });

  await page.goto((await invite(second, 'manager', user.email)).link);
  await field(page, 'Password').fill(PASSWORD);
  await button(page, 'Sign in and join').click();
  await expect(page.getByRole('link', { name: 'Quote request' })).toBeVisible();
  await chooseFromAccountMenu(page, 'First');
  await expect(account).toContainText('First');
  await chooseFromAccountMenu(page, 'Sign out');
  await expect(page).toHaveURL(/sign-in/);

  await page.goto(`${admin.url}/forms/${formId}/activity`);
  await signIn(page, user.email);
  await expect(page.getByRole('heading', { name: 'Quote request' })).toBeVisible();
  await expect(account).toContainText('Second');

  await chooseFromAccountMenu(page, 'First');
  await expect(page.getByText('No forms yet')).toBeVisible();
  await page.goBack();
  await expect(page.getByRole('heading', { name: 'Quote request' })).toBeVisible();

  await chooseFromAccountMenu(page, 'First');
  await expect(account).toContainText('First');
  await page.goto(`${admin.url}/forms/${formId}/activity`);
  await expect(page.getByRole('heading', { name: 'Quote request' })).toBeVisible();
});

test('an owner on a phone makes and revokes a token, changes settings and leaves', async ({
  page,
  admin,
}) => {
  const acme = await newWorkspace(admin);
  const owner = await newMember(acme, 'owner');
  await page.setViewportSize({ width: 360, height: 740 });
  await page.goto(`${admin.url}/workspace?tab=tokens&dialog=new-token`);
  await signIn(page, owner.email);

  await field(page, 'Name').fill('Nightly repair');
  await field(page, 'Deliveries').check();
  await expectAccessible(page);
  await button(page, 'Create token').click();
  const token = await page.getByRole('group', { name: 'API token' }).innerText();
  const script = new AdminClient(admin.url, { authorization: `Bearer ${token}` });
  expect(await script.get('/workspace')).toMatchObject({ canExport: false });
  await button(page, 'Done').click();
  await expect(page.getByRole('row', { name: 'Nightly repair' })).toContainText(/Read\s*Deliveries/);
  await expectAccessible(page);
  await page.getByRole('button', { name: /Revoke\s*Nightly/ }).click();
  await button(page, 'Revoke').click();
  await toast(page, 'Revoked Nightly repair');
  expect(await statusOf(script, 'GET', '/forms')).toBe(401);

  await page.getByRole('link', { name: 'Settings' }).click();
  await field(page, 'Name').fill('Acme Europe');
  await page.getByRole('radio', { name: 'Persistent' }).check();
  await button(page, 'Save').click();
  await expect(page.getByRole('heading', { name: 'Acme Europe' })).toBeVisible();
  expect(await acme.get('/workspace')).toMatchObject({ defaultRetry: 'persistent' });
  await expectAccessible(page);
  await button(page, 'Leave workspace').click();
  await button(page, 'Leave').click();
  await toast(page, 'You left Acme Europe');
  await expect(page.getByText('You are not in a workspace')).toBeVisible();
});
