import { button, cardOf, expect, expectAccessible, PHONE, test } from './activity.fixture';

const box = (scope, label) => scope.getByLabel(label, { exact: true });

test('a custom request is written against a real response, sent, and told of a lost question', async ({
  ownerPage: page,
  admin,
  receiver,
}) => {
  const fields = [
    { key: 'email', type: 'email', label: 'Work email' },
    { key: 'message', type: 'textarea', label: 'Message' },
  ];
  const formId = await admin.createForm({ steps: [{ fields }] });
  await admin.submit(formId, { answers: { email: 'ada@example.com', message: 'First "words"' } });
  await admin.submit(formId, { answers: { email: 'ben@example.com' } });
  await page.goto(`${admin.url}/forms/${formId}/settings`);
  await page.getByRole('button', { name: 'Add Custom request' }).click();
  const dialog = page.getByRole('dialog');
  const preview = dialog.getByRole('region', { name: 'Preview' });
  const body = box(dialog, 'Body');
  await expect(preview).toContainText('"email": "ben@example.com"');
  await box(preview, 'Response to preview').selectOption({ index: 2 });
  await expect(preview).toContainText(String.raw`"message": "First \"words\""`);

  await box(dialog, 'Method').selectOption('PUT');
  await box(dialog, 'URL').fill(`${receiver.url}/leads/`);
  await button(dialog, 'Insert into URL').click();
  await page.getByRole('menuitem', { name: 'Work email' }).click();
  await expect(box(dialog, 'URL')).toHaveValue(/\/leads\/\{\{ answers\.email \}\}$/);
  await box(dialog, 'Sign-in').selectOption('header');
  await box(dialog, 'Header name').fill('X-Functions-Key');
  await box(dialog, 'Header value').fill('very-secret-value');

  await body.fill('{\n"a": 1\n"b": 2}');
  await button(dialog, 'Add').click();
  await expect(body).toHaveAccessibleDescription(/^Line 2: A comma is missing/);
  const pasted = '{\n“to”: {{ answers.email }},\n"note": "{{ answers.mesage | default: "none" }}",\n}';
  await body.fill(pasted);
  await button(dialog, 'Add').click();
  await expect(body).toHaveAccessibleDescription(/^Line 3: .*mesage/);
  await page.keyboard.press('Escape');
  await button(page.getByRole('alertdialog', { name: 'Discard your changes?' }), 'Cancel').click();
  await expect(body).toHaveValue(pasted);
  await expectAccessible(page);
  await body.fill(pasted.replace('mesage', 'message'));
  await button(dialog, 'Add').click();

  // The stored token outlasts an edit of something else.
  await button(page.getByRole('article'), 'Edit').click();
  await expect(box(dialog, 'Header value')).toHaveValue('********');
  await button(dialog, 'Insert into Body').click();
  await page.getByRole('menuitem', { name: 'Form name' }).click();
  await expect(preview).toContainText('"form_name": "Demo request"');
  await button(dialog, 'Save').click();
  await expect(dialog).toBeHidden();
  await admin.submit(formId);
  await expect
    .poll(() => receiver.bodies)
    .toEqual([{ to: 'ada@example.com', note: 'none', form_name: 'Demo request' }]);
  expect(receiver.requests[0].headers['x-functions-key']).toBe('very-secret-value');

  await page.context().grantPermissions(['clipboard-read', 'clipboard-write']);
  await button(page, 'View history').click();
  await dialog.getByText('Complete response').click();
  await button(dialog, 'Copy as curl').click();
  expect(await page.evaluate(() => navigator.clipboard.readText())).toMatch(
    /"note":"none"[^]*--request 'PUT' --url '\S+\/leads\/ada%40example.com'/,
  );

  await page.goto(`${admin.url}/forms/${formId}/build`);
  await button(page, 'Actions for Message').click();
  await page.getByRole('menuitem', { name: 'Delete' }).click();
  await expect(page.getByText('placeholder for “message” in 127.0.0.1')).toBeVisible();
  await button(page, 'Delete anyway').click();
  await button(page, 'Publish').click();
  await button(page, 'Publish anyway').click();
  await page.getByText('Published version 2').waitFor();
  await page.getByRole('link', { name: 'Manage destinations' }).click();
  await expect(page.getByRole('article')).toContainText('sent with “message” unanswered');
});

test('a webhook offers the preset for a pasted address', async ({ ownerPage: page, admin }) => {
  const address = 'https://discord.com/api/webhooks/123456789/abcdefghijklmnop';
  const formId = await admin.createForm();
  await page.setViewportSize(PHONE);
  await page.goto(`${admin.url}/forms/${formId}/settings?add=webhook`);
  const dialog = page.getByRole('dialog');
  await expect(box(dialog, 'Complete responses')).toBeChecked();
  await expect(box(dialog, 'Bookings')).toBeHidden();
  await box(dialog, 'Name').fill('Sales chat');
  await box(dialog, 'URL').fill('https://hooks.slack.com/services/T1/B1/abc');
  await expect(button(dialog, 'Use Slack')).toBeVisible();
  await box(dialog, 'URL').fill(address);
  await button(dialog, 'Use Discord').click();

  await expect(box(dialog, 'Webhook URL')).toHaveValue(address);
  expect(page.url()).toMatch(/\?add=discord$/);
  await dialog.getByText('Write your own message').click();
  await box(dialog, 'Message').fill('From {{ answers.email | default: “nobody” }}');
  await expect(dialog.getByRole('region', { name: 'Preview' })).toContainText(
    /From \S+@.*With sample answers/s,
  );
  await expectAccessible(page);
  await button(dialog, 'Add').click();
  await expect(cardOf(page, 'Sales chat')).toContainText('Discord');
  await page.goto(`${admin.url}/forms/${formId}/activity`);
  await expect(cardOf(page, 'Sales chat')).toContainText('Discord');
});
