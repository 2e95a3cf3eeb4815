import { describe, expect, it, vi } from 'vitest';
import { notion } from '../drivers/notion';
import { formWithDestination, productWithProviders } from './providers.fixture';

const WRITE = notion.writePath;
const formOf = (...fields) => ({
  steps: [{ fields: fields.map((field) => ({ label: field.key, ...field })) }],
});
const choice = (key, label) => ({ key, type: 'single_choice', options: [{ value: 'a', label }] });
const error = (status, code, message = '') => ({ status, body: { object: 'error', status, code, message } });

describe('Notion', () => {
  const product = productWithProviders('embedded');
  const simulator = () => product.simulators.of(notion);

  async function connected(capabilities) {
    const workspace = simulator().addAccount();
    const token = workspace.issueToken(capabilities);
    const { id: connectionId } = await product.admin.post('/connections', { provider: 'notion', token });
    const settings = (config) => ({
      kind: 'notion',
      connectionId,
      config: { ...notion.config(workspace), ...config },
    });
    return {
      workspace,
      leads: workspace.leads,
      choices: `/connections/${connectionId}/choices`,
      add: (config, form) => formWithDestination(product.admin, settings(config), form),
      tryAdd: async (config, form) =>
        product.admin.request(
          'POST',
          `/forms/${await product.admin.createForm(form)}/destinations`,
          settings(config),
        ),
    };
  }

  async function delivering(config) {
    const account = await connected();
    const form = await account.add(config);
    const path = `/destinations/${form.destination.id}`;
    return { ...account, ...form, path };
  }

  describe.concurrent('pages', () => {
    it('takes 4,500 characters with an emoji across 2,000, a choice with a comma, a day and the details', async ({
      expect,
    }) => {
      const { leads, add } = await connected();
      const types = { Colour: 'select', Day: 'date', 'UTM source': 'select', 'Response link': 'url' };
      for (const [name, type] of Object.entries(types)) leads.addProperty(name, type);
      const form = formOf(
        { key: 'name', type: 'text' },
        { key: 'message', type: 'textarea' },
        choice('colour', 'Red, dark'),
        { key: 'day', type: 'date' },
        { key: 'budget', type: 'number' },
      );
      const { formId, latest, card } = await add({}, form);
      const message = `${'a'.repeat(1999)}🎉${'b'.repeat(2499)}`;
      const answers = { name: 'Ada', message, colour: 'a', day: '2031-01-01', budget: 5 };
      const id = await product.admin.submit(formId, { answers, utm: { utm_source: 'news' } });

      await expect.poll(latest).toMatchObject({ status: 'delivered', attempts: 1, warning: null });
      expect(leads.rows()).toEqual([
        {
          id: expect.any(String),
          properties: {
            Name: 'Ada',
            Message: message,
            Colour: 'Red，dark',
            Day: '2031-01-01',
            Submitted: expect.stringMatching(/^\d{4}-.*Z$/),
            'UTM source': 'news',
            'Response link': `${product.instance.url}/forms/${formId}/submissions/${id}`,
            'Waybill key': `submission:${id}:complete:notion:0`,
          },
          paragraphs: ['name\nAda', 'budget\n5', 'Open response'],
        },
      ]);
      expect([leads.property('Colour').options, (await card()).detail]).toEqual([['Red，dark'], 'Leads']);
    });

    it('follows renamed and retyped properties, and says on the row what no longer fits', async ({
      expect,
    }) => {
      const { leads, submit, card, latest } = await delivering();
      await submit();
      await expect.poll(card).toMatchObject({ deliveredCount: 1 });
      Object.assign(leads.property('Email'), { name: 'Contact', type: 'rich_text' });
      leads.property('Waybill key').name = 'Ref';
      leads.property('Message').type = 'number';
      await submit({ email: 'bo@example.com', message: 'Call me' });

      await expect.poll(card).toMatchObject({ deliveredCount: 2 });
      expect(await latest()).toMatchObject({
        attempts: 1,
        warning: expect.stringMatching(/^Only in the page's body.*Number/),
      });
      expect(leads.rows()[1]).toMatchObject({
        properties: { Contact: 'bo@example.com', Ref: expect.stringContaining('submission:') },
        paragraphs: [expect.stringContaining('Call me'), 'Open response'],
      });
    });

    it('names a deleted property, and delivers once the mapping is repaired', async ({ expect }) => {
      const { leads, path, submit, card } = await delivering();
      leads.removeProperty('Email');
      await submit();
      await expect.poll(card).toMatchObject({ lastError: expect.stringMatching(/“Email”.* was deleted/) });

      leads.addProperty('Contact', 'email');
      await product.admin.patch(path, { config: { fields: { email: 'Contact' } } });
      await expect.poll(card).toMatchObject({ status: 'healthy' });
      expect(leads.rows()).toMatchObject([{ properties: { Contact: 'ada@example.com' } }]);
    });

    it.for([
      ['not shared', ({ leads }, broken) => (leads.shared = !broken)],
      ['in the trash', ({ leads }, broken) => (leads.inTrash = broken)],
      ['blocks of its plan', (workspace, broken) => (workspace.blocksLeft = broken ? 0 : 10)],
      ['not allowed', ({ grants }, broken) => (grants[0].scopes = broken ? ['read'] : ['read', 'insert'])],
      [
        'not a Text property',
        ({ leads }, broken) => (leads.property('Waybill key').type = broken ? 'url' : 'rich_text'),
      ],
    ])('keeps trying while the error is "%s"', async ([words, set], { expect }) => {
      const { workspace, submit, card } = await delivering();
      set(workspace, true);
      await submit();
      await expect.poll(card).toMatchObject({
        lastError: expect.stringContaining(words),
        waitingCount: 1,
        reconnectNeeded: false,
      });
      set(workspace, false);
      await expect.poll(card).toMatchObject({ status: 'healthy' });
      expect(workspace.rows()).toHaveLength(1);
    });

    it('fails at once only the page that Notion refuses, naming the property', async ({ expect }) => {
      const { workspace, submit, card } = await delivering();
      workspace.fail(WRITE, {
        reply: error(400, 'validation_error', 'body.properties.Email.email is invalid'),
      });
      await submit();
      await expect
        .poll(card)
        .toMatchObject({ failedCount: 1, lastError: expect.stringContaining('properties.Email') });
      await submit();
      await expect.poll(card).toMatchObject({ failedCount: 1, deliveredCount: 1 });
    });

    it('takes a 529 as a rate limit', async ({ expect }) => {
      const { workspace, submit, card } = await delivering();
      workspace.fail(WRITE, {
        reply: { ...error(529, 'service_overload'), headers: { 'retry-after': '600' } },
      });
      await submit();
      await expect.poll(card).toMatchObject({ heldUntil: expect.any(String) });
    });

    it("keeps the options that other responses made out of a delivery's transcript", async ({ expect }) => {
      const { leads, submit, latest } = await delivering();
      leads.addProperty('Company', 'select', ['Globex']);
      await submit();
      await expect.poll(latest).toMatchObject({ status: 'delivered' });
      expect(JSON.stringify(await latest())).not.toContain('Globex');
    });
  });

  describe.concurrent('duplicates', () => {
    it.for([
      ['a lost reply', 'drop', 2500],
      ['a 504', error(504, 'gateway_timeout'), 3000],
    ])('makes one page after %s, though the page appears late', async ([, reply, lagMs], { expect }) => {
      const { workspace, submit, latest } = await delivering();
      workspace.queryLagMs = lagMs;
      workspace.fail(WRITE, { commit: true, reply });
      await submit();
      await expect.poll(latest).toMatchObject({ status: 'delivered', attempts: 2, warning: null });
      expect(workspace.requestsTo(WRITE)).toHaveLength(1);
    });

    it('counts a 503 that names the saved page as delivered', async ({ expect }) => {
      const { workspace, submit, latest } = await delivering();
      workspace.fail(WRITE, { commit: true, reply: simulator().savedButUnavailable() });
      await submit();
      await expect.poll(latest).toMatchObject({ status: 'delivered', attempts: 1 });
      expect(workspace.rows()).toHaveLength(1);
    });

    /** Holds a write that Notion has saved while `meanwhile` runs, then loses its reply. */
    async function loseReply({ workspace, formId }, meanwhile, submission = {}) {
      let release;
      workspace.fail(WRITE, {
        commit: true,
        reply: error(500, 'internal_server_error'),
        until: new Promise((resolve) => (release = resolve)),
      });
      await product.admin.submit(formId, { answers: { email: 'ada@example.com' }, ...submission });
      await vi.waitUntil(() => workspace.rows().length > 0, 45_000);
      await meanwhile();
      release();
    }

    it('finds the page of a skipped delivery when past responses are sent', async ({ expect }) => {
      const form = await delivering();
      await loseReply(form, () => product.admin.patch(form.path, { enabled: false }));
      await expect.poll(form.latest).toMatchObject({ status: 'skipped' });
      await product.admin.patch(form.path, { enabled: true });
      await product.admin.post(`${form.path}/backfill`, {});

      await expect.poll(form.card).toMatchObject({ deliveredCount: 1 });
      expect(form.workspace.rows()).toHaveLength(1);
    });

    it('says when the page that it found has earlier answers', async ({ expect }) => {
      const form = await delivering();
      const sessionId = crypto.randomUUID();
      const change = () =>
        product.admin.submit(form.formId, { sessionId, answers: { email: 'bo@example.com' } });
      await loseReply(form, change, { sessionId });
      await expect
        .poll(form.latest)
        .toMatchObject({ status: 'delivered', warning: expect.stringContaining('Re-send') });
      expect(form.workspace.rows()).toHaveLength(1);
    });

    it('adds a deleted key property again, and warns where it could not look', async ({ expect }) => {
      const form = await delivering();
      await loseReply(form, () => form.leads.removeProperty('Waybill key'));
      await expect
        .poll(form.latest)
        .toMatchObject({ status: 'delivered', warning: expect.stringContaining('twice') });
      expect(form.leads.rows()[1].properties).toHaveProperty('Waybill key');
    });
  });

  describe.concurrent('settings', () => {
    it('offers the last of 150 databases, and finds one and its properties by its link', async () => {
      const { workspace, leads, choices, add } = await connected();
      for (let i = 2; i <= 150; i++) workspace.addDatabase(`Table ${i}`);
      const { nextCursor } = await product.admin.get(`${choices}/databases`);
      const last = await product.admin.get(`${choices}/databases?cursor=${nextCursor}`);
      expect([last.items.at(-1).label, last.nextCursor]).toEqual(['Table 150', null]);

      const linked = (list) =>
        product.admin.get(`${choices}/${list}?parent=${encodeURIComponent(leads.link)}`);
      expect((await linked('databases')).items).toEqual([{ id: leads.id, label: 'Leads' }]);
      expect((await linked('properties')).items[1]).toMatchObject({ label: 'Email', type: 'email' });
      expect((await add({ dataSourceId: leads.link })).destination.config.dataSourceId).toBe(leads.id);
    });

    it('refuses what cannot work, saying why, and leaves the database as it was', async () => {
      const { workspace, leads, tryAdd } = await connected();
      const other = (changes) => Object.assign(workspace.addDatabase('Other'), changes);
      leads.addProperty('Stage', 'status', ['New']);
      const form = formOf(
        { key: 'email', type: 'email' },
        { key: 'note', type: 'text' },
        choice('stage', 'Won'),
      );

      for (const [config, field, words] of [
        [{ dataSourceId: 'Leads' }, 'dataSourceId', 'rather than its name'],
        [{ dataSourceId: other({ shared: false }).link }, 'dataSourceId', 'Connections'],
        [{ dataSourceId: other({ inTrash: true }).id }, 'dataSourceId', 'trash'],
        [
          { dataSourceId: other({ databaseId: other().databaseId }).link },
          'dataSourceId',
          'several data sources',
        ],
        [{ titleField: 'nmae' }, 'titleField', 'no question'],
        [{ fields: { constructor: 'Email' } }, 'fields.constructor', 'no “constructor”'],
        [{ fields: { email: 'Mail' } }, 'fields.email', 'no such property'],
        [{ fields: { email: 'Submitted' } }, 'fields.email', 'type Email or Text'],
        [{ fields: { stage: 'Stage' } }, 'fields.stage', 'no status “Won”'],
        [{ fields: { note: 'Message' }, details: { form: 'Message' } }, 'details.form', 'Something else'],
      ]) {
        const { body } = await tryAdd(config, form);
        expect(body.errors).toEqual([{ field: `config.${field}`, message: expect.stringContaining(words) }]);
      }
      expect(workspace.requests.filter(({ method }) => method === 'PATCH')).toEqual([]);
    });

    it('works without the update capability once the key property is added by hand', async () => {
      const { leads, tryAdd } = await connected(['read', 'insert']);
      expect(await tryAdd()).toMatchObject({
        status: 409,
        body: { detail: expect.stringContaining('Add a Text property') },
      });
      leads.addProperty('Waybill key', 'rich_text');
      expect((await tryAdd()).status).toBe(201);
    });

    it('saves other settings while Notion is down or a mapping is broken, and maps a new database afresh', async () => {
      const { workspace, leads, destination, path } = await delivering();
      const { config } = destination;
      workspace.fail('data_sources', { reply: { status: 502 } });
      expect(await product.admin.patch(path, { config, retry: 'persistent' })).toMatchObject({
        config,
        retry: 'persistent',
      });
      leads.removeProperty('Message');
      const saved = await product.admin.patch(path, { config: { pageContent: false } });
      expect(saved.config).toEqual({ ...config, pageContent: false });

      const next = workspace.addDatabase('Next', { Contact: 'email' });
      const moved = await product.admin.patch(path, { config: { dataSourceId: next.id } });
      expect([moved.detail, moved.config.fields]).toEqual(['Next', { email: next.property('Contact').id }]);
    });
  });

  it('makes one page when Waybill is killed between the write and its reply', async () => {
    await product.instance.separate('worker');
    const { workspace, submit, latest } = await delivering();
    workspace.fail(WRITE, { until: new Promise(() => undefined) });
    await submit();
    await expect.poll(() => workspace.rows()).toHaveLength(1);
    await product.instance.restart('SIGKILL');

    await expect.poll(latest).toMatchObject({ status: 'delivered', attempts: 2 });
    expect(workspace.requestsTo(WRITE)).toHaveLength(1);
  });
});
