// A small instance with some of everything, and the proof that a copy of it is whole. A release's stored `facts`
// are checked by every later release, so the checks may only ask for what those facts hold.
import { createHmac } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { signIdentity } from '../../dist/sdk/server.js';
import { PROVIDER_DRIVERS } from '../drivers';
import { providerTarget } from '../drivers/provider-target';
import { guestOf, invite, newApiToken, newMember } from '../http/team.fixture';

async function until(condition) {
  const deadline = Date.now() + 60_000;
  while (!(await condition())) {
    if (Date.now() > deadline) throw new Error(`It never came to pass: ${condition}`);
    await sleep(50);
  }
}

/** Replies that neither time nor a restore changes. */
async function readReplies(admin, paths) {
  return Object.fromEntries(await Promise.all(paths.map(async (path) => [path, await admin.get(path)])));
}

/** Gives the id of a response that has booked a meeting. */
async function bookedResponse(admin) {
  const provider = 'calcom';
  const formId = await admin.createForm({
    name: 'Book a call',
    ending: { scheduler: { provider, url: 'https://cal.com/example/intro' } },
  });
  const { body } = await admin.trySubmit(formId);
  const report = {
    token: body.bookingToken,
    provider,
    id: 'meeting-1',
    startsAt: '2031-01-14T09:00:00.000Z',
  };
  const reply = await fetch(`${admin.url}/public/v1/forms/${formId}/bookings`, {
    method: 'POST',
    headers: { 'content-type': 'application/json' },
    body: JSON.stringify(report),
  });
  if (!reply.ok) throw new Error(`The booking was refused: ${await reply.text()}`);
  return body.submissionId;
}

/** A form that was pushed from a file, with one signed response. */
async function pushedForm(admin) {
  const file = {
    format: 'waybill-form',
    formatVersion: 1,
    slug: 'feedback',
    name: 'Feedback',
    requireIdentity: true,
    onePerRespondent: true,
    definition: { steps: [{ fields: [{ key: 'email', type: 'email', label: 'Email' }] }] },
  };
  await admin.post('/forms/push', { file });
  const { secret: key } = await admin.post('/identity-keys', {});
  const person = { id: 'user-1', name: 'Zoë', traits: { seats: 3 } };
  const submissionId = await admin.submit(file.slug, { identity: await signIdentity(person, { key }) });
  return { file, key, person, submissionId };
}

async function expectPushedForm({ file, key, person, submissionId }, admin, expect) {
  expect((await admin.get(`/submissions/${submissionId}`)).respondent).toEqual(person);
  const again = await admin.trySubmit(file.slug, { identity: await signIdentity(person, { key }) });
  expect(again.body.identity).toBe('already_responded');
  // Without the record of the last push, this would be refused as overwriting an edit.
  await admin.post('/forms/push', { file: { ...file, name: 'Renamed' } });
}

/** Leaves a webhook with one delivered and one failed delivery, and a paused one with both pending. */
export async function fillSample({ instance, receiver, simulators }) {
  const admin = await instance.signIn();
  const formId = await admin.createForm({ name: 'Démo request' });
  const live = await admin.addWebhook(formId, `${receiver.url}/live`);
  const paused = await admin.addWebhook(formId, `${receiver.url}/paused`, { paused: true });
  const has = async (status) => (await admin.activity(formId)).recent.some((row) => row.status === status);

  const answers = { email: 'zoe@example.com', message: 'Zoë says "hi" 🎉\nTwo lines, and a \\' };
  await admin.submit(formId, { answers, utm: { utm_source: 'newsletter' } });
  await until(() => has('delivered'));
  receiver.answer(410, 'Gone');
  await admin.patch(`/destinations/${live.id}`, { paused: true });
  await admin.submit(formId, { answers: { email: 'grace@example.com' } });
  // Its next attempt is its last, which spares the wait for four retries.
  await instance.sql(
    `update deliveries set attempts_used = 4 where destination_id = '${live.id}' and due_at is not null`,
  );
  await admin.patch(`/destinations/${live.id}`, { paused: false });
  await until(() => has('failed'));

  const otherId = await admin.createForm({ name: 'Every provider' });
  let slack;
  for (const driver of PROVIDER_DRIVERS) {
    const { settings, secrets } = await providerTarget(driver, { admin, simulators });
    await admin.post(`/forms/${otherId}/destinations`, { kind: driver.kind, ...settings, paused: true });
    if (driver.provider === 'slack') slack = { connectionId: settings.connectionId, token: secrets()[0] };
  }
  await admin.submit(otherId, { phase: 'partial' });
  await admin.submit(otherId, { answers });
  await newMember(admin, 'viewer');
  await invite(admin, 'viewer');
  await admin.post('/scheduler-webhooks', { provider: 'calcom' });
  await until(async () => (await admin.get('/alerts')).items.length > 0);

  const replies = await readReplies(admin, [
    '/members',
    '/connections',
    `/submissions/${await bookedResponse(admin)}`,
    ...[formId, otherId].flatMap((id) =>
      ['', '/destinations', '/submissions', '/submissions.csv'].map((part) => `/forms/${id}${part}`),
    ),
  ]);
  const [delivered, failed] = receiver.requests.map(({ body }) => body);
  const apiToken = (await newApiToken(admin, ['read'])).token;
  const webhook = ({ id, secret }) => ({ id, secret });
  return {
    formId,
    live: webhook(live),
    paused: webhook(paused),
    delivered,
    failed,
    slack,
    apiToken,
    pushed: await pushedForm(admin),
    replies,
  };
}

/** Reads everything back, then sends what was failed or pending, signed with the stored secrets. */
export async function expectSample(facts, { admin, receiver, simulators }, expect) {
  expect(await readReplies(admin, Object.keys(facts.replies))).toMatchObject(facts.replies);
  if (facts.pushed) await expectPushedForm(facts.pushed, admin, expect);
  const script = guestOf(admin, { authorization: `Bearer ${facts.apiToken}` });
  expect((await script.activity(facts.formId)).destinations).toMatchObject([
    { id: facts.live.id, failedCount: 1 },
    { id: facts.paused.id, waitingCount: 2 },
  ]);

  for (const name of ['live', 'paused'])
    await admin.patch(`/destinations/${facts[name].id}`, { config: { url: `${receiver.url}/${name}` } });
  await admin.post(`/destinations/${facts.live.id}/retry`);
  await admin.patch(`/destinations/${facts.paused.id}`, { paused: false });
  await expect.poll(() => receiver.requests.length).toBe(3);

  const bodiesAt = (path) =>
    receiver.requests.filter((sent) => sent.path === path).map(({ body }) => JSON.parse(body));
  expect(bodiesAt('/live')).toMatchObject([JSON.parse(facts.failed)]);
  expect(bodiesAt('/paused').map(({ data }) => data)).toEqual(
    expect.arrayContaining([facts.delivered, facts.failed].map((body) => JSON.parse(body).data)),
  );
  for (const { path, body, headers } of receiver.requests) {
    const { secret } = facts[path.slice(1)];
    expect(headers['x-fillo-signature']).toBe(createHmac('sha256', secret).update(body).digest('hex'));
  }

  const slack = PROVIDER_DRIVERS.find(({ provider }) => provider === 'slack');
  const simulator = simulators.of(slack);
  const team = simulator.accounts[0] ?? simulator.addAccount();
  team.tokens.set(facts.slack.token, team.tokens.get(slack.pasted(team)));
  const channels = await admin.get(`/connections/${facts.slack.connectionId}/choices/channels`);
  expect(JSON.stringify(channels)).toContain(team.leads.id);
}
