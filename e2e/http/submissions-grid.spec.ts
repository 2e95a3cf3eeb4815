import { randomUUID } from 'node:crypto';
import { MODES, SEEDED_FORM, seedResponses } from '@waybill/testing';
import { beforeAll, describe, expect, it } from 'vitest';
import { workspaceWithOutsider } from './across-forms.fixture';
import { formWithWebhook, sharedProduct, startReceiver } from './product.fixture';
import { oneStep, submissionsOf, useUpAttempts } from './submissions.fixture';

const plan = (label) => ({
  key: 'plan',
  type: 'single_choice',
  label: 'Plan',
  options: [
    { value: 'a', label, points: 7 },
    { value: 'b', label: 'Starter' },
  ],
});
const emails = (items) => items.map(({ answers }) => answers.email);

describe.each(MODES)('the submissions grid, %s', (mode) => {
  const product = sharedProduct(mode);
  beforeAll(() => product.instance.sql(`update workspaces set time_zone = 'America/New_York'`));

  async function newForm(definition = {}) {
    const formId = await product.admin.createForm(definition);
    const submit = (answers, request = {}) => product.admin.submit(formId, { answers, ...request });
    return { formId, submit, ...submissionsOf(product.admin, formId) };
  }

  it('pages through equal timestamps newest first, each response once', async () => {
    const { formId, pages } = await newForm(SEEDED_FORM);
    await seedResponses(product.instance, { formId, count: 21, everyMs: 0 });

    const all = await pages({ limit: 7 });
    expect(all.map(({ items }) => items.length)).toEqual([7, 7, 7]);
    expect(emails(all.flatMap(({ items }) => items))).toEqual(
      Array.from({ length: 21 }, (_, i) => `lead${21 - i}@example.com`),
    );
  });

  it('finds a response by what people type', async () => {
    const { submit, ids, formId } = await newForm({
      ...oneStep(
        { key: 'note', type: 'textarea', label: 'Note' },
        { key: 'tel', type: 'phone', label: 'Phone' },
        plan('Enterprise'),
      ),
      outcomes: [{ id: 'hot', name: 'Qualified', when: { type: 'score', operator: 'at_least', value: 5 } }],
    });
    const visitor = randomUUID();
    const accents = await submit({ note: 'Zoë MÜLLER aus der Hauptstraße, Москва' });
    const symbols = await submit({ note: 'Saves 100% of "a_b" in C:\\temp', visitor });
    const chosen = await submit({ plan: 'a', tel: '+1 (555) 010-0199' }, { utm: { utm_source: 'Podcast' } });
    const long = await submit({ note: `${'filler '.repeat(5000)}haystack` });
    await submit({ note: 'Saves 1000 of axb', plan: 'b' });

    const expected = {
      '  muller  ZOE ': [accents],
      hauptstrasse: [accents],
      москва: [accents],
      'muller saves': [],
      '100%': [symbols],
      '"a_b"': [symbols],
      'c:\\temp': [symbols],
      enterprise: [chosen],
      '555-010 0199': [chosen],
      podcast: [chosen],
      qualified: [chosen],
      HAYSTACK: [long],
      note: [],
      "'; drop table submissions; --\0": [],
      [visitor]: [symbols],
      [chosen.toUpperCase()]: [chosen],
      [`submission:${long}:complete:webhook:0`]: [long],
      [`https://forms.example.com/forms/${formId}/submissions/${long}`]: [long],
    };
    for (const [search, found] of Object.entries(expected))
      expect(await ids({ search }), search).toEqual(found);
  });

  it('searches across the forms that the caller may open, and shows where the words are', async () => {
    const { owner, outsider, restrict } = await workspaceWithOutsider(product);
    const fields = [
      { key: 'name', type: 'text', label: 'Name' },
      { key: 'note', type: 'textarea', label: 'Your **note**' },
      { key: 'tel', type: 'phone', label: 'Phone' },
    ];
    const [open, hidden] = [
      await owner.createForm({ name: 'Leads', ...oneStep(...fields) }),
      await owner.createForm({ name: 'Applications', ...oneStep(...fields) }),
    ];
    const note = `${'Straße '.repeat(300)}to Ouagadougou,\nthen ${'onwards '.repeat(300)}`;
    const lead = await owner.submit(open, { answers: { name: 'Ada', note, tel: '+44 (0)20 7946 0958' } });
    const spam = await owner.submit(open, { answers: { note: 'Ouagadougou' }, honeypot: 'x' });
    const application = await owner.submit(hidden, { answers: { note: 'ouagadougou' } });
    await (await newForm(oneStep(...fields))).submit({ note: 'Ouagadougou, in another workspace' });
    await restrict(hidden);
    const find = (client, query) => client.get(`/submissions?${new URLSearchParams(query)}`);
    const ids = async (client, query) => (await find(client, query)).items.map(({ id }) => id);

    const search = 'OUAGA';
    expect(await ids(owner, { search })).toEqual([application, spam, lead]);
    expect(await ids(owner, { search: application })).toEqual([application]);
    expect(await ids(outsider, { search: application })).toEqual([]);
    expect(await ids(outsider, {})).toEqual([spam, lead]);

    const first = await find(outsider, { search, limit: 1 });
    expect(first.items).toMatchObject([{ id: spam, spam: true, form: { id: open, name: 'Leads' } }]);
    const text = expect.stringMatching(/^…(Straße ){1,7}to Ouagadougou, then onwards .{50,110}…$/);
    expect(await find(outsider, { search, cursor: first.nextCursor })).toMatchObject({
      items: [{ id: lead, spam: false, title: 'Ada', excerpt: { label: 'Your note', text } }],
      nextCursor: null,
    });
    expect((await find(owner, { search: '020 7946 0958' })).items).toMatchObject([
      { excerpt: { label: 'Phone', text: '+442079460958' } },
    ]);
    for (const [field, value] of [
      ['search', 'x'.repeat(201)],
      ['cursor', 'old'],
    ])
      expect((await owner.request('GET', `/submissions?${field}=${value}`)).body).toMatchObject({
        errors: [{ field }],
      });
  });

  it('filters by phase, and by days of the workspace that are not 24 hours long', async () => {
    const { formId, items } = await newForm(SEEDED_FORM);
    // One an hour from 23:00 on the eve of New York's 23-hour day.
    await seedResponses(product.instance, {
      formId,
      count: 30,
      startAt: Date.parse('2031-03-08T23:00-05:00'),
      everyMs: 3_600_000,
    });

    const day = emails(await items({ from: '2031-03-09', to: '2031-03-09', limit: 5 }));
    expect([day.length, day[0], day.at(-1)]).toEqual([23, 'lead24@example.com', 'lead2@example.com']);
    expect(emails(await items({ to: '2031-03-08' }))).toEqual(['lead1@example.com']);
    expect(emails(await items({ phase: 'partial', to: '2031-03-09' }))).toEqual([
      'lead20@example.com',
      'lead10@example.com',
    ]);
    expect(await items({ phase: 'complete', limit: 4 })).toHaveLength(27);
  });

  it.for([
    [{ from: '2031-02-30' }, 'from'],
    [{ from: '2031-03-02', to: '2031-03-01' }, 'to'],
    [{ delivery: 'lost' }, 'delivery'],
    [{ search: 'x'.repeat(201) }, 'search'],
  ])('refuses %o in the grid and the export, naming the parameter', async ([query, field]) => {
    const { path } = await newForm();
    for (const ending of ['', '.csv']) {
      expect(await product.admin.request('GET', path(query, ending))).toMatchObject({
        status: 400,
        body: { errors: [{ field }] },
      });
    }
  });

  it('shows and filters by where each response stands with each destination, also after a purge', async () => {
    const { admin, instance } = product;
    const { formId, webhook, submit } = await formWithWebhook(admin);
    const { ids, items } = submissionsOf(admin, formId);
    const statuses = async () =>
      (await items()).map(({ destinations }) => destinations.map(({ status }) => status));
    const arrived = await submit();
    const broken = await admin.addWebhook(formId, (await startReceiver()).answer(500).url);
    const failed = await submit();
    await useUpAttempts(instance, failed);
    await expect.poll(statuses).toEqual([['delivered', 'failed'], ['delivered']]);
    await admin.patch(`/destinations/${webhook.id}`, { paused: true });
    await admin.patch(`/destinations/${broken.id}`, { enabled: false });
    const waiting = await submit();

    expect((await items())[0].destinations).toEqual([{ destinationId: webhook.id, status: 'queued' }]);
    expect(await ids({ delivery: 'failed' })).toEqual([failed]);
    expect(await ids({ delivery: 'pending' })).toEqual([waiting]);
    expect(await ids({ delivery: 'skipped' })).toEqual([]);
    await admin.patch(`/destinations/${webhook.id}`, { enabled: false });
    await expect.poll(() => ids({ delivery: 'skipped' })).toEqual([waiting]);

    await instance.sql(`insert into receipts (submission_id, destination_id, event, resend, delivered)
      values ('${arrived}', '${webhook.id}', 'complete', 0, true)`);
    await instance.sql(`delete from deliveries where submission_id = '${arrived}'`);
    expect(await ids({ delivery: 'delivered' })).toEqual([failed, arrived]);
  });

  it('finds every failed response when there are too many to list first', async () => {
    const { formId, items } = await newForm(SEEDED_FORM);
    const { id: destinationId } = await product.admin.addWebhook(formId, 'http://127.0.0.1:9/unused', {
      enabled: false,
    });
    await seedResponses(product.instance, { formId, count: 3500, destinationId, failedWhere: 'n <= 2100' });

    const failed = emails(await items({ delivery: 'failed', limit: 200 }));
    expect([new Set(failed).size, failed[0]]).toEqual([2100, 'lead2100@example.com']);
  });

  it('cuts a page of huge answers short, and loses none', async () => {
    const keys = [...'abcdefghi'];
    const { submit, pages } = await newForm(
      oneStep(...keys.map((key) => ({ key, type: 'textarea', label: key }))),
    );
    const answers = Object.fromEntries(keys.map((key) => [key, key.repeat(100_000)]));
    for (let i = 0; i < 7; i++) await submit(answers);

    const all = await pages();
    expect(all.map(({ items }) => items.length)).toEqual([5, 2]);
    expect(all[1].items[1].answers).toEqual(answers);
  });

  it('words a response as the version it answered did, with what the form does not declare', async () => {
    const name = { key: 'name', type: 'text', label: 'Your name' };
    const { submit, republish, overview, items } = await newForm(
      oneStep(name, plan('Enterprise'), { key: 'fax', type: 'text', label: 'Fax' }),
    );
    const id = await submit(
      { name: 'Ada', plan: 'a', constructor: 'kept' },
      { utm: { utm_medium: 'email' } },
    );
    await republish(oneStep(plan('Business'), { ...name, label: 'Full name' }));
    await submit({ plan: 'a' });

    expect(await product.admin.get(`/submissions/${id}`)).toMatchObject({
      formVersion: 1,
      score: 7,
      utm: { utm_medium: 'email' },
      lines: [
        { label: 'Your name', text: 'Ada', declared: true },
        { label: 'Plan', text: 'Enterprise' },
        { label: 'Fax', text: null },
        { label: 'constructor', text: 'kept', declared: false },
      ],
    });
    expect((await items()).map(({ optionLabels }) => optionLabels.plan)).toEqual(['Business', 'Enterprise']);
    const { columns, scored, count } = await overview();
    expect([columns.map(({ label }) => label), scored, count]).toEqual([
      ['Plan', 'Full name', 'Fax', 'constructor'],
      true,
      2,
    ]);
  });
});
