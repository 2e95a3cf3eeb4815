import { button, cardOf, expect, link, test } from './activity.fixture';

test('a page edits the latest settings, though another had loaded them earlier, and opens at its card', async ({
  page,
  hook,
}) => {
  const dialog = page.getByRole('dialog');
  await hook.open('build');
  await expect(button(page, 'Undo')).toBeVisible();
  await link(page, 'Settings').click();
  await button(cardOf(page), 'Edit').click();
  await expect(dialog).toBeVisible();

  // The builder loads the destinations too, into the copy that Settings shares.
  await page.evaluate(() => history.go(-2));
  await expect(button(page, 'Undo')).toBeVisible();
  await hook.change({ name: 'Renamed elsewhere' });
  await page.evaluate(() => history.go(2));
  await expect(dialog.getByRole('textbox', { name: 'Name', exact: true })).toHaveValue('Renamed elsewhere');

  await page.keyboard.press('Escape');
  const card = cardOf(page, 'Renamed elsewhere');
  await card.getByRole('link').click();
  await expect(page).toHaveURL(/activity#/);
  await expect(card).toBeFocused();
});

test("one workspace's forms are never shown in another, even while that one's cannot be loaded", async ({
  ownerPage: page,
  admin,
}) => {
  await admin.createForm({ name: 'Only in the first' });
  await admin.post('/workspaces', { name: 'Second' });
  await page.goto(`${admin.url}/forms`);
  await expect(link(page, 'Only in the first')).toBeVisible();

  await page.route(/v1\/forms\?/, (route) => route.abort());
  await page.getByRole('button', { name: 'Account:' }).click();
  await page.getByRole('menu').getByText('Second', { exact: true }).click();
  await expect(page.getByText('Could not load the forms')).toBeVisible();
  await expect(link(page, 'Only in the first')).toBeHidden();
});

test("a page does not wait for the previous page's request, which hangs", async ({ page, hook }) => {
  const hanging = page.waitForRequest(/\/activity$/);
  await page.route(/v1\/forms\/.+\/activity$/, () => undefined, { times: 1 });
  await hook.open('settings');
  await hanging;
  await link(page.getByRole('navigation', { name: 'Form' }), 'Activity').click();
  await expect(page.getByText('Updates live.')).toBeVisible();
});
