import { exec } from 'node:child_process';
import { promisify } from 'node:util';
import { Mailbox, startWithOwner } from '@waybill/testing';
import { Webhook } from 'standardwebhooks';
import { button, cardOf, expect, expectAccessible, link, PHONE, test, toasts } from './activity.fixture';

test('a new form is offered the email notice, whose history reads as mail', async ({ page }) => {
  const mailbox = await Mailbox.start();
  const instance = await startWithOwner('embedded', mailbox.env);
  try {
    const admin = await instance.signIn();
    const [name, value] = admin.headers.cookie.split('=');
    await page.context().addCookies([{ name, value, url: admin.url }]);
    const formId = await admin.createForm();
    await page.goto(`${admin.url}/forms/${formId}/activity`);
    await expect(link(page, 'Email me each response')).toHaveAttribute('href', /settings\?add=email$/);
    await link(page, 'Manage destinations').click();
    await button(page, 'Email me each response').waitFor();
    await expectAccessible(page);
    await button(page, 'Email me each response').click();
    await button(page.getByRole('dialog'), 'Add').click();
    const card = cardOf(page, 'New submission notice');
    await expect(card).toContainText('To owner@example.com');

    await admin.submit(formId);
    await button(card, 'View history').click();
    const history = page.getByRole('dialog', { name: 'Email history' });
    await expect(history.getByRole('listitem')).toContainText(/Delivered.*New submission notice/);
    await history.getByText('Complete response').click();
    await expect(history.getByText('subject: New response to Demo request')).toBeVisible();
    await expect(history.getByRole('group', { name: 'What came back' })).toContainText('Reply 250');
    await expect(history).not.toContainText(/HTTP|curl/);
    await expectAccessible(page);
  } finally {
    await instance.dispose();
    await mailbox.stop();
  }
});

test("a provider's earlier calls and its warning are shown", async ({ page, hook, waybill, admin }) => {
  const { id } = await hook.rowOf(await hook.deliver());
  const warning = JSON.stringify({ code: 'warning', summary: 'One answer was shortened.' });
  const call = (path) => ({
    request: { method: 'POST', url: hook.receiver.url + path, headers: {}, body: `sent to ${path}` },
    response: { status: 201, headers: {}, body: '', truncated: false },
  });
  const transcript = JSON.stringify({ ...call('/notes'), earlier: [call('/contacts')] });
  await waybill.sql(`update deliveries set problem = '${warning}' where id = '${id}'`);
  await waybill.sql(
    `update attempts set problem = '${warning}', transcript = '${transcript}' where delivery_id = '${id}'`,
  );
  const warned = { error: null, warning: 'One answer was shortened.' };
  expect(await admin.get(`/deliveries/${id}`)).toMatchObject({ ...warned, transcript: [warned] });

  await hook.open('activity');
  await page.getByRole('table').getByText(warned.warning).click();
  const drawer = page.getByRole('dialog');
  await expect(drawer).toContainText(warned.warning);
  await drawer.getByText('POST /contacts · 201').click();
  await expect(drawer.locator('pre:visible')).toHaveText(['sent to /contacts', 'sent to /notes']);
});

test('a webhook is corrected, tested and retried, and its history repeats a request with curl', async ({
  page,
  hook,
}) => {
  const message = `it's $(echo no) \\' \`echo no\` "é" !!`;
  await hook.fail('x'.repeat(20_000), { answers: { email: 'ada@example.com', message } });
  await page.context().grantPermissions(['clipboard-read', 'clipboard-write']);
  await hook.open('activity');
  await link(cardOf(page), 'Edit settings').click();

  const dialog = page.getByRole('dialog');
  const url = dialog.getByRole('textbox', { name: 'URL' });
  await url.fill('ftp://127.0.0.1/hook');
  await dialog.getByText('Advanced').click();
  await button(dialog, 'Add header').click();
  await dialog.getByLabel('Header 1 name').fill('X-Api-Key');
  await dialog.getByLabel('Header 1 value').fill('very-secret-value');
  await button(dialog, 'Save').click();
  await expect(url).toBeFocused();
  await expect(url).toHaveAccessibleDescription(/http/);
  await expectAccessible(page);
  await url.fill(`${hook.receiver.url}/mended`);
  await button(dialog, 'Save').click();

  const card = cardOf(page);
  await button(card, 'More actions for Sales CRM').click();
  await page.getByRole('menuitem', { name: 'Rotate secret' }).click();
  await button(dialog, 'Rotate secret').waitFor();
  await expectAccessible(page);
  await button(dialog, 'Rotate secret').click();
  const secret = await dialog.getByRole('group', { name: 'Signing secret' }).textContent();
  await button(dialog, 'Done').click();

  await button(card, 'Send test').click();
  await expect(card).toContainText(/Test delivered\s*Answered 200/);
  await expectAccessible(page);
  await button(card, 'Retry now').click();
  await expect(card).toContainText('Healthy');

  await page.setViewportSize(PHONE);
  await button(card, 'View history').click();
  const rows = page.getByRole('dialog', { name: 'Webhook history' }).locator('ol.rows > li');
  await expect(rows).toContainText([
    /Delivered\s*Complete response\s*2 attempts/,
    /Delivered\s*Sample answers\s*Test/,
  ]);
  await rows.first().getByText('Complete response').click();
  await dialog
    .getByRole('group', { name: 'What we sent' })
    .getByText(/\d+ headers/)
    .click();
  await expect(dialog.getByText('x-api-key: ********')).toBeVisible();
  await button(dialog, 'Copy as curl').click();
  await expect(button(dialog, 'Copied')).toBeVisible();
  await dialog.getByText('Attempt 1', { exact: true }).click();
  await expect(dialog).toContainText('Cut: only the first 16 KiB is kept.');
  await expectAccessible(page);

  const command = await page.evaluate(() => navigator.clipboard.readText());
  expect(command).not.toContain('very-secret-value');
  await promisify(exec)(command, { env: { PATH: process.env.PATH } });
  const [, , retried, repeated] = hook.receiver.requests;
  expect(repeated).toMatchObject({ path: '/mended', key: retried.key, body: retried.body });
  expect(new Webhook(secret).verify(repeated.body, repeated.headers).data.message).toBe(message);
});

test("saving keeps someone else's change, and asks again for what a new host must not get", async ({
  page,
  hook,
  admin,
}) => {
  const stored = async () => (await admin.get(`/forms/${hook.formId}/destinations`)).items[0];
  const dialog = page.getByRole('dialog');
  const box = (name) => dialog.getByRole('textbox', { name, exact: true });
  const edit = async () => {
    await button(cardOf(page, 'Sales'), 'Edit').click();
    await dialog.getByText('Advanced').click();
  };
  await hook.change({ concurrency: 3, config: { timeoutSeconds: 20 } });
  await hook.open('settings');
  await edit();
  const theirs = { url: `${hook.receiver.url}/theirs`, headers: { Authorization: 'Bearer theirs' } };
  await hook.change({ config: theirs });
  await box('Name').fill('Sales');
  await box('Concurrency').fill('1.5');
  await button(dialog, 'Save').click();
  await expect(box('Concurrency')).toHaveAccessibleDescription(/Enter a whole number/);
  await box('Concurrency').fill('');
  await button(dialog, 'Save').click();
  await expect(toasts(page)).toContainText('Saved Sales');
  expect(await stored()).toMatchObject({
    concurrency: 16,
    config: { url: theirs.url, headers: { Authorization: '********' } },
  });

  await expect(cardOf(page, 'Sales').getByRole('heading')).toHaveText('Sales');
  await edit();
  await hook.change({ config: { url: `${hook.receiver.url}/again`, triggerOn: ['partial'] } });
  const elsewhere = hook.receiver.url.replace('127.0.0.1', 'localhost');
  await box('URL').fill(elsewhere);
  await box('Timeout').fill('');
  await button(dialog, 'Save').click();
  await expect(box('URL')).toHaveAccessibleDescription(/Someone else set this to “.*\/again”/);
  await expect(dialog.getByRole('checkbox', { name: 'Partial responses' })).toBeChecked();
  await button(dialog, 'Save').click();
  await expect(box('Header 1 value')).toHaveAccessibleDescription(/Enter the value of Authorization again/);
  await expect(box('Header 1 value')).toBeFocused();
  await box('Header 1 value').fill('Bearer mine');
  await button(dialog, 'Save').click();
  await expect(dialog).toBeHidden();
  expect((await stored()).config).toMatchObject({
    url: `${elsewhere}/`,
    triggerOn: ['partial'],
    timeoutSeconds: 10,
  });

  await edit();
  await hook.change({ config: { headers: { Authorization: 'Bearer theirs again' } } });
  await box('Header 1 value').fill('Bearer mine again');
  await button(dialog, 'Save').click();
  await expect(dialog.getByText('Someone else changed these settings')).toBeInViewport();
  await page.keyboard.press('Escape');

  await link(page, 'General').click();
  await page.getByLabel('Name', { exact: true }).fill('Mine');
  await admin.patch(`/forms/${hook.formId}`, { notificationEmail: 'theirs@example.com' });
  await button(page, 'Save').click();
  await expect(page.getByRole('heading', { name: 'Mine' })).toBeVisible();
  await expect(page.getByLabel('Notification address')).toHaveValue('theirs@example.com');
});

test('a webhook that a restore left without its secrets is mended, and waits to be resumed', async ({
  page,
  hook,
  waybill,
  admin,
}) => {
  const restored = JSON.stringify({
    config: { url: `${hook.receiver.url}/********`, headers: { Authorization: '********' } },
    missing: ['the whole address', 'the header Authorization', 'the signing secret'],
    wasPaused: false,
  });
  await waybill.sql(`update destinations set sealed_config = 'lost', paused = true, restored = '${restored}'
    where form_id = '${hook.formId}'`);
  await admin.submit(hook.formId);
  await hook.open('settings');
  const [card, dialog] = [cardOf(page), page.getByRole('dialog')];
  const box = (name) => dialog.getByRole('textbox', { name, exact: true });
  await expect(card).toContainText('lost the whole address, the header Authorization and the signing secret');
  await button(card, 'Enter what is missing').click();
  await box('URL').fill(`${hook.receiver.url}/mended`);
  await button(dialog, 'Save').click();
  await expect(box('Header 1 value')).toHaveAccessibleDescription(/Enter the value of Authorization/);
  await box('Header 1 value').fill('Bearer again');
  await button(dialog, 'Save').click();

  const secret = await dialog.getByRole('group', { name: 'Signing secret' }).textContent();
  await button(dialog, 'Done').click();
  await expect(card).toContainText('It is paused, with 1 delivery waiting');
  await button(card, 'Resume').click();
  await expect.poll(() => hook.receiver.requests).toHaveLength(1);
  const [{ path, body, headers }] = hook.receiver.requests;
  expect([path, headers.authorization]).toEqual(['/mended', 'Bearer again']);
  expect(() => new Webhook(secret).verify(body, headers)).not.toThrow();
});

test('the inventory, the history and the confirmations all say what is undelivered', async ({
  page,
  hook,
  admin,
}) => {
  await hook.fail();
  await hook.change({ paused: true });
  await hook.submitMany(25);
  await admin.addWebhook(hook.formId, hook.receiver.url, {
    name: 'Archive',
    condition: { type: 'answer', key: 'message', operator: 'answered' },
  });
  await admin.patch(`/forms/${hook.formId}`, { name: 'Inventory check' });
  await page.goto(`${admin.url}/connections`);
  const listed = page
    .getByRole('table', { name: 'Webhooks' })
    .getByRole('row')
    .filter({ hasText: 'Inventory check' });
  await expect(listed).toContainText([
    /Sales CRM.*1 failed\s*Last failure \w+ \d+, \d{4}/,
    /Archive.*1 failed/,
  ]);
  await expectAccessible(page);
  await link(listed, 'Sales CRM').click();
  await expect(cardOf(page, 'Archive')).toContainText('Only when “Message” is answered');

  const card = cardOf(page);
  await button(card, 'View history').click();
  await expect(page.getByRole('dialog').getByRole('listitem')).toContainText(Array(25).fill('In progress'));
  await expect(page.getByRole('dialog').getByRole('listitem')).toHaveCount(25);
  await page.keyboard.press('Escape');
  await expect(button(card, 'View history')).toBeFocused();

  await button(card, 'Send test').click();
  await expect(card).toContainText(/Test queued, not sent yet\s*This destination is paused/);
  const question = page.getByRole('alertdialog');
  await card.getByRole('switch').click();
  await expect(question).toContainText('25 waiting deliveries will be skipped');
  await button(question, 'Cancel').click();
  await expect(card.getByRole('switch')).toBeChecked();

  await button(card, 'More actions for Sales CRM').click();
  await page.getByRole('menuitem', { name: 'Remove' }).click();
  await expect(question).toContainText('26 deliveries are undelivered');
  await button(question, 'Remove').click();
  await expect(toasts(page)).toContainText('Removed Sales CRM');
  await link(page, 'Connections').click();
  await expect(listed.getByRole('cell')).toHaveText(['Archive', 'Inventory check', 'Complete responses', '']);
});
