import { box, expect, press, test } from './builder.fixture';

test('a slug is made from what was typed, and gives a link and code that work', async ({
  ownerPage: page,
  admin,
  visit,
}) => {
  await admin.createForm({ name: 'Older', slug: 'in-use' });
  const id = await admin.createForm();
  await page.goto(`${admin.url}/forms/${id}/share`);
  await page.getByRole('link', { name: 'Make it readable' }).click();

  await box(page, 'Slug').fill('In-Use');
  await expect(page.getByText(`The link will be ${admin.url}/f/in-use`)).toBeVisible();
  await press(page, 'Save slug');
  await expect(box(page, 'Slug')).toHaveAccessibleDescription(/is taken by the form “Older”/);

  await box(page, 'Slug').fill('Talk to Sales');
  await box(page, 'Slug').press('Enter');
  await expect(box(page, 'Slug')).toHaveAccessibleDescription(/Type “talk-to-sales”/);
  await admin.patch(`/forms/${id}`, { slug: 'theirs' });
  await press(page, 'Save as “talk-to-sales”');
  await expect(box(page, 'Slug')).toHaveAccessibleDescription(/Someone else set this to “theirs”/);
  await press(page, 'Save slug');
  await expect(page.getByText(`The link is ${admin.url}/f/talk-to-sales`)).toBeVisible();

  await page.getByRole('link', { name: 'Share' }).click();
  await expect(page.getByRole('group', { name: 'Hosted link' })).toHaveText(`${admin.url}/f/talk-to-sales`);
  await page.getByText('Use it in a Vue or React app').click();
  await expect(page.getByRole('group', { name: 'SDK code' })).toContainText(
    `<WaybillForm server="${admin.url}" form="talk-to-sales" />`,
  );

  const snippet = await page.getByRole('group', { name: 'Embed snippet' }).textContent();
  await visit(snippet.replace(id, 'Talk-To-Sales'));
  await page.getByLabel('Work email').fill('ada@example.com');
  await press(page, 'Next');
  await press(page, 'Submit');
  await expect(page.getByText('Thank you')).toBeVisible();
  expect((await admin.get(`/forms/${id}/submissions`)).items).toHaveLength(1);
});
