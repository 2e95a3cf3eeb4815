import { expectAccessible } from './accessibility.fixture';
import { expect, test } from './product.fixture';

const FORM = {
  steps: [
    {
      title: 'Plan',
      fields: [{ key: 'plan', type: 'single_choice', label: 'Which plan?', options: ['Free', 'Pro'] }],
    },
    {
      fields: [
        { key: 'nps', type: 'rating', label: 'Would you recommend us?', min: 0, max: 10 },
        { key: 'seats', type: 'number', label: 'Seats' },
      ],
    },
  ],
};

test('a visit shows in the funnel, and an answer leads to its responses', async ({
  ownerPage: page,
  admin,
  receiver,
}) => {
  const id = await admin.createForm(FORM);
  await admin.addWebhook(id, receiver.url);
  await admin.submit(id, { answers: { plan: 'Free', nps: 3, seats: 12 } });
  const read = () => admin.get(`/forms/${id}/insights`);

  await page.goto(`${admin.url}/f/${id}`);
  await expect.poll(read).toMatchObject({ views: 1 });
  await page.goto(`${admin.url}/f/${id}?utm_campaign=spring`);
  await page.getByText('Pro', { exact: true }).click();
  await page.getByRole('button', { name: 'Next' }).click();
  await page.getByLabel('Seats').fill('40');
  await page.getByRole('button', { name: 'Submit' }).click();
  const steps = [{ reached: 1 }, { reached: 1 }];
  await expect.poll(read).toMatchObject({ views: 2, starts: 1, steps, visitCompletions: 1, delivered: 2 });

  await page.goto(`${admin.url}/forms/${id}/build`);
  await expect(page.locator('waybill-form').getByText('Which plan?')).toBeVisible();
  await page.getByRole('link', { name: 'Insights' }).click();
  const funnel = page.getByRole('region', { name: 'Funnel' });
  await expect(funnel.getByRole('listitem')).toHaveText([
    /Viewed\s*2/,
    /Started\s*1\s*1 left before this \(50%\)/,
    /Step 1: Plan\s*1/,
    /Step 2: Would you recommend us\?\s*1/,
    /Completed\s*2\s*1 came without a visit/,
    /Delivered\s*2\s*100% of completed/,
  ]);
  await expect(page.getByRole('article', { name: 'Would you recommend us?' })).toContainText('-100');
  await page.getByText('Show the trend as a table').click();
  await expect(page.getByRole('table', { name: 'Trend' }).getByRole('row')).toHaveCount(31);
  await page.setViewportSize({ width: 390, height: 800 });
  await expectAccessible(page);

  await page.getByRole('link', { name: 'spring' }).click();
  await expect(funnel).toContainText(/Viewed\s*1/);
  await page.getByRole('link', { name: 'Pro 1 100%' }).click();
  const rows = page.getByRole('table', { name: 'Responses' }).locator('tbody tr');
  await expect(rows).toHaveText([/Pro/]);
  await page.getByRole('link', { name: 'Remove the filter Which plan: Pro' }).click();
  await page.getByRole('link', { name: 'Remove the filter Campaign: spring' }).click();
  await expect(rows).toHaveCount(2);

  for (const tab of ['submissions', 'insights']) {
    await page.goto(`${admin.url}/forms/${id}/${tab}?from=31.12.2026&to=2027-01-01`);
    await expect(page.getByLabel('From', { exact: true })).toHaveAccessibleDescription(
      /Could not read “31.12.2026”/,
    );
    await page.getByLabel('From', { exact: true }).fill('2026-12-31');
    await expect(page.getByText('No days to show')).toBeHidden();
  }

  await page.goto(`${admin.url}/forms/${id}/settings?tab=general`);
  await page.getByRole('button', { name: 'Turn off counting' }).click();
  await page.getByRole('link', { name: 'Insights' }).click();
  await expect(page.getByText('Visits are not being counted')).toBeVisible();
});
