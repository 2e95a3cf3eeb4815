import { OWNER } from '@waybill/testing';
import { expectAccessible } from './accessibility.fixture';
import { expect, test } from './providers.fixture';

test.use({ viewport: { width: 360, height: 740 }, hasTouch: true });

test('from a phone: one alert leads to the error, the repair and the backlog', async ({
  page,
  admin,
  mailbox,
  receiver,
}) => {
  const contact = 'sales@example.org';
  const formId = await admin.createForm({ notificationEmail: contact });
  for (const name of ['A', 'B', 'C', 'D'])
    await admin.addWebhook(formId, `${receiver.url}/other`, { name: `Other ${name}`, paused: true });
  const { id } = await admin.addWebhook(formId, `${receiver.url}/old`, { name: 'CRM' });
  receiver.behaviour = (response, { path }) => response.writeHead(path === '/new' ? 200 : 404).end();
  const ids = await Promise.all([1, 2, 3].map(() => admin.submit(formId)));
  await expect.poll(() => mailbox.to(contact), { timeout: 60_000 }).toHaveLength(1);

  await page.setContent(mailbox.to(contact)[0].html);
  await page.getByRole('link', { name: 'Open Activity' }).tap();
  await page.getByLabel('Email').fill(OWNER.email);
  await page.getByLabel('Password', { exact: true }).fill(OWNER.password);
  await page.getByRole('button', { name: 'Sign in' }).tap();

  await expect(page).toHaveURL(`${admin.url}/forms/${formId}/activity#${id}`);
  const card = page.getByRole('article', { name: 'CRM' });
  await expect(card).toBeFocused();
  await expect(card.getByRole('heading')).toBeInViewport();
  await expect(card).toContainText('Needs attention');
  await expect(card).toContainText('The receiver answered HTTP 404 Not Found.');
  await expect.poll(async () => (await admin.activity(formId)).destinations.at(-1).failedCount).toBe(3);

  await page.getByRole('link', { name: 'Manage destinations' }).tap();
  await card.getByRole('button', { name: 'Edit' }).tap();
  await page.getByRole('textbox', { name: 'URL' }).fill(`${receiver.url}/new`);
  await page.getByRole('button', { name: 'Save' }).tap();
  await card.getByRole('button', { name: 'Retry now' }).tap();
  await expect(card).toContainText('Healthy');

  const keysAt = (path) =>
    receiver.requests
      .filter((request) => request.path === path)
      .map(({ key }) => key)
      .sort();
  expect(keysAt('/new')).toEqual(ids.map((id) => `submission:${id}:complete:webhook:4`).sort());
  expect([...new Set(keysAt('/old'))]).toEqual(keysAt('/new'));
  expect(mailbox.to(contact)).toHaveLength(1);

  await page.goto(`${admin.url}/alerts`);
  await expect(page.getByRole('row', { name: /CRM/ })).toContainText(`Email to ${contact}`);
  await expectAccessible(page);
});

test('the Alerts page tests both routes, and a banner shows while mail is broken', async ({
  ownerPage: page,
  admin,
  mailbox,
  receiver,
}) => {
  await page.goto(`${admin.url}/alerts`);
  const email = page.getByRole('region', { name: 'Email' });
  const banner = page.getByText('Alerts cannot be sent.');
  mailbox.objection = (stage) => stage === 'sender' && '553 5.7.1 Not your address';
  await email.getByRole('button', { name: 'Send test' }).tap();
  await expect(email.getByRole('status')).toContainText('Set MAIL_FROM');
  await expect(email).toContainText('Failing');

  await page.getByRole('link', { name: 'Forms', exact: true }).tap();
  await expect(banner).toBeVisible();
  await expectAccessible(page);
  await page.getByRole('link', { name: 'What to do' }).tap();
  mailbox.objection = () => undefined;
  await email.getByRole('button', { name: 'Send test' }).tap();
  await expect(email.getByRole('status')).toHaveText(`Test sent to ${OWNER.email}`);
  await expect(email).toContainText('Working');

  const second = page.getByRole('region', { name: 'Second route' });
  await second.getByRole('button', { name: 'Add a second route' }).tap();
  await page.getByRole('textbox', { name: 'URL' }).fill(`${receiver.url}/services/secret`);
  await expectAccessible(page);
  await page.getByRole('button', { name: 'Save' }).tap();
  await second.getByRole('button', { name: 'Send test' }).tap();
  await expect(second.getByRole('status')).toHaveText(`Test sent to ${new URL(receiver.url).host}`);
  expect(receiver.bodies).toMatchObject([{ text: 'Waybill: Test alert' }]);

  await second.getByRole('button', { name: 'Remove' }).tap();
  await page.getByRole('alertdialog').getByRole('button', { name: 'Remove' }).tap();
  await expect(second).toContainText('None');
  await expect(second.getByRole('status')).toBeHidden();
  await page.getByRole('link', { name: 'Forms', exact: true }).tap();
  await expect(page.getByRole('heading', { name: 'Forms' })).toBeVisible();
  await expect(banner).toBeHidden();
});

test('an email is written with a live preview, sent, and found in its history', async ({
  ownerPage: page,
  admin,
  mailbox,
}) => {
  const formId = await admin.createForm();
  await page.goto(`${admin.url}/forms/${formId}/settings?add=email`);
  const dialog = page.getByRole('dialog');
  const preview = dialog.getByRole('group', { name: 'Preview' });
  await expect(dialog.getByLabel('Send to')).toHaveValue(OWNER.email);
  await expect(preview).toContainText('sample@example.com');

  await dialog.getByRole('radio', { name: 'Respondent confirmation' }).check();
  await dialog.getByLabel('Subject').fill('About <you>: ');
  await dialog.getByRole('button', { name: 'Insert into the subject' }).tap();
  await page.getByRole('menuitem', { name: 'Message' }).tap();
  await expect(dialog.getByLabel('Subject')).toBeFocused();
  await expect(preview).toContainText('About <you>: Sample answer');
  await dialog.getByRole('button', { name: 'Add', exact: true }).tap();
  await expect(dialog.getByRole('alert')).toContainText('Choose the email question');
  await expectAccessible(page);
  await dialog.getByLabel('Send to the answer to').selectOption('Work email');
  // A second tap this soon could count as a double tap, which the button ignores.
  await dialog.getByRole('button', { name: 'Add', exact: true }).press('Enter');

  const card = page.getByRole('article', { name: 'Respondent confirmation' });
  await expect(card).toBeVisible();
  await admin.submit(formId, { answers: { email: 'grace@example.org', message: 'pricing' } });
  await expect
    .poll(() => mailbox.to('grace@example.org'))
    .toMatchObject([{ subject: 'About <you>: pricing' }]);
  await card.getByRole('button', { name: 'View history' }).tap();
  await expect(
    page.getByRole('dialog', { name: 'Email history' }).getByRole('listitem').first(),
  ).toContainText('Respondent confirmation');
});
