import { inSeconds, signed } from '../http/identity.fixture';
import { addFiles, CV, pdf, row } from './files.fixture';
import {
  accessibilityFindings,
  button,
  emailBox,
  enterEmail,
  expect,
  NOTES,
  ONE_STEP,
  SUBMISSIONS,
  test,
  thanks,
  TWO_STEPS,
  watchSubmissions,
} from './widget.fixture';

const ANN = 'ann@example.com';
const newKey = async (admin) => (await admin.post('/identity-keys')).secret;
const giveToken = (page, token) =>
  page.locator('waybill-form').evaluate((form, value) => form.setAttribute('identity', value), token);

test('an upload carries a fresh token, and one that was refused can be tried again', async ({
  page,
  admin,
  forms,
  visit,
}) => {
  const key = await newKey(admin);
  const id = await forms.publish({ steps: [{ fields: [CV] }] });
  await forms.change(id, { requireIdentity: true });
  let token = signed({ sub: 'ann', exp: inSeconds(-600) }, key);
  await page.exposeFunction('currentToken', () => token);
  await visit(`<waybill-form form="${id}"></waybill-form>`);
  await page.locator('waybill-form').evaluate((form) => void (form.identity = () => window.currentToken()));
  await expect(page.getByRole('alert').filter({ hasText: 'sign in' })).toBeHidden();
  await addFiles(page, pdf('cv.pdf'));
  await expect(row(page, 'cv.pdf')).toContainText('has expired');

  token = signed({ sub: 'ann' }, key);
  await button(page, 'Try again: cv.pdf').click();
  await button(page, 'Submit').click();
  await expect(thanks(page)).toBeVisible();
});

test('a refused token loses no answer, a new one sends them, and the next person sees none', async ({
  page,
  admin,
  forms,
  visit,
}) => {
  const key = await newKey(admin);
  const id = await forms.publish(ONE_STEP);
  await forms.change(id, { requireIdentity: true, onePerRespondent: true });
  await page.addInitScript(() =>
    addEventListener('waybill:error', ({ detail }) => (window.refused = detail.identity)),
  );
  await visit(`<waybill-form form="${id}"></waybill-form>`);
  const alert = page.getByRole('alert');
  await expect(alert).toHaveText('Please sign in to answer this form.');
  expect((await alert.boundingBox()).y).toBeLessThan((await emailBox(page).boundingBox()).y);
  expect(await accessibilityFindings(page)).toEqual([]);

  await emailBox(page).fill(ANN);
  await giveToken(page, signed({ sub: 'ann' }, 'not the key'));
  await expect(emailBox(page)).toBeFocused();
  await button(page, 'Submit').click();
  await expect(alert).toContainText('could not confirm who you are');
  expect(await page.evaluate(() => window.refused)).toBe('invalid');

  await page.reload();
  await giveToken(page, signed({ sub: 'ben' }, key));
  await expect(emailBox(page)).toHaveValue('');
  await giveToken(page, signed({ sub: 'ann', exp: inSeconds(-600) }, key));
  await expect(emailBox(page)).toHaveValue(ANN);
  await button(page, 'Submit').click();
  await expect(alert).toContainText('has expired');
  await giveToken(page, signed({ sub: 'ann' }, key));
  await button(page, 'Submit').click();
  await expect(thanks(page)).toBeFocused();

  await expect(button(page, 'Send another response')).toBeHidden();

  await page.reload();
  await giveToken(page, signed({ sub: 'ann' }, key));
  const sent = watchSubmissions(page);
  await enterEmail(page, 'again@example.com');
  await expect(alert).toHaveText('You have already answered this form.');
  expect(sent).toHaveLength(1);
  expect(await forms.responses(id)).toMatchObject([{ respondent: { id: 'ann' }, answers: { email: ANN } }]);
});

test('a late token lets typing go on, a refused partial is said first, and a leaver is still sent', async ({
  page,
  admin,
  forms,
  embed,
}) => {
  const key = await newKey(admin);
  const id = await embed(TWO_STEPS);
  const notes = page.getByLabel(NOTES.label);
  const expired = signed({ sub: 'ann', exp: inSeconds(-600) }, key);
  await giveToken(page, expired);
  await emailBox(page).fill('old');
  await page.reload();
  await emailBox(page).fill('ann@');
  await giveToken(page, expired);
  await page.keyboard.type('example.com\n');
  const alert = page.getByRole('alert');
  await expect(alert).toContainText('has expired');
  expect((await alert.boundingBox()).y).toBeLessThan((await notes.boundingBox()).y);

  await giveToken(page, signed({ sub: 'ann' }, key));
  await page.route(SUBMISSIONS, (route) => route.abort());
  await button(page, 'Submit').click();
  await expect(alert).toContainText('Not sent yet');
  await page.reload();
  await page.unroute(SUBMISSIONS);
  await page.locator('waybill-form').evaluate((form) => void (form.identity = () => null));
  await expect
    .poll(() => forms.responses(id))
    .toMatchObject([{ phase: 'complete', respondent: { id: 'ann' }, answers: { email: ANN } }]);
  await expect(emailBox(page)).toHaveValue('');
});

test('a function that is set before the script loads outranks the attribute', async ({
  page,
  admin,
  forms,
  embed,
}) => {
  await page.addInitScript(
    (token) =>
      new MutationObserver((_, observer) => {
        const form = document.querySelector('waybill-form');
        if (!form) return;
        window.wasEarly = !customElements.get('waybill-form');
        form.identity = async () => token;
        observer.disconnect();
      }).observe(document, { childList: true, subtree: true }),
    signed({ sub: 'ann' }, await newKey(admin)),
  );
  const id = await embed(ONE_STEP, { attributes: 'identity="stale"' });
  await enterEmail(page);
  await expect(thanks(page)).toBeVisible();
  expect(await page.evaluate(() => window.wasEarly)).toBe(true);
  expect(await forms.responses(id)).toMatchObject([{ respondent: { id: 'ann' } }]);
});

test("the hosted page hides its link's token, keeps it over a reload, and not for the next visit", async ({
  page,
  admin,
  forms,
  waybill,
}) => {
  const key = await newKey(admin);
  const id = await forms.publish(ONE_STEP);
  const address = `${waybill.url}/f/${id}`;
  await page.goto(`${address}#identity=${signed({ sub: 'ben' }, key)}`);
  await emailBox(page).fill('ben@example.com');
  await page.goto(`${address}#identity=${signed({ sub: 'ann' }, key)}`);
  await expect(emailBox(page)).toHaveValue('');
  await emailBox(page).fill(ANN);
  expect(page.url()).toBe(address);
  await page.reload();
  await button(page, 'Submit').click();
  await expect(thanks(page)).toBeVisible();

  await page.goto(`${waybill.url}/healthz`);
  await page.goto(address);
  await expect(emailBox(page)).toHaveValue('');
  await enterEmail(page);
  await expect(thanks(page)).toBeVisible();
  const responses = await forms.responses(id);
  expect(responses.map(({ respondent }) => respondent?.id)).toEqual([undefined, 'ann']);
});
