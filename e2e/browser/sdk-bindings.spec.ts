import { SignJWT } from 'jose';
import { addFiles, CV, pdf, png, row } from './files.fixture';
import { FRAMEWORKS, startSite, visitor } from './sdk-site.fixture';
import {
  accessibilityFindings,
  test as base,
  button,
  EMAIL,
  emailBox,
  enterEmail,
  EVERY_TYPE,
  expect,
  NOTES,
  ONE_STEP,
  SUBMISSIONS,
  thanks,
  watchSubmissions,
} from './widget.fixture';

const NAME = { key: 'name', type: 'text', label: 'Name' };
const TYPING = [
  'type',
  'inputmode',
  'autocomplete',
  'autocapitalize',
  'autocorrect',
  'spellcheck',
  'dir',
  'max',
];

const typingAttributes = (scope) =>
  scope
    .locator('input:visible, select, textarea')
    .evaluateAll(
      (inputs, names) => inputs.map((input) => names.map((name) => input.getAttribute(name))),
      TYPING,
    );
const option = (page, name) => page.getByLabel(name, { exact: true });
const tokenFor = (sub, key) =>
  new SignJWT({ sub }).setProtectedHeader({ alg: 'HS256' }).setExpirationTime('5m').sign(Buffer.from(key));

let site;
base.beforeAll(async () => (site = await startSite()));
base.afterAll(() => site?.stop());

for (const framework of FRAMEWORKS) {
  const test = base.extend({
    app: async ({ page }, use) => {
      const app = visitor(site, framework, page);
      await use(app);
      expect(app.complaints).toEqual([]);
    },
    /** Two tokens for the same person. */
    tokens: async ({ admin }, use) => {
      const { id, secret } = await admin.post('/identity-keys', {});
      await use({ forged: await tokenFor('ada', 'another key'), signed: await tokenFor('ada', secret) });
      await admin.delete(`/identity-keys/${id}?force=true`);
    },
    /** Gives the options of `useForm`, with the form as a server would have loaded it. */
    publish: ({ forms, waybill }, use) =>
      use(async (definition) => {
        const form = await forms.publish(definition);
        const initial = await (await fetch(`${waybill.url}/public/v1/forms/${form}`)).json();
        return { server: waybill.url, form, initial };
      }),
  });

  test(`${framework}: a start is told once, and tracking follows the page's consent`, async ({
    page,
    app,
    publish,
    forms,
  }) => {
    const hubspotutk = '0123456789abcdef0123456789abcdef';
    const { initial, ...address } = await publish(ONE_STEP);
    const allow = (tracking) =>
      page.evaluate(
        (options) => window.change({ options: { ...options, onStart: () => window.starts.push(1) } }),
        { ...address, tracking },
      );
    const firstTouch = () => page.evaluate(() => localStorage.getItem('waybill:first-touch'));
    for (const readyMade of [false, true]) {
      await app.open({ readyMade, options: readyMade ? address : { ...address, initial } }, '?gclid=click');
      await page.evaluate(
        (value) => ((window.starts = []), (document.cookie = `hubspotutk=${value}`)),
        hubspotutk,
      );
      await expect(emailBox(page)).toBeVisible();
      await allow(['first-touch', 'hubspot', 'data-layer']);
      await expect.poll(firstTouch).toContain('click');
      await enterEmail(page);
      await expect(thanks(page)).toBeVisible();
      expect(await page.evaluate(() => [window.starts, window.dataLayer.map(({ event }) => event)])).toEqual([
        [1],
        ['waybill_view', 'waybill_start', 'waybill_step', 'waybill_complete'],
      ]);
      const [{ attribution }] = await forms.responses(address.form);
      expect(attribution).toEqual({ page: site.url, clickIds: { gclid: 'click' }, hubspotutk });
      await allow([]);
      await expect.poll(firstTouch).toBeNull();
    }
  });

  test(`${framework}: "Other" is typed, a rule holds, and a label quotes an answer`, async ({
    page,
    app,
    publish,
    forms,
  }) => {
    const choice = (key, type) => ({
      key,
      type,
      label: key,
      options: ['Pro'],
      other: true,
      otherLabel: `More ${key}`,
    });
    const fields = [
      choice('plan', 'single_choice'),
      choice('tools', 'multiple_choice'),
      choice('region', 'dropdown'),
    ];
    const options = await publish({
      steps: [{ fields: [...fields, { ...NAME, label: 'Who wants **{{plan}}**?', minLength: 2 }] }],
    });
    await app.open({ options });
    await option(page, 'More plan').check();
    await button(page, 'Submit').click();
    await expect(option(page, 'More plan: Your own answer')).toBeFocused();
    await page.keyboard.type('Product');
    await option(page, 'More tools').check();
    await option(page, 'More tools: Your own answer').fill('Pen, paper');
    await option(page, 'Pro').last().check();
    await option(page, 'region').selectOption('More region');
    await option(page, 'More region: Your own answer').fill('Moon');
    await option(page, 'Who wants Product?').fill('A');
    await button(page, 'Submit').click();
    await expect(option(page, 'Who wants Product?')).toHaveAccessibleDescription(
      'Use at least 2 characters.',
    );
    await option(page, 'Who wants Product?').fill('Ada');
    await button(page, 'Submit').click();
    await expect(thanks(page)).toBeVisible();
    expect(await forms.responses(options.form)).toMatchObject([
      { answers: { plan: 'Product', tools: ['Pro', 'Pen, paper'], region: 'Moon' } },
    ]);
  });

  test(`${framework}: every type of field is labelled, checked and sent, with the widget's inputs`, async ({
    page,
    app,
    publish,
    forms,
  }) => {
    const options = await publish({ ...EVERY_TYPE, language: 'nl' });
    await page.goto(`${options.server}/f/${options.form}`);
    await expect(emailBox(page)).toBeVisible();
    const inWidget = await typingAttributes(page);
    await app.open({ options });
    expect(await typingAttributes(page)).toEqual(inWidget);
    await expect(page.locator('form')).toHaveAttribute('lang', 'nl');
    await expect(page.getByText('Read <b>this</b>')).toBeVisible();

    await page.getByLabel('Start').pressSequentially('12');
    await button(page, 'Submit').click();
    await expect(emailBox(page)).toBeFocused();
    await expect(emailBox(page)).toHaveAttribute('aria-invalid', 'true');
    await expect(emailBox(page)).toHaveAttribute('aria-required', 'true');
    await expect(emailBox(page)).toHaveAccessibleDescription('Please answer this question.');
    await expect(page.getByLabel('Start')).toHaveAccessibleDescription(/Enter a real date/);
    expect(await page.getByLabel('Start').evaluate(({ validity }) => validity.badInput)).toBe(true);
    expect(await accessibilityFindings(page)).toEqual([]);

    await page.getByLabel('Start').fill('2031-02-03');
    await enterEmail(page, 'ada@straße.example');
    await expect(option(page, 'Notion')).toBeFocused();
    await option(page, 'Slack').check();
    await option(page, 'Notion').check();
    await page.getByLabel('Name').focus();
    const devtools = await page.context().newCDPSession(page);
    for (const text of ['や', 'やま'])
      await devtools.send('Input.imeSetComposition', { text, selectionStart: 1, selectionEnd: 1 });
    await devtools.send('Input.insertText', { text: '山田' });
    await page.getByLabel('Notes').fill('One\nTwo');
    await page.getByLabel('Phone').fill('+1 202 555 0100');
    await page.getByLabel('Website').fill('https://example.com/a');
    await page.getByLabel('Budget').pressSequentially('1,50');
    await option(page, 'Solo').check();
    await button(page, 'Clear: Plan').click();
    await expect(option(page, 'Solo')).not.toBeChecked();
    await option(page, 'Team').check();
    await page.getByLabel('Region').selectOption('West');
    await option(page, '0 of 10').check();
    await page.getByLabel('I agree').check();

    const held = [];
    await page.route(SUBMISSIONS, (route) => held.push(route));
    await page.getByLabel('I agree').press('Enter');
    await expect(button(page, 'Sending…')).toBeFocused();
    await expect(emailBox(page)).not.toBeEditable();
    await expect.poll(() => held).toHaveLength(1);
    await held[0].continue();
    await expect(thanks(page)).toBeFocused();
    expect((await forms.responses(options.form)).map(({ answers }) => answers)).toEqual([
      {
        email: 'ada@straße.example',
        name: '山田',
        notes: 'One\nTwo',
        phone: expect.stringContaining('202'),
        site: 'https://example.com/a',
        budget: 1.5,
        start: '2031-02-03',
        plan: 'Team',
        tools: ['Notion', 'Slack'],
        region: 'West',
        urgency: 0,
        terms: true,
        source: 'site',
      },
    ]);
  });

  test(`${framework}: what is entered before hydration is kept, and Enter requests nothing`, async ({
    page,
    app,
    publish,
    forms,
  }) => {
    const [{ fields }] = EVERY_TYPE.steps;
    const options = await publish({ steps: [{ fields: [...fields, CV] }] });
    await app.load({ options: { ...options, prefill: { notes: 'Hello', plan: 'Solo' } } }, '?name=Ada');
    await expect(page.getByLabel('Notes')).toHaveValue('Hello');
    const address = page.url();
    await page.getByLabel('Notes').fill('Typed early');
    for (const name of ['Team', 'Slack', '7 of 10', 'I agree']) await option(page, name).check();
    await page.getByLabel('Region').selectOption('North');
    await addFiles(page, pdf('cv.pdf'));
    await enterEmail(page, 'ada@exam');
    await app.hydrate();
    await expect(page.getByLabel('Name')).toHaveValue('Ada');
    await page.keyboard.type('ple.com\n');

    await expect(thanks(page)).toBeVisible();
    expect(page.url()).toBe(address);
    const [{ answers }] = await forms.responses(options.form);
    expect(answers).toMatchObject({
      email: 'ada@example.com',
      name: 'Ada',
      notes: 'Typed early',
      plan: 'Team',
      tools: ['Slack'],
      region: 'North',
      urgency: 7,
      terms: true,
      cv: [{ name: 'cv.pdf' }],
    });
  });

  test(`${framework}: steps take the focus, and a reload keeps the answers and uploads`, async ({
    page,
    app,
    publish,
    forms,
  }) => {
    const options = await publish({
      steps: [
        { title: 'You', fields: [EMAIL] },
        {
          title: 'Work',
          fields: [
            { ...NAME, required: true },
            { ...CV, accept: ['.pdf'] },
          ],
        },
      ],
    });
    await app.open({ options });
    await emailBox(page).fill('ada@example.com');
    await button(page, 'Next').dblclick();
    await expect(page.getByText('Step 2 of 2')).toBeVisible();
    await expect(page.locator('[aria-invalid=true]')).toHaveCount(0);

    // Leaving the field makes an error appear above the button that is being pressed.
    await page.getByLabel('Name').pressSequentially(' ');
    await button(page, 'Back').click({ delay: 50 });
    await expect(page.getByRole('heading', { name: 'You' })).toBeFocused();
    await emailBox(page).press('Enter');
    await expect(page.getByRole('heading', { name: 'Work' })).toBeFocused();
    await page.getByLabel('Name').fill('Ada');
    await addFiles(page, pdf('cv.pdf'), png('photo.png'));
    await expect(row(page, 'cv.pdf')).toContainText('is uploaded');
    await expect(row(page, 'photo.png')).toContainText('This type of file is not accepted.');
    await expect(button(page, 'Continue without this file: photo.png')).toBeVisible();
    await button(page, 'Remove: photo.png').click();
    await expect(page.getByLabel(CV.label)).toBeFocused();
    await expect(page.getByLabel(CV.label)).toHaveAccessibleDescription(/Up to 5 files.*PDF/);

    await page.reload();
    await app.hydrate();
    await expect(page.getByLabel('Name')).toHaveValue('Ada');
    await expect(row(page, 'cv.pdf')).toContainText('is uploaded');
    // As a password manager may, without an event.
    await page.getByLabel('Name').evaluate((input) => {
      Object.getOwnPropertyDescriptor(HTMLInputElement.prototype, 'value').set.call(input, 'Ada Lovelace');
    });
    await button(page, 'Submit').click();
    await button(page, 'Send another response').click();
    await expect(emailBox(page)).toHaveValue('');
    expect(await forms.responses(options.form)).toMatchObject([
      { answers: { email: 'ada@example.com', name: 'Ada Lovelace', cv: [{ name: 'cv.pdf' }] } },
    ]);
  });

  test(`${framework}: a page laid out by hand tells of a question that it lacks, and follows its options`, async ({
    page,
    app,
    publish,
    tokens,
  }) => {
    const seats = { key: 'seats', type: 'number', label: 'Seats', required: true };
    const { server, form } = await publish({
      steps: [{ fields: [EMAIL, seats, { ...NOTES, required: true }] }],
    });
    const other = await publish({ steps: [{ fields: [EMAIL, seats] }] });
    const sent = watchSubmissions(page);
    await app.open({
      options: { server, form },
      keys: ['email'],
      token: tokens.forged,
      tag: 'first',
    });
    await enterEmail(page);
    await expect(page.getByLabel('Seats')).toBeFocused();
    await button(page, 'More').dblclick();
    await button(page, 'Submit').click();
    await expect(page.getByRole('alert')).toHaveText(
      `Notes: Please answer this question. Open the form: ${server}/f/${form}`,
    );
    expect(app.complaints.splice(0)).toEqual([expect.stringContaining('"notes"')]);

    await app.change({ options: { server, form: other.form } });
    await expect(emailBox(page)).toHaveValue('');
    await emailBox(page).fill('ada@example.com');
    await button(page, 'More').click();
    await button(page, 'Submit').click();
    await expect(page.getByRole('alert')).toContainText('We could not confirm who you are.');

    await app.change({ token: tokens.signed, tag: 'last' });
    await expect(page.locator('[name=reply_note]')).toBeHidden();
    await page.locator('[name=reply_note]').evaluate((input) => (input.value = 'Buy now'));
    await button(page, 'Submit').click();
    await app.expectReported([['complete', { email: 'ada@example.com', seats: 1 }, 'last']]);
    expect(sent).toMatchObject([
      { identity: tokens.forged },
      { identity: tokens.signed, honeypot: 'Buy now' },
    ]);
  });

  test(`${framework}: the ready-made form is a link until its script has loaded`, async ({
    page,
    app,
    forms,
    tokens,
    waybill: { url: server },
  }) => {
    const ending = { title: 'Thank you', redirectUrl: `${site.url}elsewhere` };
    const form = await forms.publish({ steps: [{ fields: [EMAIL, NAME] }], ending });
    const popup = { server, form: await forms.publish(ONE_STEP) };
    const token = tokens.forged;
    const settings = {
      readyMade: true,
      options: { server, form, prefill: { name: 'Ada & Co' } },
      token,
      tag: 'first',
    };
    const link = page.getByRole('link', { name: 'Open the form' });

    await page.route('**/embed.js', (route) => route.abort(), { times: 1 });
    expect(await app.load(settings)).toContain(`href="${server}/f/${form}"`);
    await app.hydrate();
    await app.expectReported([['error', 'load', 'first']]);
    await expect(link).toBeVisible();

    const sent = watchSubmissions(page);
    await app.open({ ...settings, popup });
    const inline = page.locator('waybill-form.ours');
    await expect(inline.getByLabel('Name')).toHaveValue('Ada & Co');
    await expect(link).toHaveCount(0);
    await expect(page.locator('script[src$="embed.js"]')).toHaveCount(1);
    await enterEmail(inline);
    await expect.poll(() => sent).toMatchObject([{ identity: token }]);
    await app.expectReported([['error', 'complete', 'first']]);
    expect(await page.content()).not.toContain(token);

    await app.change({ token: tokens.signed, tag: 'last' });
    await button(inline, 'Submit').click();
    await app.expectReported([
      ['error', 'complete', 'first'],
      ['complete', { email: 'ada@example.com', name: 'Ada & Co' }, 'last'],
    ]);
    await button(page, 'Our launcher').click();
    await button(page, 'Close').click();
    await button(page, 'Open by script').click();
    await expect(emailBox(page.getByRole('dialog'))).toBeVisible();
    expect(page.url()).toBe(site.url);
  });
}
