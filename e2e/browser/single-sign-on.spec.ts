import { test as base, expect } from '@playwright/test';
import { IdentityProvider } from '@waybill/simulators';
import { OWNER, startWithOwner } from '@waybill/testing';
import { expectAccessible } from './accessibility.fixture';

const test = base.extend({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern
  provider: async ({}, use) => {
    const provider = await new IdentityProvider().start();
    await use(provider);
    await provider.stop();
  },

  waybill: async ({ provider }, use) => {
    const instance = await startWithOwner('embedded', { ...provider.env, WAYBILL_OIDC_LABEL: 'Acme ID' });
    provider.register(instance.url);
    await use(instance);
    await instance.dispose();
  },
});

test('an owner links their account and allows their domain, and others come in', async ({
  page,
  provider,
  waybill,
}) => {
  const press = (name) => page.getByRole('button', { name, exact: true }).click();
  async function continueAs(who) {
    await press('Continue with Acme ID');
    await press(who);
  }
  for (const email of [OWNER.email, 'kim@example.com', 'guest@partner.test']) provider.addPerson(email);
  const hosts = new Set();
  page.on('request', (request) => hosts.add(new URL(request.url()).hostname));

  await test.step('a refusal is told on the sign-in page, which still knows where to go', async () => {
    await page.goto(`${waybill.url}/workspace`);
    await continueAs('kim@example.com');
    await expect(page.getByRole('alert')).toContainText('kim@example.com has no account or open invitation');
    await expect(page).toHaveURL(/\/sign-in\?next=\/workspace$/);
    await expectAccessible(page);
  });

  await test.step("the owner's password is needed once", async () => {
    await continueAs(OWNER.email);
    await page.getByLabel('Waybill password').fill('that of the provider');
    await press('Link and sign in');
    await expect(page.getByText("This is not the account's password in Waybill.")).toBeVisible();
    await page.getByLabel('Waybill password').fill(OWNER.password);
    await press('Link and sign in');
    await press('Allow your domain');
    await press('Allow');
    await expect(page.getByRole('row', { name: 'example.com Viewer, cannot export' })).toBeVisible();
  });

  await test.step('the Account page unlinks, tells of a cancelled trip, and links', async () => {
    await page.goto(`${waybill.url}/account`);
    await press('Unlink');
    await page.getByRole('alertdialog').getByRole('button', { name: 'Unlink' }).click();
    await press('Link account');
    await press('Cancel');
    await expect(page.getByRole('alert')).toContainText('The sign-in was cancelled');
    await press('Link account');
    await press(OWNER.email);
    await expect(page.getByText(`You can sign in with Acme ID, as ${OWNER.email}.`)).toBeVisible();
  });

  await test.step('an invited guest joins, and their answer works once', async () => {
    const admin = await waybill.signIn();
    const { link } = await admin.post('/invitations', { email: 'guest@partner.test', role: 'viewer' });
    await page.context().clearCookies();
    await page.goto(link);
    const answer = page.waitForRequest(/\/single-sign-on\?code=/);
    await continueAs('guest@partner.test');
    await expect(page.getByText('You joined My workspace')).toBeVisible();
    await expect(page).toHaveURL(/\/forms$/);
    await page.goto((await answer).url());
    await expect(page.getByText('You are already signed in as guest@partner.test')).toBeVisible();

    await page.context().clearCookies();
    await page.goto((await answer).url());
    await expect(page.getByRole('alert')).toContainText('has been used');
    await continueAs('kim@example.com');
    await expect(page.getByText('You joined My workspace')).toBeVisible();
  });

  expect([...hosts]).toEqual(['127.0.0.1']);
});
