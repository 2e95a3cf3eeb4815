// What audit-matrix.spec.ts needs for a workspace's routes to succeed and to change something.
import { randomUUID } from 'node:crypto';
import { PNG } from './files.fixture';
import { addMember, newUser, newWorkspace } from './team.fixture';

export const PLANTED = { answer: 'planted-answer@respondent.test', secret: 'planted-secret' };

const STEPS = [{ fields: [{ key: 'email', type: 'email', label: 'Email' }] }];
const PERSON = { body: { email: PLANTED.answer } };
const SEARCH = { query: `?search=${PLANTED.answer}` };
const CONDITION = { type: 'answer', key: 'email', operator: 'is', value: PLANTED.answer };
const secretConfig = () => ({
  url: `{receiver}?key=${PLANTED.secret}-${randomUUID()}`,
  headers: { Authorization: PLANTED.secret },
});

const sending = (body) => ({
  async send({ url, headers }, path) {
    const response = await fetch(`${url}/api/v1${path}`, { method: 'POST', headers, body });
    return { status: response.status, body: await response.text() };
  },
});
const CSV = sending(`Work email\n${PLANTED.answer}\n`);

const run = (statement) => (world) => world.instance.sql(statement(world.ids)).then(() => undefined);

/** A new response, whose delivery to the paused destination has failed. */
async function withFailure({ instance, owner, ids: { form, destination } }) {
  const submission = await owner.submit(form, { answers: { email: PLANTED.answer } });
  const [{ id }] = await instance.sql(`update deliveries set state = 'failed', due_at = null
    where submission_id = '${submission}' and destination_id = '${destination}' returning id`);
  return { ids: { submission, delivery: id } };
}

/** A destination of a new form, so that the furnished one stays paused. */
async function otherDestination({ owner, ids }, settings) {
  return {
    ids: { destination: (await owner.addWebhook(await owner.createForm(), ids.receiver, settings)).id },
  };
}

async function newConnection({ owner, slack }) {
  const account = slack.addAccount();
  const { id } = await owner.post('/connections', { provider: 'slack', token: account.issueToken() });
  return { account, ids: { connection: id, slackToken: account.issueToken() } };
}

function pushedFile({ ids }) {
  const destinations = [
    { name: 'CRM', kind: 'webhook', config: { ...secretConfig(), url: ids.receiver }, condition: CONDITION },
  ];
  const file = {
    format: 'waybill-form',
    formatVersion: 1,
    slug: `f-${randomUUID().slice(0, 8)}`,
    name: 'Pushed',
  };
  return { file: { ...file, definition: { steps: STEPS }, destinations } };
}

const withPushedForm = async (world) => ({
  ids: { form: (await world.owner.post('/forms/push', pushedFile(world))).formId },
});

async function withNewResponse({ owner, ids }) {
  return { ids: { submission: await owner.submit(ids.form, { answers: { email: PLANTED.answer } }) } };
}

export const WORKSPACE_CALLS = {
  'DELETE /workspace': async ({ admin }) => ({ client: await newWorkspace(admin) }),
  'POST /workspace/leave': async ({ owner, instance }) => ({
    client: await addMember(owner, await newUser(instance), 'viewer'),
  }),
  'POST /identity-keys': () => ({ body: { secret: PLANTED.secret.repeat(3) } }),

  'POST /forms/{form}/images': () => sending(PNG),
  'POST /forms/push': (world) => ({ body: pushedFile(world) }),
  'DELETE /forms/{form}/push': withPushedForm,
  'POST /forms/{form}/publish': async ({ owner }) => ({
    ids: { form: await owner.createForm({ published: false }) },
  }),
  'PUT /forms/{form}/access': () => ({ body: { restricted: true, memberIds: ['{member}'] } }),

  'GET /forms/{form}/submissions.csv': () => SEARCH,
  'GET /forms/{form}/submissions.xlsx': () => SEARCH,
  'GET /forms/{form}/submissions.zip': () => SEARCH,
  'POST /forms/{form}/submissions/import': () => CSV,
  'POST /forms/{form}/submissions/import/preview': () => CSV,
  'POST /forms/{form}/submissions/import/refused': () => CSV,
  'POST /forms/{form}/submissions/not-spam': run(
    (ids) => `update submissions set spam = true where id = '${ids.submission}'`,
  ),
  'POST /forms/{form}/submissions/delete': withNewResponse,
  'DELETE /submissions/{submission}': withNewResponse,
  'POST /people/search': () => PERSON,
  'POST /people/export': () => PERSON,
  'POST /people/erase': () => PERSON,
  'POST /forms/{form}/retention/dismiss': run(
    ({ submission, destination, form }) => `insert into purged_failures
      (submission_id, destination_id, event, form_id, failed_at) values ('${submission}', '${destination}', 'complete', '${form}', 0)
      on conflict do nothing`,
  ),

  'POST /forms/{form}/destinations': () => ({
    body: { kind: 'webhook', paused: true, config: secretConfig(), condition: CONDITION },
  }),
  'POST /destinations/copy': async ({ owner }) => ({ ids: { form: await owner.createForm() } }),
  'PATCH /destinations/{destination}': () => ({ body: { config: secretConfig(), condition: CONDITION } }),
  'POST /destinations/{destination}/rotate-secret': () => ({ body: { secret: PLANTED.secret.repeat(3) } }),

  'POST /connections/{connection}/reconnect': newConnection,
  async 'POST /connections/{connection}/retry'(world) {
    const { owner } = world;
    const { account, ids } = await newConnection(world);
    const form = await owner.createForm();
    const settings = { kind: 'slack', connectionId: ids.connection, config: { channelId: account.leads.id } };
    const { id } = await owner.post(`/forms/${form}/destinations`, { ...settings, paused: true });
    await withFailure({ ...world, ids: { form, destination: id } });
    return { ids };
  },
  async 'POST /oauth/finish'({ owner, slack }) {
    const { url } = await owner.post('/oauth/start', { provider: 'slack' });
    return { body: await slack.approve(url, slack.addAccount()) };
  },

  'POST /destinations/{destination}/retry': withFailure,
  'POST /destinations/{destination}/dismiss': withFailure,
  'POST /deliveries/{delivery}/retry': withFailure,
  'POST /deliveries/{delivery}/dismiss': withFailure,
  'POST /forms/{form}/submissions/retry-failed': withFailure,
  'POST /activity/retry': withFailure,
  'POST /activity/pause': (world) => otherDestination(world, { paused: false }),
  'POST /activity/resume': (world) => otherDestination(world, { paused: true }),
  'POST /activity/persistent': (world) => otherDestination(world, { retry: 'standard' }),
};
