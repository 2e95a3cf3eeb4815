import { expectAccessible } from './accessibility.fixture';
import { box, expect, press, test } from './builder.fixture';

const drawer = (page) => page.getByRole('dialog', { name: 'Version history' });
const version = (page, number) => drawer(page).getByRole('group', { name: `Version ${number}` });

test('an old version is compared and restored, never over an unseen edit, and a viewer only reads', async ({
  build,
  page,
  admin,
  waybill,
}) => {
  const { id, saved, editElsewhere } = await build({ title: 'First' });
  await box(page, 'Form title').fill('<b>Second</b>');
  await press(page, 'Publish');
  await expect(page.getByText('Version 2 is live')).toBeVisible();
  await box(page, 'Form title').fill('Unpublished');

  await press(page, 'Version history');
  await expect(drawer(page).getByRole('insertion').first()).toHaveText('“Unpublished”');
  // The live version starts open if the list arrives before the edit is saved.
  if ((await version(page, 2).getAttribute('open')) === null)
    await version(page, 2).getByText('Live').click();
  await expect(version(page, 2).getByRole('insertion')).toHaveText('“<b>Second</b>”');
  await version(page, 1).getByText('Version 1').click();
  await box(version(page, 1), 'Compare with the draft').check();
  await expect(version(page, 1).getByRole('deletion')).toHaveText('“Unpublished”');
  await expectAccessible(page);

  await press(version(page, 1), 'Restore as draft');
  await expect(page.getByText('That drops the unpublished changes to the heading')).toBeVisible();
  await editElsewhere({ title: 'From another tab' });
  await press(page, 'Restore');
  await expect(page.getByText('Somebody has just edited this form')).toBeVisible();
  await expect(version(page, 1).getByRole('deletion')).toHaveText('“From another tab”');

  await press(version(page, 1), 'Restore as draft');
  await press(page, 'Restore');
  await expect(box(page, 'Form title')).toHaveValue('First');
  await expect(drawer(page)).toBeHidden();
  expect(await admin.get(`/forms/${id}`)).toMatchObject({ version: 2, unpublishedChanges: true });
  await press(page, 'Undo');
  await expect.poll(saved).toMatchObject({ title: 'From another tab' });

  await waybill.sql(`update members set role = 'viewer'`);
  try {
    await page.reload();
    await press(page, 'Version history');
    await version(page, 2).getByText('Live').click();
    await expect(version(page, 2).getByRole('deletion')).toHaveText('“First”');
    await expect(drawer(page).getByRole('button')).toHaveCount(1);
  } finally {
    await waybill.sql(`update members set role = 'owner'`);
  }
});
