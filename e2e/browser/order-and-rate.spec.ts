import { button, cardOf, expect, expectAccessible, test, toasts } from './activity.fixture';

test('order and a rate limit are set, and Activity says what waits for them', async ({
  page,
  hook,
  admin,
}) => {
  const dialog = page.getByRole('dialog');
  const box = (name) => dialog.getByRole('textbox', { name, exact: true });
  await hook.open('settings');
  await button(cardOf(page), 'Edit').click();
  await dialog.getByText('Advanced').click();
  await dialog.getByLabel('In order').check();
  await dialog.getByLabel('Limit the rate').check();
  await box('Most attempts').fill('1/h');
  await box('Within seconds').fill('');
  await button(dialog, 'Save').click();
  await expect(box('Most attempts')).toHaveAccessibleDescription(/Enter only a number/);
  await expect(box('Within seconds')).toHaveAccessibleDescription(/Enter a number/);
  await expectAccessible(page);
  await box('Most attempts').fill('1');
  await box('Within seconds').fill('3600');
  await button(dialog, 'Save').click();
  await expect(toasts(page)).toContainText('Saved');
  await expect(cardOf(page)).toContainText(/In order\s*At most 1 per hour/);

  for (let i = 0; i < 3; i++) await admin.submit(hook.formId);
  await hook.open('activity');
  await expect(cardOf(page)).toContainText('The rate limit has been reached');
  await expect(page.getByRole('table')).toContainText(
    /Behind an earlier delivery.*Waiting for the rate limit/,
  );
  expect(hook.receiver.requests).toHaveLength(1);

  await hook.open('settings');
  await button(cardOf(page), 'Edit').click();
  await dialog.getByText('Advanced').click();
  await dialog.getByLabel('Limit the rate').uncheck();
  await button(dialog, 'Save').click();
  await expect.poll(() => hook.receiver.requests.length).toBe(3);
});
