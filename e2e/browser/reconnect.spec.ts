import { PROVIDER_DRIVERS } from '../drivers';
import { expectAccessible } from './accessibility.fixture';
import { expect, test } from './providers.fixture';

const EMAILS = ['before@example.com', 'during-1@example.com', 'during-2@example.com'];

for (const driver of PROVIDER_DRIVERS) {
  const { kindTitle, providerTitle } = driver;

  test(`${kindTitle}: connect, deliver, lose access, get one alert, reconnect and retry`, async ({
    ownerPage: page,
    admin,
    simulators,
    mailbox,
  }) => {
    const account = simulators.of(driver).addAccount();
    const contact = `${driver.kind}-alerts@example.com`;
    const formId = await admin.createForm({ notificationEmail: contact });
    const submit = (email) => admin.submit(formId, { answers: { email } });
    const press = (name, within = page) => within.getByRole('button', { name, exact: true }).click();
    const consent = async () => {
      await press(`Continue to ${providerTitle}`);
      await press(`Allow for ${account.name}`);
    };
    const card = page.getByRole('article');

    await page.goto(`${admin.url}/forms/${formId}/settings`);
    await page.getByRole('button', { name: `Add ${kindTitle}` }).click();
    await page
      .getByRole('button', { name: new RegExp(`^Connect (${providerTitle}|another account)$`) })
      .click();
    await consent();
    const dialog = page.getByRole('dialog', { name: `Add ${kindTitle}` });
    await driver.fillSettings(dialog, account);
    await expectAccessible(page);
    await press('Add', dialog);
    await expect(card).toContainText('No activity');
    await submit(EMAILS[0]);
    await expect(card).toContainText('Healthy');

    account.revoke();
    for (const email of EMAILS.slice(1)) await submit(email);
    await expect.poll(() => mailbox.to(contact)).toHaveLength(1);
    const [link] = /http\S+\/settings\S*/.exec(mailbox.to(contact)[0].text);
    await page.goto(link);
    await expect(card).toContainText('Reconnect needed');
    await expect(card).toContainText('Needs attention');
    await expectAccessible(page);

    await press('Reconnect', card);
    await consent();
    await expect(card).toContainText('2 deliveries are still undelivered');
    await page
      .getByRole('navigation', { name: 'Form' })
      .getByRole('link', { name: /^Activity/ })
      .click();
    await expect(card).toContainText('Backlog began');
    await expect(card).not.toContainText('Switch to Persistent');
    await page.goBack();
    await expect(card).toContainText('2 deliveries are still undelivered');
    await press('Retry now', card);
    await expect(card).toContainText('Healthy');
    await expect(card.getByRole('button', { name: /Retry now|Reconnect/ })).toHaveCount(0);

    const arrived = driver.arrived(account);
    expect(EMAILS.map((email) => arrived.filter((text) => text.includes(email)).length)).toEqual([1, 1, 1]);
    expect(mailbox.to(contact)).toHaveLength(1);
  });
}
