import { expectAccessible } from './accessibility.fixture';
import { expect, test } from './product.fixture';

test('the API reference makes a request, within our policy and with no other host', async ({
  ownerPage: page,
  admin,
}) => {
  const origins = new Set();
  const errors = [];
  page.on('request', (request) => origins.add(new URL(request.url()).origin));
  page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
  await admin.createForm({ name: 'Seen in the reference' });

  const reply = await page.goto(`${admin.url}/api/docs`);
  expect(reply.headers()['content-security-policy']).toContain("script-src 'self';");
  await expect(page.getByText('A submission, sent to a webhook destination')).toBeVisible();
  await page.getByRole('heading', { name: /^Forms/ }).click();
  await page.getByText('List forms, newest first').click();
  await page.getByRole('button', { name: 'Try it out' }).click();
  await page.getByRole('button', { name: 'Execute' }).click();
  await expect(page.getByText('"Seen in the reference"')).toBeVisible();

  expect([...origins]).toEqual([admin.url]);
  expect(errors).toEqual([]);
  await expectAccessible(page);
});
