import { sampleBookingChange } from '@waybill/contracts';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { awkwardText, PUBLIC_URL } from '../templates/templates.fixture';
import { presetsWithStandIns } from './presets.fixture';

const setUp = presetsWithStandIns();
const LINK = `${PUBLIC_URL}/forms/form/submissions/response`;
const MADE = sampleBookingChange(Date.UTC(2031, 0, 2, 9, 30));

const formOf = (texts) => ({
  answers: Object.fromEntries(texts.map((text, i) => [`q${i}`, text])),
  definition: {
    steps: [{ fields: texts.map((_, i) => ({ key: `q${i}`, type: 'text', label: `Question ${i}` })) }],
  },
});
/** Every link that a reader can follow, whether it stands behind words or not. */
const linksIn = ({ text, links }) => [
  ...links.map(({ url }) => url),
  ...(text.match(/https:\/\/forms\S+/g) ?? []),
];

describe.each(['discord', 'teams', 'google_chat', 'telegram'])('a message to %s', (name) => {
  it('lists the response as people read it, and links to it', async () => {
    const { account, send } = setUp(name);
    const outcome = await send(
      { email: 'ada_l@example.com', name: 'Ada', seats: 0, regions: ['n', 'w'] },
      { submission: { id: 'response', score: 7, outcome: 'Qualified' }, utm: { utm_source: 'news' } },
    );
    expect(outcome).toMatchObject({ type: 'delivered', warning: undefined });
    expect(account.messages[0].text.split('\n')).toEqual([
      'New response: Demo request',
      'Outcome: Qualified',
      'Score: 7',
      'Name: Ada',
      'Email: ada_l@example.com',
      'Seats: 0',
      'Regions: North, West',
      'utm_source: news',
      ...(name === 'teams' ? [''] : []),
      expect.stringMatching(/^Open response/),
    ]);
    expect(linksIn(account.messages[0])).toEqual([LINK]);
  });

  it("says which event it tells of, also above the user's own words", async () => {
    const { account, send } = setUp(name, () => ({ message: '{{ answers.name }} <3 $text & more' }));
    await send();
    await send(undefined, { phase: 'partial' });
    await send(undefined, { booking: { ...MADE, change: 'cancelled' } });
    await send(undefined, { test: true });
    const own = 'Ada <3 $text & more';
    expect(account.messages.map(({ text }) => text.replace(/\s*Open \w+(: \S+)?$/, ''))).toEqual([
      name === 'teams' ? `New response: Demo request\n${own}` : own,
      `Partial response: Demo request\n${own}`,
      `Meeting cancelled: Demo request\n${own}`,
      `Test response: Demo request\n${own}\nThese are sample answers.`,
    ]);
    expect(account.messages.flatMap(linksIn)).toEqual([
      LINK,
      LINK,
      LINK,
      `${PUBLIC_URL}/forms/form/settings`,
    ]);
  });

  it("gives a meeting's time, and the one that it was moved from", async () => {
    const { account, send } = setUp(name);
    const moved = { change: 'moved', status: 'pending', previousStartsAt: '2031-01-03T16:05:00.000Z' };
    await send({}, { booking: { ...MADE, startsAt: null }, submission: { id: 'response', score: 0 } });
    await send({}, { booking: { ...MADE, ...moved } });
    expect(account.messages[0].text).toMatch(/^Meeting booked: Demo request\n+Open response/);
    expect(account.messages[1].text).toContain(
      'Meeting moved: Demo request\nMeeting: Sat 4 Jan 2031, 09:00 UTC, not confirmed yet\nMoved from: Fri 3 Jan 2031, 16:05 UTC',
    );
  });

  it('lets no answer mention anyone, or add a link behind words', async () => {
    const { account, send } = setUp(name);
    const known = [
      '@everyone <@1> <users/all> @ada_l',
      '[a](https://x.example) <https://x.example|a>',
      '<a href="x">',
    ];
    const texts = fc.array(awkwardText, { minLength: 8, maxLength: 8 });
    await fc.assert(
      fc.asyncProperty(texts, async (given) => {
        const { answers, definition } = formOf(given);
        expect((await send(answers, { definition })).type).toBe('delivered');
        expect(account.messages.at(-1).mentions).toEqual([]);
        expect(linksIn(account.messages.at(-1))).toEqual([LINK]);
      }),
      { numRuns: 8, examples: [[known]] },
    );
  });

  it.each([
    ['one long answer', ['Ada', '*😀<'.repeat(9000), 'Last'], /^1 answer was shortened to fit\.$/, 'Last'],
    ['200 answers', Array(200).fill('語"'.repeat(400)), /were shortened/, 'Question 5'],
  ])('shortens %s visibly, and keeps the link', async (_, texts, warning, kept) => {
    const { account, send } = setUp(name);
    const { answers, definition } = formOf(texts);
    const outcome = await send(answers, { definition, utm: { utm_source: 'news' } });
    expect(outcome).toMatchObject({ type: 'delivered', warning: expect.stringMatching(warning) });
    const [message] = account.messages;
    for (const part of [outcome.warning, '…\n', kept, 'tags were left out'])
      expect(message.text).toContain(part);
    expect(message.text).not.toMatch(/[\\\ufffd]/);
    expect(linksIn(message)).toEqual([LINK]);
  });
});

describe('a chat', () => {
  it('gets the message in the thread or topic that was named', async () => {
    const discord = setUp('discord', (channel) => ({
      address: `${channel.address}?thread_id=${channel.addThread()}`,
    }));
    const telegram = setUp('telegram', (group) => ({ chat: `${group.chatId}/5` }));
    telegram.account.topics.add('5');
    for (const { send } of [discord, telegram]) await send();
    expect(discord.account.messages[0].thread).toBe([...discord.account.threads][0]);
    expect(telegram.account.messages[0].thread).toBe('5');
  });

  it('takes no message of its own that could never be sent', async () => {
    const withWords = (length) => setUp('discord', () => ({ message: 'a'.repeat(length) }));
    expect(() => withWords(1950)).toThrow(/longer than Discord takes/);
    expect((await withWords(1700).send()).type).toBe('delivered');
  });

  it('has one message in Google Chat after a lost reply', async () => {
    const { account, send } = setUp('google_chat');
    account.fail('/messages', { commit: true, reply: 'drop' });
    expect((await send(undefined, { key: 'a:1' })).type).toBe('retry');
    expect((await send(undefined, { key: 'a:1' })).type).toBe('delivered');
    expect(account.messages).toHaveLength(1);
  });
});

describe('a record', () => {
  it.each([
    [
      'airtable',
      ({ records }) => records.map(({ fields }) => fields),
      { Name: 'Ada L', 'Waybill ID': 'response' },
    ],
    [
      'salesforce',
      ({ leads }) => leads,
      { LastName: 'Ada L', Company: 'Unknown', Waybill_ID__c: 'response' },
    ],
  ])(
    'in %s is written once, and loses nothing to a question without an answer',
    async (name, held, expected) => {
      const { account, send } = setUp(name);
      account.fail('/', { commit: true, reply: 'drop' });
      expect((await send({ name: 'Ada', email: 'ada@example.com' }, { phase: 'partial' })).type).toBe(
        'retry',
      );
      expect((await send({ name: 'Ada L' })).type).toBe('delivered');
      expect(held(account)).toMatchObject([{ ...expected, Email: 'ada@example.com' }]);
      await send({ name: 'Ben' }, { submission: { id: 'other' } });
      expect(held(account)).toHaveLength(2);
    },
  );

  it('keeps the types of answers in Airtable, under any name of a field', async () => {
    const fields = {
      '$ {Seats}': '{{ answers.seats }}',
      Regions: '{{ answers.regions }}',
      OK: '{{ answers.terms }}',
    };
    const { account, send } = setUp('airtable', () => ({ fields, keyField: '$id {{' }));
    account.fields = { '$ {Seats}': 'number', Regions: 'multipleSelects', OK: 'checkbox', '$id {{': 'text' };
    await send({ seats: 0, regions: ['n', 'w'], terms: true });
    expect(account.records[0].fields).toEqual({
      '$ {Seats}': 0,
      Regions: ['n', 'w'],
      OK: true,
      '$id {{': 'response',
    });
  });

  it("has Salesforce's form of a list, and is shortened to its fields", async () => {
    const fields = { lastname: '{{ answers.name }}', Company: 'Acme', LeadSource: '{{ answers.regions }}' };
    const { account, send } = setUp('salesforce', () => ({ fields }));
    const { warning } = await send({ name: '😀'.repeat(60), regions: ['n', 'w'] });
    expect(warning).toBe('lastname was shortened to fit.');
    expect(account.leads).toMatchObject([{ LastName: `${'😀'.repeat(39)}…`, LeadSource: 'n;w' }]);
    await send(undefined, { booking: MADE });
    expect(account.requests.map(({ headers }) => headers['sforce-auto-assign'])).toEqual(['TRUE', 'FALSE']);
  });
});

describe("a target's refusal", () => {
  const twice = (list) => list.push({ ...list[0] });

  it.each([
    ['discord', 'unknown_webhook', 'refused', (channel) => (channel.webhookDeleted = true)],
    ['discord', 'invalid_token', 'refused', (channel) => (channel.token = 'another')],
    ['discord', 'forum_channel', 'retry', (channel) => (channel.isForum = true)],
    [
      'discord',
      'http_503',
      'retry',
      (channel) => channel.fail('/', { reply: { status: 503, body: '<h1>' } }),
    ],
    [
      'discord',
      'blocked',
      'refused',
      (channel) => channel.fail('/', { reply: { status: 400, body: { code: 240000 } } }),
    ],
    ['teams', 'workflow_off', 'retry', (workflow) => (workflow.state = 'Disabled')],
    ['teams', 'workflow_gone', 'retry', (workflow) => (workflow.state = 'Deleted')],
    ['teams', 'invalid_signature', 'retry', (workflow) => (workflow.signature = 'another')],
    ['google_chat', 'invalid_webhook', 'retry', (space) => (space.token = 'another')],
    ['google_chat', 'invalid_webhook', 'retry', (space) => (space.key = 'another')],
    ['google_chat', 'invalid_webhook', 'retry', (space) => (space.deleted = true)],
    ['telegram', 'invalid_token', 'retry', (group) => (group.secret = 'another')],
    ['telegram', 'chat_not_found', 'retry', (group) => (group.chatId = '1')],
    ['telegram', 'bot_not_allowed', 'retry', (group) => (group.botRemoved = true)],
    ['telegram', 'chat_moved', 'retry', (group) => (group.movedTo = -10042), '(new ID -10042)'],
    ['airtable', 'invalid_token', 'retry', (base) => base.revoke()],
    ['airtable', 'no_access', 'retry', (base) => (base.grants[0].scopes = [])],
    ['airtable', 'unknown_field', 'retry', (base) => delete base.fields.Name, '"Name"'],
    ['airtable', 'invalid_value', 'refused', (base) => (base.fields.Name = 'number'), '"Name"'],
    ['airtable', 'several_matches', 'refused', (base) => twice(base.records)],
    ['airtable', 'monthly_limit', 'retry', (base) => (base.monthlyCallsUsedUp = true)],
    ['salesforce', 'not_found', 'retry', (org) => (org.fields.Waybill_ID__c.externalId = false)],
    ['salesforce', 'unknown_field', 'retry', (org) => delete org.fields.Company, 'Company'],
    ['salesforce', 'required_field', 'refused', (org) => (org.fields.Title.required = true), 'Title'],
    ['salesforce', 'invalid_value', 'refused', (org) => (org.fields.LastName.length = 2), 'LastName'],
    ['salesforce', 'several_matches', 'refused', (org) => twice(org.leads)],
    ['salesforce', 'rate_limited', 'rate_limited', (org) => (org.dailyCallsUsedUp = true)],
    [
      'salesforce',
      'duplicate',
      'refused',
      (org) => Object.assign(org, { blocksDuplicates: true, leads: [{ Email: 'a@b.example' }] }),
    ],
    ['salesforce', 'lead_converted', 'skipped', (org) => (org.leads[0].IsConverted = true)],
  ])('from %s is told as %s', async (name, code, type, spoil, said) => {
    const { account, send } = setUp(name);
    expect((await send()).type).toBe('delivered');
    spoil(account);
    const outcome = await send({ name: 'Ada', email: 'a@b.example' });
    expect(outcome).toMatchObject({ type, problem: { code } });
    if (said) expect(outcome.detail).toContain(said);
  });

  it.each([
    ['discord', 1500],
    ['teams', 1500],
    ['google_chat', 5000],
    ['telegram', 1500],
    ['airtable', 30_000],
    ['salesforce', 900_000],
  ])('for too many requests makes %s wait %i ms', async (name, waitMs) => {
    const { simulator, account, send } = setUp(name);
    account.fail('/', { reply: simulator.rateLimited(1.5) });
    expect(await send()).toMatchObject({ type: 'rate_limited', waitMs });
  });

  it.each([
    ['discord', ({ token }) => token],
    ['teams', ({ signature }) => signature],
    ['google_chat', ({ token }) => token.slice(0, -1)],
    ['telegram', ({ secret }) => secret],
    ['airtable', ({ tokens }) => [...tokens.keys()][0]],
  ])('from %s shows no secret, even one that it echoes', async (name, secretOf) => {
    const { account, plan, send } = setUp(name);
    await send();
    const { path, query, headers } = account.requests[0];
    const message = `No: ${path}?${new URLSearchParams(query)} ${headers.authorization}`;
    expect(message).toContain(secretOf(account));
    account.fail('/', {
      reply: { status: 400, body: { message, description: message, error: { message } } },
    });
    const outcome = await send();
    expect(outcome.detail).toContain('It said: No: /');
    expect(JSON.stringify([outcome, plan.description, plan.targets, plan.rate])).not.toContain(
      secretOf(account),
    );
  });
});

describe("a preset's pace", () => {
  it.each(['discord', 'teams', 'google_chat', 'telegram', 'airtable'])(
    'is never too quick for %s',
    async (name) => {
      const { account, plan, send } = setUp(name);
      const { requests, perSeconds } = plan.rate;
      const quotas = new Set();
      account.limitsRate = true;
      account.spend = (_, most, seconds) => quotas.add({ most, seconds }) && 0;
      await send();
      expect(quotas.size).toBeGreaterThan(0);
      for (const { most, seconds } of quotas)
        expect(Math.ceil(seconds / perSeconds) * requests).toBeLessThanOrEqual(most);
    },
  );
});
