import { expectAccessible } from './accessibility.fixture';
import { box, expect, press, test } from './builder.fixture';
import { EVERY_TYPE } from './widget.fixture';

test('the popup and plain HTML snippets work as pasted', async ({ ownerPage: page, admin, forms, visit }) => {
  const ifSolo = { type: 'answer', key: 'plan', operator: 'is', value: 'Solo' };
  const id = await forms.publish({
    ...EVERY_TYPE,
    language: 'nl',
    steps: [
      ...EVERY_TYPE.steps,
      { showIf: ifSolo, fields: [{ key: 'why', type: 'text', label: 'Why alone' }] },
    ],
  });
  const snippet = page.getByRole('group', { name: 'Embed snippet' });
  await page.setViewportSize({ width: 360, height: 740 });
  await page.goto(`${admin.url}/forms/${id}/share?embed=popup`);
  await box(page, 'Button text').fill('Say "hi" & <more>');
  const popup = await snippet.textContent();
  await page.getByRole('link', { name: 'Your own HTML' }).click();
  await expect(snippet).toContainText('<form');
  const html = await snippet.textContent();
  await expectAccessible(page);

  await visit(popup);
  await press(page, 'Say "hi" & <more>');
  await expect(page.getByLabel('Work email')).toBeVisible();

  // The page's policy forbids inline styles, so the trap has to stay hidden without its own.
  await visit(html.replaceAll(/ style="[^"]*"/g, ''), { css: 'input { display: block }' });
  await expect(page.locator('[name=_gotcha]')).toBeHidden();
  await expect(page.getByLabel('Name')).toHaveAccessibleDescription('x'.repeat(200));
  await expect(page.getByText('Read <b>this</b>')).toBeVisible();
  await page.getByLabel('Work email').fill('ada@straße.example');
  await page.getByLabel('Budget').fill('25.000');
  await page.getByLabel('Why alone').fill('For now');
  await page.getByLabel('Website').fill('example.com');
  await page.getByLabel('Region').selectOption('West');
  await page.getByLabel('Urgency').fill('9');
  for (const label of ['Team', 'Notion', 'Slack', 'I agree']) await box(page, label).check();
  await press(page, 'Submit');
  await expect(page.getByRole('heading', { name: 'Thank you' })).toBeVisible();
  expect((await forms.responses(id))[0].answers).toEqual({
    email: 'ada@straße.example',
    budget: 25000,
    why: 'For now',
    site: 'https://example.com',
    plan: 'Team',
    tools: ['Notion', 'Slack'],
    region: 'West',
    urgency: 9,
    terms: true,
    source: 'site',
  });
});

test('a form’s sites are set as typed, and it is duplicated from the list', async ({
  ownerPage: page,
  admin,
}) => {
  const id = await admin.createForm({ name: 'Original' });
  await page.goto(`${admin.url}/forms/${id}/settings?tab=general`);
  await box(page, 'Sites').fill('*.example.com');
  await press(page, 'Save sites');
  await expect(box(page, 'Sites')).toHaveAccessibleDescription(/wildcard/);
  await box(page, 'Sites').fill('Example.com/pricing, localhost:8080');
  await press(page, 'Save sites');
  await expect(box(page, 'Sites')).toHaveValue('https://example.com\nhttp://localhost:8080');
  await expectAccessible(page);

  await page.getByRole('navigation', { name: 'Workspace' }).getByText('Forms').click();
  await press(page, 'Actions for Original');
  await page.getByRole('menuitem', { name: 'Duplicate' }).click();
  await expect(page.getByRole('heading', { name: 'Original (copy)' })).toBeVisible();
  await expect(page.getByText('Draft saved')).toBeVisible();
});
