import { randomUUID } from 'node:crypto';
import { MODES } from '@waybill/testing';
import { beforeAll, describe, expect, it } from 'vitest';
import { download, filesFolder, formWithFiles } from './files.fixture';
import { furnish, rowsAbout } from './furnished.fixture';
import { failAndAlert, restrict } from './restricted.fixture';
import { guarded, inWorkspace, isWrite, routeCaller, SCOPES, told } from './route-calls.fixture';
import { sharedApi } from './shared-api.fixture';
import { addMember, newApiToken, newUser, newWorkspace } from './team.fixture';

const MARK = 'confidential';
const PERSON = `${MARK}@example.com`;
const KINDS = ['form', 'destination', 'submission', 'delivery'];

const { receiver, slack, call } = await routeCaller();
const files = filesFolder();

const namesOne = (text) => KINDS.some((kind) => text.includes(`{${kind}}`));
const inPath = guarded.filter(({ path }) => namesOne(path));
const preview = guarded.find(({ path }) => path.endsWith('/destinations/preview'));
const inBody = [
  ...guarded.filter(({ body }) => namesOne(JSON.stringify(body ?? {}))),
  { ...preview, body: { ...preview.body, submissionId: '{submission}' } },
  { ...preview, body: { ...preview.body, destinationId: '{destination}' } },
];

/** Each route also without its body, which widens some to the whole workspace, and asking for what is hidden. */
function variantsOf(route) {
  const query = `?limit=1&search=${MARK}&slug=${MARK}`;
  if (!isWrite(route))
    return [route, { ...route, path: `${route.path}?limit=1` }, { ...route, path: route.path + query }];
  const { destinationIds, ...wide } = route.body;
  if (destinationIds) return [route, { ...route, body: wide }];
  return route.path.startsWith('/people/') ? [{ ...route, body: { email: PERSON } }] : [route];
}

describe.each(MODES)('a restricted form, to a manager and a token without access, %s', (mode) => {
  const product = sharedApi(mode, { ...slack.env, ...files.env });
  let owner, outsiders, open, hidden, invented, file, stored, before;

  beforeAll(async () => {
    const { instance, admin } = product;
    owner = await newWorkspace(admin);
    const manager = await addMember(owner, await newUser(instance), 'manager');
    outsiders = [manager, await newApiToken(manager, SCOPES)];
    open = await furnish(instance, owner, { mark: 'open', receiver, slack });

    // It shares a receiver with the open form, uses a connection of the workspace, and is the newer, so that it would lead each list.
    const {
      formId: form,
      upload,
      submit,
      filesOf,
    } = await formWithFiles(owner, {}, { name: MARK, slug: MARK });
    const settings = { name: MARK, paused: true };
    const { id: destination } = await owner.addWebhook(form, receiver.url, settings);
    const team = slack.addAccount();
    open.connection = (await owner.post('/connections', { provider: 'slack', token: team.issueToken() })).id;
    const chat = await owner.post(`/forms/${form}/destinations`, {
      kind: 'slack',
      connectionId: open.connection,
      config: { channelId: team.leads.id },
      ...settings,
    });
    const answers = { email: PERSON };
    const submission = await submit([], { answers: { ...answers, cv: [(await upload(`${MARK}.pdf`)).id] } });
    [file] = await filesOf(submission);
    await owner.submit(form, { answers, phase: 'partial' });
    const spam = await owner.submit(form, { answers, honeypot: 'filled' });
    const [{ id: delivery }] = (await owner.activity(form)).recent;
    await failAndAlert(instance, open.form, 'Out of order.');
    await failAndAlert(instance, form, `It said ${MARK}.`);
    // What they have read while it was open must not be served again.
    await manager.get('/activity/summary');
    await restrict(owner, form, { id: open.member });

    hidden = { ...open, form, destination, submission, delivery };
    invented = { ...open, ...Object.fromEntries(KINDS.map((kind) => [kind, randomUUID()])) };
    const ids = [...KINDS.map((kind) => hidden[kind]), chat.id, spam, file.id];
    // The search index is filled in the background.
    stored = async () => (await rowsAbout(instance, ids)).filter((row) => !row.startsWith('search_'));
    before = await stored();
  });

  function expectNothingRevealed(route, { body }) {
    for (const secret of [MARK, ...KINDS.map((kind) => hidden[kind])])
      expect.soft(JSON.stringify(body), `${route.method} ${route.path}`).not.toContain(secret);
  }

  it('answers for its ids as for ids that do not exist, in a path, a body or a query', async () => {
    for (const client of outsiders) {
      const alike = async (route, real, unreal) => {
        const [one, other] = await Promise.all([
          call(client, route, ...real),
          call(client, route, ...unreal),
        ]);
        expect.soft(told(one), `${route.method} ${route.path}`).toBe(told(other));
        return one;
      };
      for (const route of inPath) {
        const { status } = await alike(route, [hidden], [invented]);
        expect.soft(status, route.name).toBe(client.token && route.needs === 'user' ? 403 : 404);
      }
      for (const route of inBody) await alike(route, [open, hidden], [open, invented]);
      for (const path of ['/activity', '/activity/summary', '/forms/OPEN/deliveries', '/forms/OPEN/activity'])
        await alike(
          {
            method: 'GET',
            path: `${path.replace('OPEN', open.form)}?destination={destination}&destinationId={destination}`,
          },
          [hidden],
          [invented],
        );
    }
    expect(await stored()).toEqual(before);
  });

  it('is not given away by a mistake in the request, or by another spelling of its id', async () => {
    const [manager] = outsiders;
    const rename = (id, name) => manager.request('PATCH', `/forms/${id}`, { name });
    expect(told(await rename(hidden.form, 5))).toBe(told(await rename(invented.form, 5)));
    for (const id of [
      hidden.form.toUpperCase(),
      `%20${hidden.form}%0A`,
      hidden.form.replaceAll('-', '%2D'),
    ]) {
      expect((await owner.request('GET', `/forms/${id}`)).status).toBe(200);
      expect((await rename(id, 'Mine')).status).toBe(404);
    }
  });

  it('keeps its files', async () => {
    const unknown = { url: file.url.replace(/[\da-f]{32}/, '0'.repeat(32)) };
    for (const client of outsiders) {
      const { status, bytes } = await download(file, client);
      expect([status, bytes]).toEqual([404, (await download(unknown, client)).bytes]);
    }
    expect((await download(file, owner)).status).toBe(200);
  });

  it('is untouched by all that they may do in the workspace', async () => {
    const [manager] = outsiders;
    // The routes of a path with `{form}` have been tried above, and these would end the test.
    const spared = /^(DELETE \/(tokens|connections)|POST \/workspace\/leave)/;
    const acrossForms = inWorkspace.filter(
      (route) => isWrite(route) && !namesOne(route.path) && !spared.test(route.name),
    );
    // So that a retry sends nothing, which would change what the next test compares.
    await owner.patch(`/destinations/${open.destination}`, { enabled: false });
    for (const route of acrossForms.flatMap(variantsOf)) {
      const reply = await call(manager, route, open);
      // The reply to a search or an erasure may repeat what was asked.
      expectNothingRevealed(route, { body: JSON.stringify(reply.body).replaceAll(PERSON, '') });
    }
    const removal = await manager.request('DELETE', `/connections/${open.connection}`);
    expectNothingRevealed({ path: '/connections' }, removal);
    expect(await stored()).toEqual(before);
    await owner.patch(`/destinations/${open.destination}`, { enabled: true, paused: true });
    await failAndAlert(product.instance, open.form, 'Out of order.');
  });

  it('leaves every list and count as it is once the form has been deleted', async () => {
    const reads = guarded
      .filter(
        (route) =>
          (!isWrite(route) || route.needs === 'read' || route.path === '/activity/preview') &&
          !namesOne(route.path),
      )
      .filter(({ path }) => !/^\/(tokens|account)/.test(path))
      .flatMap(variantsOf);
    // A person's search says that some form was left out, whatever it holds, lest it pass for complete.
    const settled = (name, value) =>
      name === 'formsLeftOut' || /^\d{4}-\d\d-\d\dT/.test(typeof value === 'string' && value)
        ? undefined
        : value;
    const comparable = ({ status, body }) => [status, JSON.parse(JSON.stringify(body, settled))];
    const readAll = () =>
      Promise.all(
        outsiders.map(async (client) => {
          const replies = {};
          for (const route of reads)
            replies[`${route.path} ${JSON.stringify(route.body)}`] = comparable(
              await call(client, route, open),
            );
          return replies;
        }),
      );
    // Without this, a form that shows nowhere would pass.
    for (const path of ['/forms', '/webhooks', '/alerts', '/activity', '/connections'])
      expect(JSON.stringify(await owner.get(path)), path).toContain(hidden.form);

    const whileHidden = await readAll();
    await owner.delete(`/forms/${hidden.form}`);
    expect(whileHidden).toEqual(await readAll());
  });
});
