import { CalcomSimulator, CalendlySimulator, HubSpotSimulator, SlackSimulator } from '@waybill/simulators';
import { afterAll, beforeAll, beforeEach, expect } from 'vitest';
import { tokenFor } from './identity.fixture';
import { post } from './intake.fixture';
import { sharedProduct } from './product.fixture';
import { newWorkspace } from './team.fixture';

export const EMAIL = 'ada@example.com';
export const [NINE, TEN, ELEVEN] = ['09', '10', '11'].map((hour) => `2031-01-14T${hour}:00:00.000Z`);

const FIELDS = [
  { key: 'email', type: 'email', label: 'Email' },
  { key: 'name', type: 'text', label: 'Name' },
];
const PROPERTIES = { startsAt: 'meeting_start', bookedAt: 'meeting_booked_on', status: 'meeting_status' };

/** One product for a whole `describe`, with HubSpot, Slack and the two schedulers that sign webhooks. */
export function productWithSchedulers(mode) {
  const simulators = {
    hubspot: new HubSpotSimulator(),
    slack: new SlackSimulator(),
    calendly: new CalendlySimulator(),
    calcom: new CalcomSimulator(),
  };
  const env = {};
  beforeAll(async () => {
    await Promise.all(Object.values(simulators).map((simulator) => simulator.start()));
    Object.assign(env, simulators.hubspot.env, simulators.slack.env, simulators.calendly.env);
  });
  afterAll(() => Promise.all(Object.values(simulators).map((simulator) => simulator.stop())));
  beforeEach(() => void (simulators.calendly.subscriptions = simulators.calcom.subscriptions = []));
  return Object.assign(sharedProduct(mode, env), simulators);
}

/** Sets a scheduler's webhook up as a manager would. */
export async function subscribe(product, admin, provider) {
  product[provider].subscriptions = [];
  const token = provider === 'calendly' ? product.calendly.issueToken() : undefined;
  const webhook = await admin.post('/scheduler-webhooks', { provider, token });
  if (provider === 'calcom') product.calcom.subscriptions.push({ url: webhook.url, secret: webhook.secret });
  return webhook;
}

/** In a new workspace: a form that ends in that scheduler and syncs to a new HubSpot account, with one response. */
export async function respondent(product, provider, { destination: settings, request, signedAs } = {}) {
  const admin = await newWorkspace(product.admin);
  const scheduler = product[provider];
  const webhook = await subscribe(product, admin, provider);
  const formId = await admin.createForm({
    steps: [{ fields: FIELDS }],
    ending: { scheduler: { provider, url: scheduler.link } },
  });
  const portal = product.hubspot.addAccount();
  const connection = await admin.post('/connections', { provider: 'hubspot', token: portal.issueToken() });
  const addHubSpot = (more) =>
    admin.post(`/forms/${formId}/destinations`, {
      kind: 'hubspot',
      connectionId: connection.id,
      config: { note: false, booking: PROPERTIES },
      ...more,
    });
  const destination = await addHubSpot(settings);
  const { body } = await admin.trySubmit(formId, {
    answers: { email: EMAIL, name: 'Ada Lovelace' },
    identity: signedAs && tokenFor(signedAs, (await admin.post('/identity-keys')).secret),
    ...request,
  });
  const detail = () => admin.get(`/submissions/${body.submissionId}`);
  const rows = async () => (await detail()).deliveries.filter(({ event }) => event === 'booking');

  return {
    ...body,
    admin,
    scheduler,
    webhook,
    formId,
    portal,
    destination,
    addHubSpot,
    /** Another response of the same person. Gives its id and its scheduler's link. */
    async again(email = EMAIL) {
      const { submissionId, ending } = (await admin.trySubmit(formId, { answers: { email } })).body;
      return { submissionId, link: ending.scheduler.url };
    },
    settled: () =>
      expect
        .poll(async () => (await admin.activity(formId)).destinations[0])
        .toMatchObject({ status: 'healthy' }),
    detail,
    rows,
    link: body.ending.scheduler.url,
    booking: async () => (await detail()).booking,
    change: (changes) => admin.patch(`/destinations/${destination.id}`, changes),
    report: (claim, form = formId) =>
      post(
        `${admin.url}/public/v1/forms/${form}/bookings`,
        JSON.stringify({ token: body.bookingToken, provider, ...claim }),
      ),
    expectStatuses: (...statuses) =>
      expect.poll(async () => (await rows()).map(({ status }) => status)).toEqual(statuses),
    inHubSpot() {
      const { meeting_start: start, meeting_status: status } = portal.contact(EMAIL)?.properties ?? {};
      return [status, start && new Date(start).toISOString()];
    },
  };
}
