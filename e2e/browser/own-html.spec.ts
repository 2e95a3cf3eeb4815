import { expectAccessible } from './accessibility.fixture';
import { EMAIL, NOTES, button, expect, test, thanks } from './widget.fixture';

const CONTACT = {
  steps: [
    {
      fields: [
        EMAIL,
        NOTES,
        { key: 'tools', type: 'multiple_choice', label: 'Tools', options: ['Notion', 'Slack'], min: 2 },
        { key: 'terms', type: 'consent', label: 'I agree', required: true },
      ],
    },
  ],
};

const markup = (action) => `<form action="${action}" method="post" enctype="multipart/form-data">
  <input name="email"><textarea name="notes"></textarea><input name="größe" value="XL">
  <input type="checkbox" name="tools[]" value="Slack" checked><input type="checkbox" name="terms">
  <input type="file" name="cv"><input name="_gotcha" hidden><button>Send</button></form>`;

const file = (size) => ({ name: 'cv.pdf', mimeType: 'application/pdf', buffer: Buffer.alloc(size) });

test.describe('without JavaScript', () => {
  test.use({ javaScriptEnabled: false });

  test('a refused post is mended on the spot, and loses no answer', async ({
    page,
    visit,
    forms,
    waybill,
  }) => {
    const id = await forms.publish(CONTACT);
    await visit(markup(`${waybill.url}/f/${id}?utm_source=news`));
    const notes = '"><b>Two</b>\nlines &amp; more';
    await page.locator('[name=email]').fill('ada@example');
    await page.locator('[name=notes]').fill(notes);
    await page.locator('[name=cv]').setInputFiles(file(100));
    await button(page, 'Send').click();
    await expect(page.getByText('cv.pdf: This form cannot take files.')).toBeVisible();
    await button(page, 'Submit').click();

    await expect(page.getByLabel(EMAIL.label)).toHaveValue('ada@example');
    await expect(page.getByLabel(EMAIL.label)).toHaveAccessibleDescription(/Enter an email address/);
    await page.getByLabel(EMAIL.label).fill('ada@example.com');
    await page.getByLabel('Notion').check();
    await page.getByLabel('I agree').check();
    await button(page, 'Submit').click();
    await expect(thanks(page)).toBeVisible();
    await page.reload();
    expect(await forms.responses(id)).toMatchObject([
      {
        answers: { email: 'ada@example.com', notes, tools: ['Notion', 'Slack'], terms: true, größe: 'XL' },
        utm: { utm_source: 'news' },
      },
    ]);
  });

  test('what a page in another encoding leaves unclear is asked again', async ({
    page,
    visit,
    forms,
    waybill,
  }) => {
    const fields = [
      { key: 'name', type: 'text', label: 'Name' },
      { key: 'budget', type: 'number', label: 'Budget' },
      { key: 'weight', type: 'number', label: 'Weight' },
      { key: 'terms', type: 'consent', label: 'I agree' },
    ];
    const id = await forms.publish({ name: 'Cold leads', language: 'nl', steps: [{ fields }] });
    const legacy = (more) => `<form action="${waybill.url}/f/${id}" method="post" accept-charset="iso-8859-1">
      <input name="name" value="José Łoś"><input name="budget" value="25.000"><input name="city" value="Bern">
      <input type="number" step="any" name="weight" value="1.234"><input type="hidden" name="_numeric" value="weight">
      <input type="checkbox" name="terms" value="I accept" checked><input type="hidden" name="terms" value="no">
      ${more}<button>Send</button></form>`;

    await visit(legacy(''));
    await button(page, 'Send').click();
    await expect(page.getByLabel('Name')).toHaveAccessibleDescription(/character encoding/);
    await expect(page.getByLabel('Budget')).toHaveAccessibleDescription(/25000 or 25\./);
    expect(await page.content()).not.toContain('Cold leads');
    await page.getByLabel('Name').fill('José Łoś');
    await page.getByLabel('Budget').fill('25.000');
    await button(page, 'Submit').click();
    await expect(thanks(page)).toBeVisible();

    await visit(
      legacy(
        '<input type="hidden" name="_charset_"><input name="_typed" value="budget"><input name="n" value="2">',
      ),
    );
    await button(page, 'Send').click();
    await expect(thanks(page)).toBeVisible();
    const answers = { name: 'José Łoś', budget: 25000, weight: 1.234, terms: true, city: 'Bern' };
    expect((await forms.responses(id)).map((response) => response.answers)).toEqual([
      { ...answers, n: '2' },
      answers,
    ]);
  });

  test('too much text gets a readable page, and Back still has the answers', async ({
    page,
    visit,
    forms,
    waybill,
  }) => {
    await visit(markup(`${waybill.url}/f/${await forms.publish(CONTACT)}`));
    await page.locator('[name=email]').fill('ada@example.com');
    await page.locator('[name=größe]').evaluate((input) => {
      input.type = 'hidden';
      input.value = 'x'.repeat(8_000_000);
    });
    await button(page, 'Send').click();
    await expect(page.getByText('larger than the limit of 1 MB')).toBeVisible();
    await page.goBack();
    await expect(page.locator('[name=email]')).toHaveValue('ada@example.com');
  });
});

test('the correction, ending and problem pages are accessible at 360 px', async ({
  page,
  visit,
  forms,
  waybill,
}) => {
  await page.setViewportSize({ width: 360, height: 640 });
  await visit(markup(`${waybill.url}/f/${await forms.publish(CONTACT)}`));
  await button(page, 'Send').click();
  await page.getByLabel(EMAIL.label).fill('ada@example.com');
  await expectAccessible(page);
  await page.getByLabel('Notion').check();
  await page.getByLabel('I agree').check();
  await button(page, 'Submit').click();
  await expect(thanks(page)).toBeVisible();
  await expectAccessible(page);
  await page.goto(`${waybill.url}/f/mistyped`);
  await expect(page.getByText('This form is not available.')).toBeVisible();
  await expectAccessible(page);
});
