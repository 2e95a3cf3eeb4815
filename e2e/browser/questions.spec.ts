import { expectAccessible } from './accessibility.fixture';
import { box, expect, open, press, preview, test } from './builder.fixture';
import { accessibilityFindings, button } from './widget.fixture';

const NAME = { key: 'name', type: 'text', label: 'Name', halfWidth: true };
const EMAIL = { key: 'email', type: 'email', label: 'Email', workEmail: true, halfWidth: true };
const SOURCE = {
  key: 'source',
  type: 'single_choice',
  label: 'How did you find us, {{name}}?',
  options: ['Ad', 'Friend'],
  other: true,
};
const FORM = {
  title: 'Request a demo',
  steps: [
    {
      fields: [
        NAME,
        EMAIL,
        { key: 'code', type: 'text', label: 'Code', pattern: '\\d{3}', patternMessage: 'Three digits.' },
        SOURCE,
        {
          key: 'tools',
          type: 'multiple_choice',
          label: 'Tools',
          options: ['Slack'],
          other: true,
          otherLabel: 'More',
        },
        {
          key: 'region',
          type: 'dropdown',
          label: 'Region',
          options: ['North'],
          other: true,
          otherLabel: 'Elsewhere',
        },
        {
          key: 'nps',
          type: 'rating',
          label: 'Would you',
          min: 0,
          max: 10,
          minLabel: 'Never',
          maxLabel: 'Surely',
        },
        { key: 'terms', type: 'consent', label: 'I accept the [**terms**](mailto:terms@example.com)' },
      ],
    },
  ],
  ending: { title: 'Thanks, {{name}}!', message: 'We will *write* to {{name}}.' },
};
const HOSTILE = '**Ada** https://evil.example <b>';

test('the widget applies rules, takes "Other" and quotes answers as text', async ({ page, embed, forms }) => {
  const id = await embed(FORM);
  await box(page, 'Name').fill(HOSTILE);
  await expect(page.getByRole('radiogroup', { name: `How did you find us, ${HOSTILE}?` })).toBeVisible();
  await expect(page.getByRole('link')).toHaveText(['terms']);
  await page.getByRole('link').evaluate((link) => link.addEventListener('click', () => (link.href = '#')));
  await Promise.all([
    page.waitForEvent('popup').then((popup) => popup.close()),
    page.getByRole('link').click(),
  ]);
  await expect(page.getByLabel('I accept')).not.toBeChecked();

  await box(page, 'Email').fill('ada@gmail.com');
  await box(page, 'Code').fill('12');
  await box(page, 'Other').click();
  await expect(box(page, 'Other: Your own answer')).toBeFocused();
  await button(page, 'Submit').click();
  await expect(page.locator('.error')).toHaveText([/work email/, 'Three digits.', /your own answer/]);
  expect(await accessibilityFindings(page)).toEqual([]);

  const tops = () =>
    Promise.all(['Name', 'Email'].map(async (name) => (await box(page, name).boundingBox()).y));
  expect(new Set(await tops()).size).toBe(1);
  await page.setViewportSize({ width: 390, height: 800 });
  expect(new Set(await tops()).size).toBe(2);

  await box(page, 'Email').fill('ada@acme.example');
  await box(page, 'Code').fill('123');
  await box(page, 'Other: Your own answer').pressSequentially('Advice');
  await box(page, 'Slack').check();
  await box(page, 'More').check();
  await box(page, 'More: Your own answer').fill('Pen, paper');
  await box(page, 'Region').selectOption('Elsewhere');
  await box(page, 'Elsewhere: Your own answer').fill('north');
  await page.getByLabel('10 of 10, Surely').check();
  await page.reload();
  await expect(box(page, 'Other: Your own answer')).toHaveValue('Advice');
  await button(page, 'Submit').click();
  await expect(page.getByRole('heading', { name: `Thanks, ${HOSTILE}!` })).toBeVisible();
  await expect(page.locator('em')).toHaveText('write');
  await expect(page.getByRole('link')).toHaveCount(0);
  expect(await forms.responses(id)).toMatchObject([
    { answers: { source: 'Advice', tools: ['Slack', 'Pen, paper'], region: 'North', nps: 10 } },
  ]);
});

test('a plain post meets the same rules, and only its respondent sees answers in the ending', async ({
  page,
  visit,
  forms,
  waybill,
}) => {
  const id = await forms.publish(FORM);
  await visit(`<form method="post" action="${waybill.url}/f/${id}"><input name="name" value="${HOSTILE}">
    <input name="email" value="ada@gmail.com"><input name="source" value="_other"><button>Send</button></form>`);
  await button(page, 'Send').click();
  await expect(page.locator('.error')).toHaveText([/work email/, /your own answer/]);
  await expect(page.getByRole('group', { name: `How did you find us, ${HOSTILE}?` })).toBeVisible();
  await box(page, 'Email').fill('ada@acme.example');
  await box(page, 'Other: Your own answer').fill('Advice');
  await button(page, 'Submit').click();
  await expect(page.getByRole('heading')).toHaveText(`Thanks, ${HOSTILE}!`);
  await expect(page.locator('em')).toHaveText('write');
  expect(await forms.responses(id)).toMatchObject([{ answers: { source: 'Advice' } }]);

  const [address, pass] = page.url().split('?pass=');
  for (const query of ['', `?pass=9${pass}`, `?pass=${pass}&pass=`]) {
    await page.goto(address + query);
    await expect(page.getByRole('heading')).toHaveText('Thanks!');
  }
});

test('the builder inserts a quote, follows its key, and checks rules as they are typed', async ({
  page,
  build,
}) => {
  const { saved } = await build({ steps: [{ fields: [NAME, { ...EMAIL, workEmail: false }] }] });
  const fields = async () => (await saved()).steps[0].fields;
  const settings = page.locator('li.open');
  await open(page, 'Email');
  await box(settings, 'Question').fill('Email of ');
  await press(page, 'Insert into “Question”');
  await page.getByRole('menuitem', { name: 'Answer to “Name”' }).click();
  await expect(box(settings, 'Question')).toBeFocused();
  await box(settings, 'Work addresses only').check();
  await settings.getByText('More settings').click();
  await box(settings, 'Refused domains').fill('@Rival.com\nhttps://www.other.io/');
  await box(settings, 'Help text').fill('{{nobody}}');
  await expect(settings.getByText('no question with the key “nobody”')).toBeVisible();
  await box(settings, 'Help text').clear();

  await open(page, 'Name');
  await settings.getByText('More settings').click();
  await box(settings, 'Format').selectOption('A pattern of your own');
  await box(settings, 'Pattern').fill('(\\d');
  await expect(settings.getByText('missing closing )')).toBeVisible();
  await box(settings, 'Format').selectOption('Letters only');
  await box(settings, 'Try an answer').fill('R2');
  await expect(settings.getByRole('status')).toContainText('Refused: Enter letters only');
  await expectAccessible(page);
  await box(settings, 'Key').fill('person');
  await box(settings, 'Key').press('Enter');
  await expect
    .poll(fields)
    .toMatchObject([
      { key: 'person' },
      { label: 'Email of {{person}}', workEmail: true, refusedDomains: ['rival.com', 'other.io'] },
    ]);
  await box(preview(page), 'Name').fill('Ada');
  await expect(box(preview(page), 'Email of Ada')).toBeVisible();
});

test('the builder has logic follow "Other", and previews a redirect with its answers', async ({
  page,
  build,
}) => {
  const showIf = { type: 'answer', key: 'source', operator: 'is', value: 'Ad' };
  const { saved } = await build({
    steps: [
      {
        fields: [
          { ...SOURCE, label: 'Source' },
          { ...NAME, showIf },
        ],
      },
    ],
    ending: { redirectUrl: 'https://example.com/?from={{source}}' },
  });
  await open(page, 'Name');
  await box(page.locator('li.open'), 'Value').selectOption({ label: 'Other' });
  await expect
    .poll(async () => (await saved()).steps[0].fields[1].showIf)
    .toMatchObject({ conditions: [{ value: '_other' }] });
  await open(page, 'Source');
  await expect(page.getByText('“Source” is Other')).toBeVisible();
  await preview(page).getByRole('radio', { name: 'Other' }).check();
  await box(preview(page), 'Other: Your own answer').fill('Radio');
  await expect(box(preview(page), 'Name')).toBeVisible();
  await button(preview(page), 'Submit').click();
  await expect(page.getByRole('status').filter({ hasText: 'Only you' })).toContainText('?from=Radio');
});
