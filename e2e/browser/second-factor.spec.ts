import { readFileSync } from 'node:fs';
import { Mailbox, startWithOwner } from '@waybill/testing';
import { codeOf, turnOnSecondFactor, wrongCodeFor } from '../http/second-factor.fixture';
import { addMember, invite, newUser, newWorkspace, PASSWORD, statusOf } from '../http/team.fixture';
import { expectAccessible } from './accessibility.fixture';
import { expect, test } from './product.fixture';

const button = (scope, name) => scope.getByRole('button', { name, exact: true });
const field = (scope, label) => scope.getByLabel(label, { exact: true });
const toast = (page, text) => expect(page.getByRole('region', { name: 'Notifications' })).toContainText(text);
const linkIn = ({ text }) => /http\S+#token=[\w-]+/.exec(text)[0];

async function enter(scope, label, value) {
  await field(scope, label).fill(value);
  await field(scope, label).press('Enter');
}

async function signIn(page, email) {
  await field(page, 'Email').fill(email);
  await enter(page, 'Password', PASSWORD);
}

test('a member is led to set up a required factor, and gives a code at every way in', async ({
  page,
  waybill,
  admin,
}) => {
  const owner = await addMember(await newWorkspace(admin), await newUser(waybill), 'owner');
  const member = await addMember(owner, await newUser(waybill), 'viewer');
  await turnOnSecondFactor(owner);
  await owner.request('PUT', '/workspace/second-factor', { required: true });
  const dialog = page.getByRole('dialog');

  await page.goto(`${waybill.url}/workspace`);
  await signIn(page, member.email);
  await page.getByRole('link', { name: 'Set up a second factor' }).click();
  await enter(dialog, 'Current password', PASSWORD);
  const key = (await dialog.locator('code').innerText()).replaceAll(' ', '');
  await enter(dialog, 'Code from your app', wrongCodeFor(key));
  await expect(dialog.getByRole('alert')).toContainText('This code is wrong');
  await expectAccessible(page);
  await enter(dialog, 'Code from your app', codeOf(key));
  const saved = page.waitForEvent('download');
  await dialog.getByRole('link', { name: 'Download' }).click();
  const codes = await dialog.getByRole('listitem').allInnerTexts();
  expect(readFileSync(await (await saved).path(), 'utf8')).toContain(codes.join('\n'));
  await button(dialog, 'Done').click();
  await expect(page.getByRole('table', { name: 'Members' })).toContainText(owner.email);

  await page.context().clearCookies();
  await page.goto(`${waybill.url}/account`);
  await signIn(page, member.email);
  await button(page, 'Use a recovery code').click();
  await expect(field(page, 'Recovery code')).toBeFocused();
  await expectAccessible(page);
  await enter(page, 'Recovery code', codes[0]);
  await expect(page.getByText('You have 9 recovery codes left.')).toBeVisible();

  await page.context().clearCookies();
  await page.goto((await invite(await newWorkspace(admin, 'Beta'), 'viewer', member.email)).link);
  await enter(page, 'Password', PASSWORD);
  await enter(page, 'Code from your app', codeOf(key, 1));
  await toast(page, 'You joined Beta');
});

test('an owner changes their address, ends a sign-in and requires a factor', async ({ page }) => {
  const mailbox = await Mailbox.start();
  const instance = await startWithOwner('embedded', mailbox.env);
  try {
    const owner = await addMember(await instance.signIn(), await newUser(instance), 'owner');
    const { recoveryCodes } = await turnOnSecondFactor(owner);
    const dialog = page.getByRole('dialog');
    await page.goto(`${instance.url}/account`);
    await signIn(page, owner.email);
    await enter(page, 'Code from your app', recoveryCodes[0]);

    await page.getByRole('button', { name: /^End the sign-in/ }).click();
    await toast(page, 'is signed out');
    expect(await statusOf(owner, 'GET', '/session')).toBe(401);
    await button(page, 'Change address').click();
    await field(dialog, 'New address').fill('Ada@New.example');
    await enter(dialog, 'Current password', PASSWORD);
    await expect(page.getByText('Open the link that was mailed to ada@new.example.')).toBeVisible();
    await expectAccessible(page);

    // The link is opened in a browser that is not signed in.
    await page.context().clearCookies();
    await page.goto(linkIn(mailbox.to('ada@new.example')[0]));
    await signIn(page, owner.email);
    await enter(page, 'Code from your app', recoveryCodes[1]);
    await button(page, 'Change address').click();
    await toast(page, 'You now sign in as ada@new.example');

    await page.goto(`${instance.url}/workspace?tab=settings`);
    await page.getByRole('switch', { name: 'Require a second factor' }).click();
    await expect(page.getByText('1 member has none yet')).toBeVisible();
    await button(page, 'Require it').click();
    await expect(page.getByRole('switch', { name: 'Require a second factor' })).toBeChecked();
  } finally {
    await instance.dispose();
    await mailbox.stop();
  }
});
