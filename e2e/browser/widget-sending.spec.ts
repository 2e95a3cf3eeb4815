import {
  ONE_STEP,
  SUBMISSIONS,
  TWO_STEPS,
  EMAIL,
  NOTES,
  button,
  emailBox,
  enterEmail,
  expect,
  test,
  thanks,
  watchSubmissions,
} from './widget.fixture';

const ADA = { email: 'ada@example.com' };

function refuseOnce(page, status, { json = {}, headers = {} } = {}) {
  const allowed = { 'access-control-allow-origin': '*', 'access-control-expose-headers': '*', ...headers };
  return page.route(SUBMISSIONS, (route) => route.fulfill({ status, json, headers: allowed }), { times: 1 });
}

/** Stops the page's timers, so that nothing is retried until the test says so. */
async function stopClock(page) {
  await page.clock.install({ time: 0 });
  await page.clock.pauseAt(600_000);
}

test('a slow reply, three clicks and Enter: one submission, and a button that works again after an error', async ({
  page,
  embed,
  forms,
}) => {
  await stopClock(page);
  const id = await embed(ONE_STEP);
  const sent = watchSubmissions(page);
  const held = [];
  await page.route(SUBMISSIONS, (route) => held.push(route));
  await emailBox(page).fill(ADA.email);
  await button(page, 'Submit').click();
  const busy = button(page, 'Sending…');
  await busy.click({ force: true });
  await busy.click({ force: true });
  await page.keyboard.press('Enter');
  await expect(busy).toHaveAttribute('aria-busy', 'true');
  await expect(emailBox(page)).toBeDisabled();

  await expect.poll(() => held.length).toBe(1);
  await held[0].abort();
  await expect(page.getByRole('alert')).toContainText('Not sent yet');
  await page.unroute(SUBMISSIONS);
  await button(page, 'Submit').click();
  await expect(thanks(page)).toBeVisible();
  expect(sent).toEqual([sent[0], sent[0]]);
  expect(await forms.responses(id)).toMatchObject([{ answers: ADA }]);
});

test('offline at the last step: no thanks until the connection is back and the server has stored', async ({
  page,
  context,
  embed,
  forms,
}) => {
  await stopClock(page);
  const id = await embed(TWO_STEPS);
  await enterEmail(page);
  await expect.poll(() => forms.responses(id)).toMatchObject([{ phase: 'partial', answers: ADA }]);
  await page.getByLabel('Notes').fill('From a tunnel');
  await context.setOffline(true);
  await button(page, 'Submit').click();
  await expect(page.getByRole('alert')).toContainText('Not sent yet');
  await expect(thanks(page)).toBeHidden();

  await context.setOffline(false);
  await expect(thanks(page)).toBeVisible();
  expect(await forms.responses(id)).toMatchObject([
    { phase: 'complete', answers: { ...ADA, notes: 'From a tunnel' } },
  ]);
});

test('a reply lost after the server stored it: repeated by itself, also after a reload, as one submission', async ({
  page,
  embed,
  forms,
}) => {
  await stopClock(page);
  const id = await embed(ONE_STEP);
  await page.route(SUBMISSIONS, (route) => route.fetch().then(() => route.abort()), { times: 2 });
  await enterEmail(page);
  await expect(page.getByRole('alert')).toContainText('Not sent yet');
  expect(await forms.responses(id)).toHaveLength(1);
  await page.reload();
  await expect(page.getByRole('alert')).toContainText('Not sent yet');
  await page.clock.runFor(2000);
  await expect(thanks(page)).toBeVisible();
  expect(await forms.responses(id)).toMatchObject([{ answers: ADA }]);
});

test('answers that were submitted on another page arrive without taking this one over', async ({
  page,
  embed,
  forms,
}) => {
  const id = await embed({ ...ONE_STEP, ending: { redirectUrl: 'http://127.0.0.1/thanks' } });
  await page.route(SUBMISSIONS, (route) => route.abort());
  await enterEmail(page);
  await expect(page.getByRole('alert')).toContainText('Not sent yet');
  const next = `${page.url()}?next`;
  await page.goto(next);
  await page.unroute(SUBMISSIONS);
  await expect(thanks(page)).toBeVisible();
  expect(await forms.responses(id)).toMatchObject([{ answers: ADA }]);
  await expect(thanks(page)).not.toBeFocused();
  expect(page.url()).toBe(next);
});

test('a 200 that is not ours earns no thanks, and a 429 is waited out', async ({ page, embed }) => {
  await stopClock(page);
  await embed(ONE_STEP);
  await refuseOnce(page, 200);
  await enterEmail(page);
  await expect(page.getByRole('alert')).toContainText('Not sent yet');

  await refuseOnce(page, 429, { headers: { 'retry-after': '40' } });
  await button(page, 'Submit').click();
  await expect(button(page, 'Submit')).toBeEnabled();
  await page.clock.runFor(39_000);
  expect(await button(page, 'Submit').isVisible()).toBe(true);
  await page.clock.runFor(11_000);
  await expect(thanks(page)).toBeVisible();
});

test('a 503 earns no thanks, and the same answers go again by themselves', async ({ page, embed }) => {
  await stopClock(page);
  await embed(ONE_STEP);
  await refuseOnce(page, 503, { headers: { 'retry-after': '2' } });
  const refused = page.waitForRequest(SUBMISSIONS);
  await enterEmail(page);
  await expect(page.getByRole('alert')).toContainText('Not sent yet');

  const repeated = page.waitForRequest(SUBMISSIONS);
  await page.clock.runFor(5000);
  await expect(thanks(page)).toBeVisible();
  expect((await repeated).postDataJSON()).toEqual((await refused).postDataJSON());
});

test('a session that can no longer change is sent again as a new one', async ({
  page,
  embed,
  forms,
  waybill,
}) => {
  await stopClock(page);
  const id = await embed({ steps: [{ fields: [EMAIL, NOTES] }] });
  await page.route(SUBMISSIONS, (route) => route.fetch().then(() => route.abort()), { times: 1 });
  await enterEmail(page);
  await expect(page.getByRole('alert')).toContainText('Not sent yet');
  await waybill.sql(`update submissions set completed_at = completed_at - 3600000 where form_id = '${id}'`);
  await page.getByLabel('Notes').fill('Later');
  await enterEmail(page);
  await expect(thanks(page)).toBeVisible();
  expect(await forms.responses(id)).toMatchObject([
    { answers: { ...ADA, notes: 'Later' } },
    { answers: ADA },
  ]);
});

test("the server's objection is shown at its field, on an earlier step", async ({ page, embed }) => {
  await embed({ steps: [{ fields: [EMAIL] }, { fields: [NOTES] }] });
  await refuseOnce(page, 400, { json: { errors: [{ field: 'answers.email', message: 'Not that one.' }] } });
  await enterEmail(page);
  await button(page, 'Submit').click();
  await expect(emailBox(page)).toBeFocused();
  await expect(emailBox(page)).toHaveAccessibleDescription('Not that one.');
});

test('republished meanwhile: answers count against the version on screen', async ({ page, embed, forms }) => {
  const id = await embed(ONE_STEP);
  await emailBox(page).fill(ADA.email);
  await forms.republish(id, { steps: [{ fields: [{ ...NOTES, required: true }] }] });
  await button(page, 'Submit').click();
  await expect(thanks(page)).toBeVisible();
  expect(await forms.responses(id)).toMatchObject([{ formVersion: 1, answers: ADA }]);
  await button(page, 'Send another response').click();
  await expect(page.getByLabel('Notes')).toBeVisible();
  await page.keyboard.press('Tab');
  await expect(page.getByLabel('Notes')).toBeFocused();
});

test('closed: says so, in its own words if it has any, and keeps answers on screen', async ({
  page,
  embed,
  forms,
  waybill,
}) => {
  const id = await embed(ONE_STEP);
  await emailBox(page).fill(ADA.email);
  await forms.change(id, { closed: true });
  await button(page, 'Submit').click();
  await expect(page.getByRole('alert')).toContainText('no longer taking responses');
  await expect(emailBox(page)).toHaveValue(ADA.email);
  await page.reload();
  await expect(page.getByRole('alert')).toContainText('no longer taking responses');

  const closed = 'Ausgebucht. <b>Bis bald!</b>';
  await forms.republish(id, { ...ONE_STEP, language: 'de', wording: { closed } });
  await page.reload();
  await expect(page.locator('[lang=de]').getByRole('alert')).toHaveText(closed);
  expect((await page.goto(`${waybill.url}/f/${id}`)).status()).toBe(410);
  await expect(page.getByText(closed)).toBeVisible();
  expect(await (await fetch(`${waybill.url}/public/v1/forms/${id}`)).json()).toEqual({
    type: 'about:blank',
    title: 'Gone',
    status: 410,
    detail: 'This form is closed.',
    form: { language: 'de', wording: expect.objectContaining({ closed }) },
  });
});

test('a reload keeps answers, step and session, and sends a partial that was still owed', async ({
  page,
  embed,
  forms,
}) => {
  await stopClock(page);
  const id = await embed(TWO_STEPS);
  await page.route(SUBMISSIONS, (route) => route.abort());
  await enterEmail(page);
  await page.getByLabel('Notes').fill('Half a thou');
  await page.unroute(SUBMISSIONS);
  await page.reload();
  await expect(page.getByLabel('Notes')).toHaveValue('Half a thou');
  await expect.poll(() => forms.responses(id)).toMatchObject([{ phase: 'partial' }]);
  await page.reload();
  await button(page, 'Submit').click();
  await expect(thanks(page)).toBeVisible();
  expect(await forms.responses(id)).toMatchObject([
    { phase: 'complete', answers: { ...ADA, notes: 'Half a thou' } },
  ]);
});

test('on a shared device, the next person starts afresh and overwrites nobody', async ({
  page,
  embed,
  forms,
}) => {
  const id = await embed(ONE_STEP);
  await enterEmail(page, 'first@example.com');
  await button(page, 'Send another response').click();
  await expect(emailBox(page)).toHaveValue('');
  await enterEmail(page, 'second@example.com');
  await expect(thanks(page)).toBeVisible();
  await page.reload();
  await expect(emailBox(page)).toHaveValue('');
  await enterEmail(page, 'third@example.com');
  await expect(thanks(page)).toBeVisible();
  const addresses = (await forms.responses(id)).map(({ answers }) => answers.email);
  expect(addresses.sort()).toEqual(['first@example.com', 'second@example.com', 'third@example.com']);
});

test("a copied tab and somebody else's link each make a response of their own", async ({
  page,
  embed,
  forms,
}) => {
  const id = await embed(TWO_STEPS);
  await enterEmail(page, 'ann@example.com');
  await expect.poll(() => forms.responses(id)).toHaveLength(1);
  const [copy] = await Promise.all([
    page.waitForEvent('popup'),
    page.evaluate(() => void open(location.href)),
  ]);
  await button(copy, 'Back').click();
  await enterEmail(copy, 'ben@example.com');
  await button(page, 'Submit').click();
  await expect(thanks(page)).toBeVisible();

  // Ben leaves before his complete submission has got through.
  await copy.route(SUBMISSIONS, (route) => route.abort());
  await button(copy, 'Submit').click();
  await expect(copy.getByRole('alert')).toContainText('Not sent yet');
  await copy.goto('about:blank');
  await copy.unroute(SUBMISSIONS);
  await copy.goto(`${page.url()}?email=dave@example.com`);
  await button(copy, 'Next').click();
  await button(copy, 'Submit').click();
  await expect(thanks(copy)).toBeVisible();
  await expect
    .poll(async () =>
      (await forms.responses(id)).map(({ phase, answers }) => `${phase} ${answers.email}`).sort(),
    )
    .toEqual(['ann', 'ben', 'dave'].map((name) => `complete ${name}@example.com`));
});

test('a page that the Back button restores catches up, and a removed form goes on sending', async ({
  page,
  embed,
  forms,
}) => {
  await stopClock(page);
  const id = await embed(ONE_STEP);
  await emailBox(page).fill('stale@example.com');
  // Playwright turns the back/forward cache off. This is what the page meets once another has finished its session.
  await page.evaluate(() => {
    sessionStorage.clear();
    dispatchEvent(new PageTransitionEvent('pageshow', { persisted: true }));
  });
  await expect(emailBox(page)).toHaveValue('');

  await refuseOnce(page, 503);
  await enterEmail(page);
  await expect(page.getByRole('alert')).toContainText('Not sent yet');
  await page.locator('waybill-form').evaluate((element) => element.remove());
  await page.clock.runFor(2000);
  await expect.poll(() => forms.responses(id)).toMatchObject([{ answers: ADA }]);
});

test('progress that release 0.1.0 saved is carried on, as the same response', async ({
  page,
  embed,
  forms,
}) => {
  const id = await embed(TWO_STEPS);
  const sessionId = crypto.randomUUID();
  const saved = { sessionId, version: 1, stepIndex: 1, values: ADA, utm: {}, partialOwed: true };
  await page.evaluate(
    ([key, text]) => sessionStorage.setItem(key, text),
    [`waybill:${id}:0`, JSON.stringify(saved)],
  );
  const sent = watchSubmissions(page);
  await page.reload();
  await expect.poll(() => forms.responses(id)).toHaveLength(1);
  await page.getByLabel(NOTES.label).fill('Hello');
  await button(page, 'Submit').click();
  await expect(thanks(page)).toBeVisible();
  expect(sent).toMatchObject([
    { sessionId, phase: 'partial', answers: ADA },
    { sessionId, phase: 'complete', answers: { ...ADA, notes: 'Hello' } },
  ]);
});
