import { randomUUID } from 'node:crypto';
import { AdminClient, MODES } from '@waybill/testing';
import { Webhook } from 'standardwebhooks';
import { describe, expect, it } from 'vitest';
import { sharedProduct, startReceiver } from './product.fixture';
import { asCode, definitionOf, EMAIL, formFile, MESSAGE, tokenClient, webhookTo } from './pushes.fixture';

const CLEAN = { changes: [], extra: [], obstacles: [] };
const PHONE = { key: 'phone', type: 'text', label: 'Phone' };
const SECRET = `whsec_${btoa('the first signing secret')}`;
const NEW_SECRET = `whsec_${btoa('the next signing secret!')}`;

describe.each(MODES)('pushing a form, %s', (mode) => {
  const product = sharedProduct(mode, { WAYBILL_SHUTDOWN_SECONDS: '0' });
  const { push, diff, pull, refusal, destinationsOf } = asCode(() => product.admin);
  const stored = ({ formId }) =>
    Promise.all(
      ['', '/draft', '/destinations', '/push'].map((path) => product.admin.get(`/forms/${formId}${path}`)),
    );
  const saveDraft = async ({ formId }, definition) => {
    const { editCount } = await product.admin.get(`/forms/${formId}/draft`);
    await product.admin.request('PUT', `/forms/${formId}/draft`, { definition, editCount });
  };

  it('publishes it once, however many push at once or again, and in whatever order of members', async () => {
    const file = formFile({ destinations: [webhookTo('crm'), webhookTo('log')] });
    expect(await diff(file)).toMatchObject({ formId: null, changes: { length: 3 } });
    const results = await Promise.all([1, 2, 3].map(() => push(file)));
    expect(results.map(({ secrets }) => secrets.length).sort()).toEqual([0, 0, 2]);
    const before = await stored(results[0]);
    expect(before[0]).toMatchObject({ version: 1, destinationCount: 2, managedFromCode: true });

    expect(await push(file)).toMatchObject({ ...CLEAN, version: 1 });
    expect(await stored(results[0])).toEqual(before);
    const spelledOut = {
      ...file,
      fileLinks: 'members',
      definition: definitionOf(EMAIL, { required: false, ...MESSAGE }),
      destinations: [
        webhookTo('log', undefined, { enabled: true, config: { timeoutSeconds: 10 } }),
        webhookTo('crm'),
      ],
    };
    expect(await push(spelledOut)).toMatchObject(CLEAN);
    expect((await stored(results[0])).slice(0, 3)).toEqual(before.slice(0, 3));
    await product.admin.delete(`/forms/${results[0].formId}`);
    expect(await diff(file)).toMatchObject({ formId: null });
  });

  it('keeps a destination and what it owes through a rename, a new address and a new secret', async () => {
    const receiver = await startReceiver();
    const crm = webhookTo('CRM', '${HOOK}', {
      secret: '${SECRET}',
      concurrency: 2,
      config: { headers: { 'x-key': '${KEY}' } },
    });
    const variables = { HOOK: `${receiver.url}/first`, SECRET, KEY: 'hush-hush' };
    const file = formFile({ notificationEmail: 'ops@example.com', destinations: [crm] });
    const pushed = await push(file, { variables });
    const [{ id }] = await destinationsOf(pushed);
    await product.admin.patch(`/destinations/${id}`, { paused: true });
    await product.admin.patch(`/forms/${pushed.formId}`, { closed: false });
    const submissionId = await product.admin.submit(pushed.formId);

    const renamed = await push({ ...file, destinations: [{ ...crm, name: 'Sales' }] }, { variables });
    expect(renamed.changes).toEqual(['Destination “Sales”: name changes from "CRM" to "Sales"']);
    expect(await destinationsOf(pushed)).toMatchObject([{ id, name: 'Sales', paused: true }]);

    const plain = webhookTo('Sales', '${HOOK}', { secret: '${SECRET}', paused: false });
    const moved = await push(
      { ...file, notificationEmail: undefined, destinations: [plain] },
      { variables: { HOOK: `${receiver.url}/second`, SECRET: NEW_SECRET } },
    );
    expect(moved.changes).toContain('Destination “Sales”: the signing secret is rotated');
    expect(await destinationsOf(pushed)).toMatchObject([{ id, concurrency: 16 }]);
    expect(await product.admin.get(`/forms/${pushed.formId}`)).toMatchObject({
      notificationEmail: null,
      version: 1,
    });
    await expect.poll(() => receiver.requests).toHaveLength(1);
    const [{ key, headers, body }] = receiver.requests;
    expect([key, headers['x-key']]).toEqual([`submission:${submissionId}:complete:webhook:0`, undefined]);
    for (const secret of [SECRET, NEW_SECRET])
      expect(() => new Webhook(secret).verify(body, headers)).not.toThrow();
    const rows = await product.instance.sql('select * from form_pushes');
    expect(JSON.stringify([pushed, renamed, moved, rows])).not.toMatch(/whsec_|hush|first|second/);
  });

  it('removes a destination only when told to, and its undelivered deliveries only when forced', async () => {
    const receiver = await startReceiver();
    const file = formFile({ destinations: [webhookTo('CRM', receiver.url, { paused: true })] });
    const pushed = await push(file);
    await product.admin.submit(pushed.formId);
    const without = { ...file, destinations: [] };
    expect(await push(without)).toMatchObject({ changes: [], extra: [{ name: 'CRM', undelivered: 1 }] });

    const asRequest = {
      ...file,
      destinations: [{ name: 'CRM', kind: 'request', config: { url: receiver.url, body: {} } }],
    };
    expect((await refusal(asRequest, { force: true })).detail).toMatch(
      /another kind.*--prune.*1 undelivered/,
    );
    expect((await refusal(asRequest, { prune: true })).detail).toMatch(/1 undelivered delivery.*--force/);
    expect(await destinationsOf(pushed)).toMatchObject([{ kind: 'webhook', enabled: true }]);
    await push(asRequest, { prune: true, force: true });
    expect(await destinationsOf(pushed)).toMatchObject([{ kind: 'request', name: 'CRM' }]);
    expect(await push(without, { prune: true })).toMatchObject({ extra: [] });
    expect(await destinationsOf(pushed)).toEqual([]);
  });

  // What follows is the same on both databases.
  if (mode !== 'embedded') return;

  it('keeps each destination with its receiver when names are swapped or handed on', async () => {
    const file = formFile();
    const named = (...names) => ({
      ...file,
      destinations: names.flatMap((name, i) => (name ? webhookTo(name, `http://127.0.0.1/${i}`) : [])),
    });
    const pushed = await push(named('A', 'B'));
    const places = async () => (await destinationsOf(pushed)).map(({ id, config }) => [id, config.url]);
    const before = await places();
    for (const names of [
      ['B', 'A'],
      ['Old', 'A', 'B'],
    ]) {
      await push(named(...names));
      expect((await places()).slice(0, 2)).toEqual(before);
    }
    expect((await refusal(named('A', null, 'B'))).detail).toMatch(/another has that name.*--prune/);

    for (const [i, [id]] of before.entries())
      await product.admin.patch(`/destinations/${id}`, { config: { url: before[1 - i][1] } });
    expect((await refusal(named('Old', 'A', 'B'))).detail).toMatch(/“Old” was changed: config.url/);
  });

  it('names each mistake by its path, and changes nothing', async () => {
    const file = formFile({ destinations: [webhookTo('one')] });
    const pushed = await push(file);
    const before = await stored(pushed);
    const third = (destination) => ({
      destinations: [webhookTo('one', 'http://127.0.0.1/new'), webhookTo('two'), destination],
    });
    const notice = (config) =>
      third({ name: 'mail', kind: 'email', config: { to: 'a@example.com', ...config } });
    for (const [change, field, message] of [
      [{ destinatons: [] }, 'destinatons', /no such setting/],
      [{ slug: undefined }, 'slug', /Give the form a slug/],
      [
        { definition: definitionOf({ ...EMAIL, requierd: true }) },
        'definition.steps.0.fields.0.requierd',
        /spelling/,
      ],
      [third(webhookTo('x', undefined, { orderd: true })), 'destinations.2.orderd', /spelling/],
      [
        third(webhookTo('x', undefined, { config: { header: {} } })),
        'destinations.2.config.header',
        /spelling/,
      ],
      [notice({ subjekt: 'Hello' }), 'destinations.2.config.subjekt', /spelling/],
      [notice({ replyToField: 'gone' }), 'destinations.2.config.replyToField', /no email question/],
      [third(webhookTo(' TWO', 'http://127.0.0.1/')), 'destinations.2.name', /Another destination/],
      [third(webhookTo('x', '${UNSET}')), 'destinations.2.config.url', /UNSET is not set/],
      [third(webhookTo('x', '${constructor}')), 'destinations.2.config.url', /is not set/],
      [third(webhookTo('x', '${EMPTY}')), 'destinations.2.config.url', /EMPTY is empty/],
      [third(webhookTo('x', undefined, { secret: '${A-B}' })), 'destinations.2.secret', /names no variable/],
      [
        third({ name: 'x', kind: 'slack', connection: 'Acme', config: {} }),
        'destinations.2.connection',
        /has none/,
      ],
      [
        third({ name: 'x', kind: 'slack', connectionId: randomUUID(), config: {} }),
        'destinations.2.connectionId',
        /give its name/,
      ],
    ]) {
      const { errors } = await refusal({ ...file, name: 'Changed', ...change }, { variables: { EMPTY: '' } });
      expect(errors).toEqual([{ field, message: expect.stringMatching(message) }]);
    }
    expect(await stored(pushed)).toEqual(before);
  });

  it('refuses to drop a question that an unchanged destination needs', async () => {
    const config = { url: 'http://127.0.0.1/', body: { text: '{{ answers.message }}' } };
    const file = formFile({ destinations: [{ name: 'Chat', kind: 'request', config }] });
    await push(file);
    expect((await refusal({ ...file, definition: definitionOf(EMAIL) })).detail).toMatch(
      /destinations.0.config.*"message"/,
    );
  });

  it('fills variables into addresses but no other part of a definition, and pulls their names', async () => {
    const file = formFile({
      slug: '${SLUG}',
      name: 'Costs $${PRICE}',
      allowedOrigins: ['${SITE}'],
      definition: {
        ...definitionOf({ ...EMAIL, label: '${SITE}' }),
        ending: { redirectUrl: '${SITE}/thanks' },
      },
      destinations: [
        webhookTo('CRM', '${SITE}/hook', {
          secret: '${SECRET}',
          config: { headers: { authorization: 'Bearer ${KEY}' } },
        }),
      ],
    });
    const variables = { SLUG: formFile().slug, SITE: 'http://127.0.0.1:8000', SECRET, KEY: 'hush' };
    const { formId, slug } = await push(file, { variables });
    expect(await product.admin.get(`/forms/${formId}`)).toMatchObject({
      name: 'Costs ${PRICE}',
      allowedOrigins: [variables.SITE],
      definition: {
        steps: [{ fields: [{ label: '${SITE}' }] }],
        ending: { redirectUrl: `${variables.SITE}/thanks` },
      },
    });
    const pulled = await pull({ slug });
    expect(pulled).toMatchObject(file);
    expect(await diff(pulled, { variables })).toMatchObject(CLEAN);
    expect((await refusal(pulled, { variables: { ...variables, SECRET: undefined } })).detail).toMatch(
      /SECRET is not set/,
    );
  });

  const EDITS = {
    'an unpublished draft': [
      (pushed) => saveDraft(pushed, definitionOf(EMAIL, MESSAGE, PHONE)),
      /draft has unpublished edits by \w/,
    ],
    'a published version': [
      async (pushed) => {
        await saveDraft(pushed, definitionOf(MESSAGE, EMAIL));
        await product.admin.post(`/forms/${pushed.formId}/publish`);
      },
      /Version 2 was published by \w/,
    ],
    'a setting': [
      ({ formId }) => product.admin.patch(`/forms/${formId}`, { name: 'Other' }),
      /settings were changed: name/,
    ],
    'the slug': [
      ({ formId, slug }) => product.admin.patch(`/forms/${formId}`, { slug: `${slug}-b` }),
      /changed: slug/,
    ],
    'a destination': [
      (_, id) => product.admin.patch(`/destinations/${id}`, { config: { timeoutSeconds: 5 } }),
      /“crm” was changed: config.timeoutSeconds/,
    ],
    "a destination's name": [
      (_, id) => product.admin.patch(`/destinations/${id}`, { name: 'Sales' }),
      /“Sales” was changed: name/,
    ],
    'a removal': [(_, id) => product.admin.delete(`/destinations/${id}`), /“crm” was removed/],
    'an addition': [({ formId }) => product.admin.addWebhook(formId, 'http://127.0.0.1/new'), /was added/],
    'a pause': [(_, id) => product.admin.patch(`/destinations/${id}`, { paused: true }), /“crm” was paused/],
    'a closing': [({ formId }) => product.admin.patch(`/forms/${formId}`, { closed: true }), /was closed/],
  };

  it.for(Object.keys(EDITS))('overwrites %s only when forced, and follows it after a pull', async (name) => {
    const [edit, words] = EDITS[name];
    const file = formFile({ closed: false, destinations: [webhookTo('crm', undefined, { paused: false })] });
    const pushed = await push(file);
    const editByHand = async () => edit(pushed, (await destinationsOf(pushed))[0].id);
    const editsNow = async () => (await product.admin.get(`/forms/${pushed.formId}/push`)).edits;
    await editByHand();
    expect(await editsNow()).toEqual([expect.stringMatching(words)]);
    expect(await refusal(file, { prune: true })).toMatchObject({
      status: 409,
      detail: expect.stringMatching(words),
    });
    expect(await push(file, { prune: true, force: true })).toMatchObject({ formId: pushed.formId });
    expect([await diff(file), await editsNow()]).toMatchObject([CLEAN, []]);

    // A file that merely agrees with the edit, and has a change of its own.
    await editByHand();
    const { pulled, ...agreeing } = await pull(pushed);
    expect(pulled).toEqual(expect.any(String));
    await push({ ...agreeing, fileLinks: 'anyone', definition: { ...agreeing.definition, title: 'Hello' } });
    expect(await editsNow()).toEqual([]);
  });

  it('takes over a form from the admin by pull, edit and push, without being told its secrets', async () => {
    const { admin } = product;
    const receiver = await startReceiver();
    const { slug } = formFile();
    const formId = await admin.createForm({ slug });
    const { id, secret } = await admin.addWebhook(formId, `${receiver.url}/hook?token=hush1`, {
      config: { headers: { authorization: 'Bearer hush2' } },
    });
    expect((await refusal(formFile({ slug }))).detail).toMatch(/made outside code.*waybill pull/);

    const file = await pull({ slug });
    expect(JSON.stringify(file)).not.toMatch(/hush|whsec_|\*/);
    expect(await diff(file)).toMatchObject(CLEAN);
    const { client } = await tokenClient(admin, ['read']);
    const reader = asCode(() => client);
    const wrongPath = JSON.parse(JSON.stringify(file).replace('/hook', '/guess'));
    expect(await reader.diff(wrongPath)).toEqual(await reader.diff(file));
    const [{ config }] = file.destinations;
    const moved = {
      ...file,
      destinations: [{ ...file.destinations[0], config: { ...config, url: 'http://localhost/hook' } }],
    };
    expect((await refusal(moved)).detail).toMatch(/never sent to another host/);

    const copied = [...file.destinations, { ...file.destinations[0], name: 'Copy' }];
    expect((await refusal({ ...file, destinations: copied })).detail).toMatch(/^destinations.1.*not set/);

    file.definition.steps[0].fields[0].label = 'Your email';
    config.timeoutSeconds = 20;
    file.destinations[0].name = 'Backend';
    expect(await push(file)).toMatchObject({ formId, version: 2, secrets: [] });
    expect(await push(file)).toMatchObject(CLEAN);
    expect(await destinationsOf({ formId })).toMatchObject([{ id, config: { timeoutSeconds: 20 } }]);
    await admin.submit(formId);
    await expect.poll(() => receiver.requests).toHaveLength(1);
    const [{ headers, body }] = receiver.requests;
    expect(headers.authorization).toBe('Bearer hush2');
    expect(() => new Webhook(secret).verify(body, headers)).not.toThrow();

    // The pull vouches only for the form as it was then.
    await saveDraft({ formId }, definitionOf(PHONE));
    expect((await refusal(file)).status).toBe(409);
    await admin.delete(`/forms/${formId}/push`);
    expect(await admin.get(`/forms/${formId}`)).toMatchObject({ managedFromCode: false, version: 2 });
  });

  it('pulls an address from the admin as a variable when its path looks like a key', async () => {
    const { slug } = formFile();
    const formId = await product.admin.createForm({ slug });
    for (const path of ['api/v2/leads', 'hooks/catch/1234567/hush/', 'hush'.repeat(8)])
      await product.admin.addWebhook(formId, `http://127.0.0.1/${path}`);
    const file = await pull({ formId });
    const variable = expect.stringMatching(/^\$\{\w+_URL\}$/);
    expect(file.destinations.map(({ config }) => config.url)).toEqual([
      'http://127.0.0.1/api/v2/leads',
      variable,
      variable,
    ]);
    expect(await push(file)).toMatchObject(CLEAN);
  });

  it('does not put back a secret that was rotated by hand, even after a pull', async () => {
    const file = formFile({ destinations: [webhookTo('crm', undefined, { secret: '${SECRET}' })] });
    const [{ id }] = await destinationsOf(await push(file, { variables: { SECRET } }));
    const { secret } = await product.admin.post(`/destinations/${id}/rotate-secret`);
    const pulled = await pull(file);
    expect((await refusal(pulled, { variables: { SECRET } })).detail).toMatch(
      /was changed: secret.*Give its variable/,
    );
    expect(await push(pulled, { variables: { SECRET: secret } })).toMatchObject(CLEAN);
  });

  it('tells a read token the same for a right guess at a secret as for a wrong one', async () => {
    const withSecrets = (word, names = ['crm', 'api']) => [
      webhookTo(names[0], `http://127.0.0.1/${word}`, {
        secret: word,
        config: { headers: { 'x-key': word } },
      }),
      {
        name: names[1],
        kind: 'request',
        config: {
          url: `http://127.0.0.1/${word}`,
          basicAuth: { username: word, password: word },
          body: { apiKey: word, sign: `{{ key | hmac_sha256: '${word}' }}` },
        },
      },
    ];
    const file = formFile({ destinations: withSecrets('hush') });
    expect((await push(file)).notes).toEqual([
      expect.stringMatching(/written out at .*destinations.0.secret/),
    ]);
    const { client } = await tokenClient(product.admin, ['read']);
    const reader = asCode(() => client);
    for (const names of [undefined, ['other', 'names']]) {
      const guess = (word) => reader.diff({ ...file, destinations: withSecrets(word, names) });
      expect(await guess('wrong')).toEqual(await guess('hush'));
    }
    expect((await diff({ ...file, destinations: withSecrets('wrong') })).changes).toHaveLength(7);

    const pulled = await reader.pull(file);
    expect(JSON.stringify(pulled)).not.toMatch(/hush|\*/);
    expect([await reader.diff(pulled), await diff(pulled)]).toMatchObject([CLEAN, CLEAN]);
    expect((await reader.refusal(file)).status).toBe(403);
  });

  it('needs the deliveries scope to pause, and a slug that no other workspace has', async () => {
    const { client } = await tokenClient(product.admin, ['forms']);
    const file = formFile({ destinations: [webhookTo('crm')] });
    await asCode(() => client).push(file);
    expect(await asCode(() => client).diff(file)).toMatchObject(CLEAN);
    const { client: neither } = await tokenClient(product.admin, ['deliveries']);
    expect((await asCode(() => neither).refusal(file, { dryRun: true })).status).toBe(403);
    const pausing = { ...file, destinations: [webhookTo('crm', undefined, { paused: true })] };
    expect((await asCode(() => client).refusal(pausing)).detail).toMatch(/"deliveries" scope/);

    const { id } = await product.admin.post('/workspaces', { name: 'Another' });
    const other = new AdminClient(client.url, { ...product.admin.headers, 'x-waybill-workspace': id });
    expect((await asCode(() => other).refusal(file, { dryRun: true })).detail).toMatch(
      /taken in another workspace/,
    );
  });

  it('pulls a large form in a size that can be pushed', async () => {
    const options = Array.from({ length: 400 }, (_, i) => `${i}`.padEnd(480, 'x'));
    const fields = ['a', 'b', 'c'].map((key) => ({ key, type: 'dropdown', label: key, options }));
    const pushed = await push(formFile({ definition: definitionOf(...fields) }));
    expect(await diff(await pull(pushed))).toMatchObject(CLEAN);
  });

  it('is imported without its slug and destinations', async () => {
    const file = formFile({
      notificationEmail: '${OPS}',
      fileLinks: 'anyone',
      destinations: [webhookTo('crm')],
    });
    expect(await product.admin.post('/forms/import', file)).toMatchObject({
      slug: null,
      fileLinks: 'anyone',
      destinationCount: 0,
      notes: [{ about: [file.slug, 'crm'] }, { about: ['notificationEmail'] }],
    });
  });
});
