import {
  CalcomSimulator,
  CalendlySimulator,
  HubSpotMeetingsSimulator,
  HubSpotSimulator,
} from '@waybill/simulators';
import { startWithOwner } from '@waybill/testing';
import { expectAccessible } from './accessibility.fixture';
import { box, expect, press, preview, showPanel, test as base } from './builder.fixture';
import { button, EMAIL, enterEmail, ONE_STEP } from './widget.fixture';

const calendly = new CalendlySimulator();
const calcom = new CalcomSimulator();
const meetings = new HubSpotMeetingsSimulator();
const hubspot = new HubSpotSimulator();

const simulators = [calendly, calcom, meetings, hubspot];

const test = base.extend({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern
  waybill: async ({}, use) => {
    const instance = await startWithOwner('embedded', { ...calendly.env, ...hubspot.env });
    await use(instance);
    await instance.dispose();
  },
});
test.beforeAll(() => Promise.all(simulators.map((each) => each.start())));
test.afterAll(() => Promise.all(simulators.map((each) => each.stop())));

const scheduler = (page) => page.frameLocator('waybill-form iframe');
const bookingOf = async (admin, formId) => {
  const [{ id }] = (await admin.get(`/forms/${formId}/submissions`)).items;
  return (await admin.get(`/submissions/${id}`)).booking;
};

test('a lead books a meeting, moves it, and both the drawer and HubSpot follow', async ({
  ownerPage: page,
  admin,
  build,
}) => {
  await page.goto(`${admin.url}/connections`);
  await press(page, 'Add Calendly');
  await box(page, 'Personal access token').fill(calendly.issueToken());
  await press(page, 'Subscribe');
  await expect(page.getByRole('row', { name: /Grace Hopper/ })).toContainText('Nothing received yet');
  await press(page, 'Add Cal.com');
  const shown = (name) => page.getByRole('group', { name }).innerText();
  calcom.subscriptions = [{ url: await shown('Subscriber URL'), secret: await shown('Secret') }];
  expect(await calcom.ping()).toEqual([204]);
  await expectAccessible(page);

  const portal = hubspot.addAccount();
  const { id: connectionId } = await admin.post('/connections', {
    provider: 'hubspot',
    token: portal.issueToken(),
  });
  const config = { booking: { startsAt: 'meeting_start' } };
  const { id, saved } = await build(ONE_STEP, (formId) =>
    admin.post(`/forms/${formId}/destinations`, { kind: 'hubspot', connectionId, config }),
  );
  await showPanel(page, 'Outcomes');
  await box(page, 'Scheduler').selectOption('Cal.com');
  await box(page, 'Booking link').fill(
    `<div class="calendly-inline-widget" data-url="${calendly.link}"></div>`,
  );
  await box(page, 'Scheduler').focus();
  await box(page, 'Scheduler').selectOption('Calendly');
  await expect
    .poll(async () => (await saved()).ending)
    .toEqual({ scheduler: { provider: 'calendly', url: calendly.link } });
  await enterEmail(preview(page));
  await expect(preview(page)).toContainText(calendly.link);
  await expect(page.locator('iframe')).toHaveCount(0);
  await expectAccessible(page);
  await admin.post(`/forms/${id}/publish`, {});

  await page.goto(`${admin.url}/f/${id}`);
  await enterEmail(page);
  await expect(scheduler(page).getByLabel('Email')).toHaveValue('ada@example.com');
  await expectAccessible(page);
  await press(scheduler(page), '09:00');
  await expect(page.getByRole('status')).toHaveText('Your meeting is booked.');

  await calendly.deliver(calendly.reschedule(calendly.meetings.at(-1), '2031-01-15T14:30:00Z'));
  await expect
    .poll(() => portal.contact('ada@example.com')?.properties.meeting_start)
    .toBe('2031-01-15T14:30:00Z');
  await page.goto(`${admin.url}/forms/${id}/submissions`);
  await page.getByText('ada@example.com', { exact: true }).click();
  await expect(page.getByRole('region', { name: 'Booking' })).toContainText(
    /Booked\s*Rescheduled\s*Wed, Jan 15, 2031, 2:30\sPM UTC.*Verified by Calendly/s,
  );
  await expectAccessible(page);
});

test("only the scheduler's own frame is believed, and the redirect waits until the booking is stored", async ({
  page,
  admin,
  receiver,
}) => {
  const reports = [];
  await page.route('**/bookings', (route) =>
    reports.push(route.request().postDataJSON()) > 1 ? route.continue() : route.abort(),
  );
  const ending = {
    scheduler: { provider: 'hubspot', url: meetings.link },
    redirectUrl: `${receiver.url}/after`,
  };
  const id = await admin.createForm({ ...ONE_STEP, ending });
  await page.goto(`${admin.url}/f/${id}`);
  await enterEmail(page);
  await expect(button(scheduler(page), '11:30')).toBeVisible();

  await page.evaluate((origin) => {
    const frame = document.querySelector('waybill-form').shadowRoot.querySelector('iframe').contentWindow;
    const data = { meetingBookSucceeded: true };
    dispatchEvent(new MessageEvent('message', { data, origin, source: window }));
    const otherOrigin = new MessageEvent('message', { data, origin: location.origin });
    dispatchEvent(Object.defineProperty(otherOrigin, 'source', { value: frame }));
  }, meetings.url);
  await expect(page.getByRole('status')).toHaveText('Choose a time to meet.');

  await press(scheduler(page), '11:30');
  await page.waitForURL(ending.redirectUrl);
  expect(reports).toEqual([reports[0], reports[0]]);
  expect(await bookingOf(admin, id)).toMatchObject({
    provider: 'hubspot',
    verified: false,
    startsAt: '2031-01-14T11:30:00.000Z',
  });
});

for (const [provider, simulator, startsAt] of [
  ['calcom', calcom, '2031-01-14T15:00:00.000Z'],
  ['calendly', calendly, null],
]) {
  test(`${provider} books without a webhook, in a popup that was closed meanwhile`, async ({
    page,
    admin,
  }) => {
    simulator.subscriptions = [];
    const id = await admin.createForm({
      ...ONE_STEP,
      ending: { scheduler: { provider, url: simulator.link } },
    });
    await page.goto(`${admin.url}/f/${id}`);
    await page.locator('waybill-form').evaluate((form) => {
      form.setAttribute('mode', 'popup');
      form.addEventListener('waybill:booking', ({ detail }) => (window.booked = detail));
    });
    await press(page, 'Open the form');
    await enterEmail(page);
    await expect(button(scheduler(page), '15:00')).toBeVisible();
    await press(page, 'Close');
    await press(page, 'Open the form');
    await press(scheduler(page), '15:00');

    await expect
      .poll(() => page.evaluate(() => window.booked))
      .toMatchObject({ provider, status: 'booked', startsAt });
    expect(await bookingOf(admin, id)).toMatchObject({
      id: simulator.meetings.at(-1).id,
      verified: false,
      startsAt,
    });
    await press(page, 'Close');
    await press(page, 'Open the form');
    await expect(page.getByLabel(EMAIL.label)).toBeEmpty();
  });
}
