import { randomUUID, scryptSync } from 'node:crypto';
import { join } from 'node:path';
import { Refusal, saveDraftSchema } from '@waybill/contracts';
import { backUp, Database, restore, sql } from '@waybill/database';
import { DestinationsService, Retention } from '@waybill/delivery';
import { DAY, HOUR, PROOF_HASH, PROOF_PUZZLES, proofChallenge, puzzleSalt } from '@waybill/domain';
import { DraftsService } from '@waybill/forms';
import {
  BookingsService,
  FormErasure,
  GridService,
  ImportService,
  InsightsService,
  IntakeService,
  recentResponses,
  SelectionService,
  Tallier,
  VisitCounter,
} from '@waybill/submissions';
import { DATABASES, scratchFolder } from '@waybill/testing';
import fc from 'fast-check';
import { describe, expect, it, onTestFinished } from 'vitest';
import { BOTH_PHASES, engineOn } from '../engine/engine.fixture';
import { answersOf, countsOf, DEFINITIONS, linesOf, passes, storedResponses } from './recount.fixture';

const FREE_TEXT = 'typed by hand';
const ENDING = { scheduler: { provider: 'calcom', url: 'https://cal.com/acme/demo' } };
const USER_AGENTS = [
  'node',
  'Mozilla/5.0 (iPhone; CPU iPhone OS 17_5 like Mac OS X) AppleWebKit/605.1.15 (KHTML, like Gecko) Version/17.5 Mobile/15E148 Safari/604.1',
  'Mozilla/5.0 (X11; Linux x86_64; rv:128.0) Gecko/20100101 Firefox/128.0',
];
const clientOf = (userAgent = '') => ({ address: '127.0.0.1', network: '127.0.0.1', userAgent, site: null });

const who = fc.nat(7);
const event = (weight, type, members = {}) => ({
  weight,
  arbitrary: fc.record({ type: fc.constant(type), ...members }),
});
const answers = fc.record(
  {
    plan: fc.constantFrom('Free', 'Pro', 'Team', '__proto__', FREE_TEXT),
    tools: fc.subarray(['Slack', 'Sheets "2"', FREE_TEXT], { minLength: 1 }),
    score: fc.integer({ min: 1, max: 5 }),
    seats: fc.constantFrom(0, 0.1, 0.2, 7, -25, 50, 55, 9e15),
    terms: fc.boolean(),
    note: fc.constant(FREE_TEXT),
  },
  { requiredKeys: [] },
);
const events = fc.array(
  fc.oneof(
    event(14, 'submit', {
      who,
      answers,
      phase: fc.constantFrom('partial', 'complete', 'complete'),
      utm_campaign: fc.constantFrom(undefined, 'spring', 'autumn'),
      userAgent: fc.constantFrom(...USER_AGENTS),
      honeypot: fc.constantFrom('', '', '', 'bot'),
    }),
    event(4, 'book', { who, status: fc.constantFrom('booked', 'booked', 'cancelled') }),
    event(2, 'notSpam', { who }),
    event(2, 'delete', { who }),
    event(2, 'import', { who, phase: fc.constantFrom('partial', 'complete') }),
    event(1, 'pause', { paused: fc.boolean() }),
    event(1, 'republish'),
    event(1, 'purge'),
    event(1, 'replaceDestination'),
    event(1, 'wait', { ms: fc.constantFrom(HOUR / 2, 9 * HOUR) }),
    event(1, 'move', { zone: fc.constantFrom('UTC', 'Pacific/Kiritimati', 'America/Los_Angeles') }),
    event(4, 'tally'),
    event(1, 'check'),
  ),
  { minLength: 35, maxLength: 45 },
);

function solve(challenge) {
  return Array.from({ length: PROOF_PUZZLES }, (_, puzzle) => {
    let number = 0;
    while (scryptSync(String(number), puzzleSalt(challenge, puzzle), 1, PROOF_HASH)[0] !== 0) number++;
    return number;
  }).join('.');
}

describe.each(DATABASES)('tallies, %s', (name) => {
  const world = engineOn(name);
  const { workspaceId } = world;
  const read = (formId, filter = {}, from = world) =>
    from.get(InsightsService).ofForm(workspaceId, formId, filter);
  const newForm = () => world.newForm({ ...DEFINITIONS[0], ending: ENDING });

  function importCsv(formId, text) {
    const bytes = Buffer.from(text);
    const body = ReadableStream.from([bytes]);
    const request = {
      actor: world.actor,
      formId,
      body,
      bytes: bytes.length,
      options: {},
      signal: new AbortController().signal,
    };
    return world.get(ImportService).import(request, false, () => undefined);
  }

  async function expectTrue(formId, receiver, filter = {}) {
    const all = await storedResponses(world.database, formId);
    const kept = all.filter(passes(filter));
    const delivered = new Set(
      receiver.bodies.filter((body) => body.phase === 'complete').map((body) => body.submission.id),
    );
    const insights = await read(formId, filter);
    expect(insights).toMatchObject({ ...countsOf(kept, delivered), counting: false });

    const by = (key, column, responses) =>
      [...new Set(responses.map((each) => each[column]))].sort().map((value) => ({
        [key]: value,
        ...countsOf(
          responses.filter((each) => each[column] === value),
          delivered,
        ),
      }));
    expect(insights.days).toMatchObject(by('day', 'day', kept));
    for (const column of ['campaign', 'language', 'device'])
      expect(insights[`${column}s`].toSorted((a, b) => (a.value < b.value ? -1 : 1))).toMatchObject(
        by('value', column, all.filter(passes({ ...filter, [column]: undefined }))),
      );

    const { lines, numbers } = answersOf(kept);
    expect(linesOf(insights)).toEqual(lines);
    const seats = insights.questions.find(({ key }) => key === 'seats');
    const sum = numbers.reduce((total, number) => total + number, 0);
    expect(seats.answered).toBe(numbers.length);
    expect(Math.abs(seats.sum - sum)).toBeLessThanOrEqual(1e-9 * Math.max(1, Math.abs(sum)));
    for (const { atLeast, below, count } of seats.ranges)
      expect(numbers.filter((number) => number >= atLeast && number < below)).toHaveLength(count);
    return { insights, all };
  }

  async function expectLinksToLeadThere(formId, { questions, outcomes }, filter) {
    const links = [
      ...outcomes.filter(({ value }) => value).map(({ value, count }) => ({ outcome: value, count })),
      ...questions
        .filter(({ type }) => type !== 'rating')
        .flatMap(({ key: question, values, ranges }) => [
          ...(ranges ?? []).map((range) => ({ question, ...range })),
          ...(values ?? []).map(({ value, count }) => ({
            question,
            count,
            ...(value ? { answer: value } : { other: true }),
          })),
        ]),
    ];
    for (const { count, ...link } of links) {
      const query = { ...filter, ...link, phase: 'complete', spam: false, limit: 200 };
      expect(
        (await world.get(GridService).page(workspaceId, formId, query)).items,
        JSON.stringify(query),
      ).toHaveLength(count);
    }
  }

  async function play(history) {
    const formId = await newForm();
    let hook = await world.newWebhook({ formId, ...BOTH_PHASES });
    const { receiver } = hook;
    const people = Array.from({ length: 8 }, () => ({ sessionId: randomUUID() }));
    const selection = world.get(SelectionService);
    const ids = (place) => [people[place].submissionId ?? randomUUID()];
    let version = 0;
    const acts = {
      async submit({ who: place, utm_campaign, userAgent, ...request }) {
        const person = people[place];
        const sent = { ...request, sessionId: person.sessionId, utm: { utm_campaign }, attribution: {} };
        if (version % 2) sent.answers = { ...sent.answers, tools: FREE_TEXT };
        try {
          Object.assign(person, await world.get(IntakeService).submit(formId, sent, clientOf(userAgent)));
        } catch (error) {
          if (!(error instanceof Refusal) || error.status !== 409) throw error;
          people[place] = { sessionId: randomUUID() };
        }
      },
      book: ({ who: place, status }) =>
        people[place].bookingToken &&
        world.get(BookingsService).reportFromScheduler(
          workspaceId,
          {
            provider: 'calcom',
            externalId: people[place].sessionId,
            status,
            verified: true,
            startsAt: 1,
            bookedAt: 1,
          },
          people[place].bookingToken,
        ),
      notSpam: ({ who: place }) => selection.notSpam(world.actor, formId, ids(place)),
      delete: ({ who: place }) => selection.remove(world.actor, formId, ids(place)),
      import: ({ who: place, phase }) =>
        importCsv(
          formId,
          `Response ID,Received,Phase,plan,Seats,Outcome\nrow${place},2024-03-0${place + 1}T03:00:00Z,${phase},Pro,12,${FREE_TEXT}\n`,
        ),
      pause: ({ paused }) => hook.change({ paused }),
      async republish() {
        const [drafts, editor] = [world.get(DraftsService), world.actor];
        const { editCount } = await drafts.get(workspaceId, formId);
        const definition = { ...DEFINITIONS[++version % 2], ending: ENDING };
        await drafts.save(editor, formId, saveDraftSchema.parse({ definition, editCount }));
        await drafts.publish(editor, formId, {});
      },
      async purge() {
        await world.query(
          sql`update deliveries set changed_at = changed_at - ${400 * DAY} where due_at is null`,
        );
        await world.get(Retention).purge();
      },
      async replaceDestination() {
        await world.get(DestinationsService).remove(world.actor, hook.id);
        hook = await world.newWebhook({ formId, receiver, ...BOTH_PHASES });
      },
      wait: ({ ms }) => world.pass(ms),
      move: ({ zone }) => world.query(sql`update workspaces set time_zone = ${zone}`),
      tally: () => world.get(Tallier).catchUp(formId),
      check: () => expectTrue(formId, receiver),
    };
    for (const { type, ...details } of history) {
      await acts[type](details);
      await world.rest();
    }
    return { formId, receiver };
  }

  it('equal a recount, whatever happens to the responses', { timeout: 60_000 }, async () => {
    const property = fc.asyncProperty(events, async (history) => {
      const { formId, receiver } = await play(history);
      const recent = async () => (await recentResponses(world.database, [formId]))(formId);
      const beforeTally = await recent();
      const { insights, all } = await expectTrue(formId, receiver);
      if (!beforeTally.counting) expect(beforeTally).toEqual(await recent());
      await expectLinksToLeadThere(formId, insights, {});
      for (const { campaign, language, device, day } of all.slice(0, 1)) {
        await expectTrue(formId, receiver, { campaign, from: day });
        await expectTrue(formId, receiver, { language, device, to: day });
        const filter = { campaign, language, device, from: day, to: day };
        await expectLinksToLeadThere(formId, (await expectTrue(formId, receiver, filter)).insights, filter);
      }
      const tables = () =>
        Promise.all(
          [sql`tallies`, sql`tallied_responses`].map((table) => world.query(sql`select * from ${table}`)),
        );
      expect(JSON.stringify(await tables())).not.toContain(FREE_TEXT);

      await world.get(SelectionService).remove(
        world.actor,
        formId,
        all.map(({ id }) => id),
      );
      expect(await tables()).toEqual([[], []]);
    });
    await fc.assert(property, { numRuns: 4, endOnFailure: true });
  });

  it('come back from a backup, with what was not counted yet', async () => {
    const { formId, receiver } = await play(fc.sample(events, 1)[0]);
    await expectTrue(formId, receiver);
    await world.get(VisitCounter).count(formId, { event: 'view' }, clientOf());
    await world.get(VisitCounter).flush();
    await importCsv(formId, 'Seats\n3\n');
    const folder = scratchFolder();
    onTestFinished(folder.remove);
    const file = join(folder.path, 'backup.gz');
    await backUp(world.database, file, { release: '0.0.0' });
    await restore(file, { dataDir: folder.path });

    const [expected, own] = [await read(formId), world.database];
    const restored = (world.database = await Database.open({ dataDir: folder.path }));
    const worker = await world.addWorker().finally(() => (world.database = own));
    expect(await read(formId, {}, worker)).toEqual({ ...expected, views: 1 });
    await world.kill(worker);
    await restored.close();
  });

  it('count a response once its proof of work lifts it from Spam', async () => {
    const hook = await world.newWebhook();
    const sessionId = randomUUID();
    await world.query(sql`update forms set proof_of_work = ${true}`);
    await hook.submit({ sessionId });
    expect((await read(hook.formId)).responses).toBe(0);
    await hook.submit({ sessionId, proof: solve(proofChallenge(hook.formId, sessionId)) });
    expect(await read(hook.formId)).toMatchObject({ completions: 1, delivered: 1 });
  });

  it('take a large import and a recount in batches, and a read says what is left', async () => {
    const formId = await newForm();
    await importCsv(formId, ['Seats', ...Array.from({ length: 1100 }, (_, n) => n)].join('\n'));
    const first = await read(formId);
    expect([first.counting, first.completions > 0, first.completions < 1100]).toEqual([true, true, true]);
    await world.get(Tallier).tallyMarked();
    const whole = await read(formId);
    expect(whole).toMatchObject({
      counting: false,
      completions: 1100,
      visitCompletions: 0,
      completionRate: null,
    });

    // As an upgrade finds it.
    await world.query(sql`delete from tallies`);
    await world.query(sql`delete from tallied_responses`);
    await world.query(
      sql`update tally_states set recount_at = ${Number.MAX_SAFE_INTEGER}, recount_id = form_id`,
    );
    expect((await recentResponses(world.database, [formId]))(formId).counting).toBe(true);
    await Promise.all([world.get(Tallier).recount(), read(formId)]);
    expect(await read(formId)).toEqual(whole);
  });

  it('go with their form, also those still in memory or marked', async () => {
    const hook = await world.newWebhook();
    await hook.submit();
    await read(hook.formId);
    await hook.submit();
    await world.get(VisitCounter).count(hook.formId, { event: 'view' }, clientOf());
    await world.get(FormErasure).erase(world.actor, hook.formId);
    await world.get(VisitCounter).flush();
    for (const table of [sql`tallies`, sql`tallied_responses`, sql`tally_marks`, sql`tally_states`])
      expect(await world.query(sql`select * from ${table}`)).toEqual([]);

    // As a submission leaves it that races with the deletion.
    await world.query(sql`insert into tally_marks values (${hook.formId}, ${randomUUID()}, null)`);
    await world.get(Tallier).tallyMarked();
    expect(await world.query(sql`select * from tally_marks`)).toEqual([]);
  });

  it('keep every visit and few rows, however many campaigns and languages are invented', async () => {
    const formId = await newForm();
    const counters = [world.get(VisitCounter), (await world.addWorker()).get(VisitCounter)];
    const visit = (n) => ({ event: 'view', campaign: `invented ${n}`, language: `x${n}` });
    await Promise.all(
      Array.from({ length: 700 }, (_, n) => counters[n % 2].count(formId, visit(n), clientOf())),
    );
    await Promise.all(counters.map((counter) => counter.flush()));
    const request = {
      sessionId: randomUUID(),
      phase: 'complete',
      answers: {},
      utm: { utm_campaign: 'real' },
    };
    await world.get(IntakeService).submit(formId, request, clientOf());

    const { views, campaigns, languages } = await read(formId);
    expect([views, languages.length]).toEqual([700, 1]);
    expect(campaigns.slice(0, 2)).toMatchObject([
      { value: 'real', completions: 1 },
      { value: '(other)', views: 600 },
    ]);
    expect((await world.query(sql`select 1 from tallies`)).length).toBeLessThan(450);
  });
});
