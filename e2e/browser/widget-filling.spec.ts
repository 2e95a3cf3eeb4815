import {
  EMAIL,
  EVERY_TYPE,
  NOTES,
  ONE_STEP,
  accessibilityFindings,
  button,
  emailBox,
  enterEmail,
  expect,
  test,
  thanks,
  watchSubmissions,
} from './widget.fixture';

test('every field type, by keyboard alone, under a strict CSP', async ({ page, embed, forms }) => {
  const id = await embed(EVERY_TYPE);
  const { keyboard } = page;
  const tabTo = async (role, name) => {
    await keyboard.press('Tab');
    await expect(page.getByRole(role, { name, exact: true })).toBeFocused();
  };
  await expect(page.getByText('Read <b>this</b>')).toBeVisible();
  await expect(button(page, 'Submit')).toHaveCSS('background-color', 'rgb(79, 70, 229)');

  await tabTo('textbox', 'Work email');
  await tabTo('link', 'https://example.com/about');
  await tabTo('textbox', 'Name');
  await keyboard.press('Enter');
  await expect(emailBox(page)).toBeFocused();
  await expect(emailBox(page)).toHaveAttribute('aria-invalid', 'true');
  await expect(emailBox(page)).toHaveAccessibleDescription('Please answer this question.');
  await expect(page.getByRole('alert').first()).toHaveText('Please answer this question.');
  await keyboard.type(' Ada@Example.com');
  await expect(emailBox(page)).toHaveAttribute('aria-invalid', 'false');

  await keyboard.press('Tab');
  const typed = {
    Name: 'Ada ',
    Notes: 'a\nb',
    Phone: '(202) 555-0100',
    Website: 'example.com',
    Budget: '7,5',
  };
  for (const [name, text] of Object.entries(typed)) {
    await tabTo('textbox', name);
    await keyboard.type(text);
  }
  await tabTo('textbox', 'Start');
  await keyboard.type('0101');
  await keyboard.press('Enter');
  await expect(page.getByLabel('Start')).toHaveAccessibleDescription(/Enter a real date/);
  await keyboard.type('2031');
  // The calendar button.
  await keyboard.press('Tab');
  await tabTo('radio', 'Solo');
  await keyboard.press('ArrowDown');
  await tabTo('button', 'Clear');
  await keyboard.press('Enter');
  await expect(page.getByRole('radio', { checked: true })).toHaveCount(0);
  await keyboard.press('Space');
  await tabTo('button', 'Clear');
  await tabTo('checkbox', 'Notion');
  await tabTo('checkbox', 'Slack');
  await keyboard.press('Space');
  await tabTo('combobox', 'Region');
  await keyboard.press('ArrowDown');
  await tabTo('radio', '0 of 10');
  await keyboard.press('Space');
  await tabTo('checkbox', 'I agree');
  await keyboard.press('Space');
  await tabTo('button', 'Submit');
  await keyboard.press('Enter');

  await expect(thanks(page)).toBeFocused();
  expect((await forms.responses(id))[0].answers).toEqual({
    email: 'ada@example.com',
    name: 'Ada',
    notes: 'a\nb',
    phone: '2025550100',
    site: 'https://example.com',
    budget: 7.5,
    start: '2031-01-01',
    plan: 'Solo',
    tools: ['Slack'],
    region: 'North',
    urgency: 0,
    terms: true,
    source: 'site',
  });
});

for (const colorScheme of ['light', 'dark']) {
  test(`axe finds nothing in the ${colorScheme} theme, errors included`, async ({ page, embed }) => {
    await embed({ ...EVERY_TYPE, theme: { colorScheme } });
    await page.getByLabel('Team').check();
    await button(page, 'Submit').click();
    await expect(page.getByText('Please tick this box')).toBeVisible();
    expect(await accessibilityFindings(page)).toEqual([]);
  });
}

for (const mode of ['inline', 'popup']) {
  test(`${mode} at 360 px, with a keyboard over half the height`, async ({ page, embed }) => {
    await page.setViewportSize({ width: 360, height: 640 });
    await embed(EVERY_TYPE, { attributes: `mode="${mode}"`, css: 'html { font-size: 10px }' });
    if (mode === 'popup') await button(page, 'Open the form').click();
    await page.getByLabel('Budget').click();
    await page.setViewportSize({ width: 360, height: 320 });

    const submit = button(page, 'Submit');
    await submit.scrollIntoViewIfNeeded();
    await expect(submit).toBeInViewport({ ratio: 0.9 });
    if (mode === 'popup') await expect(button(page, 'Close')).toBeInViewport({ ratio: 0.9 });
    await submit.click();
    await expect(emailBox(page)).toBeInViewport({ ratio: 0.9 });
    await expect(page.getByRole('alert').first()).toBeInViewport();
    const overflows = await page
      .locator('html, dialog, form')
      .evaluateAll((all) => all.filter((each) => each.scrollWidth > each.clientWidth).length);
    expect(overflows).toBe(0);
    const sizes = await page
      .locator('[part=input]')
      .evaluateAll((all) => all.map((each) => getComputedStyle(each).fontSize));
    expect(new Set(sizes)).toEqual(new Set(['16px']));
  });
}

test('logic shows fields and steps as answers change, and an outcome redirects', async ({
  page,
  embed,
  forms,
  waybill,
}) => {
  const isTeam = { type: 'answer', key: 'plan', operator: 'is', value: 'Team' };
  const redirectUrl = `${waybill.url}/healthz`;
  const options = ['Team', { value: 'solo', label: 'Solo', points: 2 }];
  const id = await embed({
    steps: [
      {
        fields: [
          { key: 'plan', type: 'single_choice', label: 'Plan', options },
          { key: 'seats', type: 'number', label: 'Seats', required: true, showIf: isTeam },
        ],
      },
      { showIf: isTeam, fields: [NOTES] },
      { fields: [EMAIL] },
    ],
    outcomes: [
      {
        id: 'a',
        name: 'Self-serve',
        when: { type: 'score', operator: 'is', value: 2 },
        ending: { redirectUrl },
      },
    ],
  });
  await expect(page.getByText('Step 1 of 2')).toBeVisible();
  await expect(page.getByLabel('Seats')).toBeHidden();
  await page.getByLabel('Team').check();
  await page.getByLabel('Seats').fill('12');
  await button(page, 'Next').click();
  await expect(page.getByRole('group', { name: 'Step 2 of 3' })).toBeFocused();
  await page.getByLabel('Notes').fill('No longer relevant');
  await button(page, 'Back').click();
  await page.getByLabel('Solo').check();
  await button(page, 'Next').click();
  await enterEmail(page);

  await expect(page).toHaveURL(redirectUrl);
  const [{ answers, score, outcome }] = await forms.responses(id);
  expect({ answers, score, outcome }).toEqual({
    answers: { plan: 'solo', email: 'ada@example.com' },
    score: 2,
    outcome: 'Self-serve',
  });
});

test('a double click on Next passes one step only', async ({ page, embed }) => {
  const steps = ['a', 'b', 'c'].map((key) => ({ fields: [{ ...NOTES, key }] }));
  await embed({ steps });
  await button(page, 'Next').dblclick();
  await expect(page.getByText('Step 2 of 3')).toBeVisible();
});

test('speaks in its own wording, from right to left', async ({ page, embed }) => {
  await embed({
    ...ONE_STEP,
    language: 'ar',
    wording: { submit: 'إرسال', required: 'مطلوب', thanks: 'شكرًا' },
  });
  await button(page, 'إرسال').click();
  await expect(page.getByRole('alert').first()).toHaveText('مطلوب');
  await expect(page.locator('[lang=ar] form')).toHaveCSS('direction', 'rtl');
  await expect(emailBox(page)).toHaveCSS('direction', 'ltr');
  const [field, submit] = [await emailBox(page).boundingBox(), await button(page, 'إرسال').boundingBox()];
  expect(submit.x + submit.width).toBeCloseTo(field.x + field.width);
  await enterEmail(page);
  await expect(page.getByRole('heading', { name: 'شكرًا' })).toBeVisible();
});

test("reads numbers once, by the form's language, and leaves an address as it was typed", async ({
  page,
  embed,
}) => {
  const field = (key, type) => ({ key, type, label: key });
  const fields = [
    EMAIL,
    ...['budget', 'rate', 'seats'].map((key) => field(key, 'number')),
    field('phone', 'phone'),
  ];
  await embed({ language: 'nl', steps: [{ fields }] }, { query: '?rate=1,234' });
  const sent = watchSubmissions(page);
  await expect(page.getByLabel('rate')).toHaveValue('1,234');
  await page.getByLabel('budget').fill('25.000');
  await page.getByLabel('seats').fill('๑๒');
  await page.getByLabel('phone').fill('０３ー１２３４ー５６７８');
  await enterEmail(page, 'ada@straße.example');
  await expect(thanks(page)).toBeVisible();
  expect(sent.map(({ answers }) => answers)).toEqual([
    { email: 'ada@straße.example', budget: 25_000, rate: 1.234, seats: 12, phone: '0312345678' },
  ]);
});
