import { readFileSync } from 'node:fs';
import { expectAccessible } from './accessibility.fixture';
import { expect, test } from './product.fixture';

const DAY = 24 * 3600 * 1000;

async function saved(page, button) {
  const download = page.waitForEvent('download');
  await page.getByRole('button', { name: button, exact: true }).click();
  return readFileSync(await (await download).path(), 'utf8');
}

test('finds a person, exports their data, erases it and saves the receipt', async ({
  ownerPage: page,
  admin,
  receiver,
}) => {
  const email = 'erased.person@bigco.test';
  const formId = await admin.createForm({ name: 'Job application' });
  await admin.addWebhook(formId, receiver.url, { name: 'Applicant tracker' });
  await admin.submit(formId, { answers: { email } });
  await admin.submit(formId, { answers: { email }, honeypot: 'x' });
  await admin.submit(formId, { answers: { email: 'bob@bigco.test', message: `Ask ${email} about me.` } });
  const referral = await admin.submit(formId, { answers: { email: 'lee@bigco.test', message: email } });
  await expect.poll(async () => (await admin.activity(formId)).destinations[0].deliveredCount).toBe(3);

  await page.goto(`${admin.url}/workspace?tab=people`);
  const box = page.getByRole('textbox', { name: 'Email address' });
  async function search(text) {
    await box.fill(text);
    await box.press('Enter');
  }
  await search('erased.person');
  await expect(box).toHaveAccessibleDescription(/one whole email address/);
  await search(`Ada <${email}>`);
  await expect(page.getByRole('heading', { name: 'Mentioned in 1 other response' })).toBeVisible();
  await page
    .getByRole('row', { name: /May be someone else/ })
    .getByRole('checkbox')
    .uncheck();
  await expectAccessible(page);
  const zip = await saved(page, 'Export');
  expect([zip.includes(email), zip.includes('lee@bigco.test')]).toEqual([true, false]);

  await page.getByRole('button', { name: 'Erase' }).click();
  await page
    .getByRole('alertdialog', { name: 'Erase 2 responses?' })
    .getByRole('button', { name: 'Erase' })
    .click();
  await expect(page.getByRole('row', { name: /Applicant tracker.*Has a copy/ })).toBeVisible();
  await expectAccessible(page);
  expect(JSON.parse(await saved(page, 'Save receipt'))).toMatchObject({
    responseCount: 2,
    exceptedIds: [referral],
  });
  expect(page.url()).not.toContain('bigco');
});

test('turns retention on after a count, and says what is kept', async ({
  ownerPage: page,
  admin,
  waybill,
}) => {
  const formId = await admin.createForm();
  const [owed] = [await admin.submit(formId), await admin.submit(formId)];
  await waybill.sqlEach([
    `update submissions set created_at = created_at - ${40 * DAY} where form_id = '${formId}'`,
    `update revisions set submitted_at = submitted_at - ${40 * DAY} where form_id = '${formId}'`,
    `insert into purged_failures values ('${owed}', '${formId}', 'complete', '${formId}', 0)`,
  ]);
  const press = (name) => page.getByRole('button', { name, exact: true }).click();
  await page.goto(`${admin.url}/forms/${formId}/settings?tab=general`);
  await press('Set up retention');
  await page.getByLabel('Days for responses').fill('30 days');
  await page.getByLabel('Days for Spam').fill('60');
  await press('Save retention');
  await expect(page.getByLabel('Days for Spam')).toHaveAccessibleDescription(/at most 30/);
  await page.getByLabel('Days for Spam').fill('7');
  await press('Save retention');
  await expect(page.getByRole('alertdialog', { name: 'Remove 1 response now?' })).toBeVisible();
  await press('Cancel');
  expect(await admin.get(`/forms/${formId}/retention`)).toMatchObject({ days: null });

  await press('Save retention');
  await press('Save and remove');
  await expect(page.getByText('1 whose failed delivery was purged')).toBeVisible();
  expect(await admin.get(`/forms/${formId}/retention`)).toEqual({ days: 30, partialDays: null, spamDays: 7 });
  await expectAccessible(page);
  await press('Dismiss purged failures');
  await press('Dismiss');
  await expect(page.getByText('past its time, but kept')).toBeHidden();
});
