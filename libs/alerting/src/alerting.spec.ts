import { sql } from '@waybill/database';
import { troubleCandidates } from '@waybill/delivery';
import { Mailer } from '@waybill/destinations';
import { DAY, HOUR, MINUTE, SECOND } from '@waybill/domain';
import { DATABASES, OWNER, Receiver } from '@waybill/testing';
import { describe, expect, it, onTestFinished } from 'vitest';
import { alertingOn, HTTP_500 } from './alerting.fixture';
import { SLOW_AFTER_MS } from './sending/alert-sender';
import { ALERT_LEASE_MS, claimMessage, settleMessage } from './sending/messages';
import { STALL_GRACE } from './alert-sweep';

const NOON = Date.parse('2031-05-14T12:00Z');

describe.each(DATABASES)('alerting with three racing workers, %s', (databaseName) => {
  const world = alertingOn(databaseName);
  const { at, run, setRows } = world;
  const lastText = () => world.mailbox.mails.at(-1).text;

  it('tells the owner once: what, how many, since when and why, but not what the receiver said', async () => {
    await run(sql`update workspaces set time_zone = 'Asia/Kolkata'`);
    await setRows('failed', NOON - 3 * HOUR, 2);
    expect([await at(NOON), await at(NOON + HOUR)]).toEqual([1, 1]);
    const [{ envelope, subject, text, html }] = world.mailbox.mails;
    expect([envelope.to, subject]).toEqual([[OWNER.email], 'Deliveries failed: Demo request to CRM']);
    for (const words of [
      'Affected\n  2 deliveries failed',
      'Since\n  14 May 2031, 14:30 GMT+5:30 (3 hours ago)',
      `Latest error\n  ${HTTP_500.summary}`,
      `Open Activity: ${world.instance.url}/forms/${world.formId}/activity#${world.destinationId}\n`,
    ]) {
      expect(text).toContain(words);
    }
    expect(text + html).not.toMatch(/ada@|purged/);
  });

  it.each([
    ['Pacific/Kiritimati', '+14:00'],
    ['Asia/Kathmandu', '+05:45'],
    ['UTC', 'Z'],
    ['Pacific/Honolulu', '-10:00'],
  ])('counts days from midnight in %s', async (zone, offset) => {
    const local = (time) => `2031-05-${time}${offset}`;
    await run(sql`update workspaces set time_zone = ${zone}`);
    await setRows('failed', local('14T00:00:01'));
    expect(await at(local('14T00:00:02'))).toBe(1);
    // The first backlog has been mended, and this is new trouble.
    await setRows('failed', local('14T23:59:00'));
    const times = ['14T23:59:59', '15T00:00:00', '15T08:00:00', '16T00:00:00', '16T07:59:59', '16T08:00:00'];
    const counts = [];
    for (const time of times) counts.push(await at(local(time)));
    expect(counts).toEqual([1, 2, 2, 2, 2, 3]);
  });

  it.each([
    ['23 hours', '03-08T20:00-05:00', '03-09T08:00-04:00', '03-10T00:00-04:00'],
    ['25 hours', '11-01T20:00-04:00', '11-02T08:00-05:00', '11-03T00:00-05:00'],
  ])('reminds at 08:00, and only then, on a day of %s', async (_, ...times) => {
    const [evening, morning, midnight] = times.map((time) => Date.parse(`2031-${time}`));
    await run(sql`update workspaces set time_zone = 'America/New_York'`);
    await setRows('failed', evening);
    expect([await at(evening), await at(morning - SECOND), await at(morning)]).toEqual([1, 1, 2]);
    await setRows('failed', morning + HOUR);
    expect([await at(midnight - SECOND), await at(midnight)]).toEqual([2, 3]);
  });

  it('tells of a stall after 15 minutes, and not again when its rows fail that day', async () => {
    await setRows('retrying', NOON);
    await at(NOON + 15 * MINUTE);
    expect(await world.listed()).toEqual([]);
    await at(NOON + 16 * MINUTE);
    expect(await at(NOON + 16 * MINUTE + STALL_GRACE)).toBe(1);
    expect(lastText()).toMatch(/over 15 minutes.*3 deliveries waiting.*HTTP 500.*\/activity/s);
    await setRows('failed', NOON + HOUR);
    expect(await at(NOON + HOUR)).toBe(1);
  });

  it.each([
    ['is paused', () => run(sql`update destinations set paused = true`)],
    ['has had a success lately', () => setRows('delivered', NOON - 14 * MINUTE, 1)],
    ['has only a test waiting', () => run(sql`update deliveries set event = 'test'`)],
  ])('sees no stall in a destination that %s', async (_, arrange) => {
    onTestFinished(() => run(sql`update deliveries set event = 'complete'`));
    await setRows('retrying', NOON - HOUR);
    await arrange();
    await at(NOON);
    expect(await world.listed()).toEqual([]);
  });

  it('gives a destination that was just resumed the time for one attempt', async () => {
    await setRows('retrying', NOON - HOUR);
    await at(NOON);
    await setRows('delivered', NOON + 30 * SECOND, 1);
    expect(await at(NOON + STALL_GRACE)).toBe(0);
  });

  it('says nothing of a destination that is off', async () => {
    await setRows('failed', NOON);
    await world.breakConnection(NOON, HTTP_500);
    await run(sql`update destinations set enabled = false`);
    expect(await at(NOON)).toBe(0);
  });

  it('links a dead credential to Settings, even before any delivery has failed', async () => {
    await world.breakConnection(NOON, { code: 'invalid_grant', summary: 'Google has withdrawn access.' });
    expect(await at(NOON)).toBe(1);
    expect(lastText()).toMatch(/No delivery so far.*Google has withdrawn access/s);
    await setRows('failed', NOON + HOUR);
    expect([await at(NOON + HOUR), await at(NOON + DAY)]).toEqual([1, 2]);
    expect(lastText()).toContain('3 deliveries failed');
    expect(lastText()).toContain(
      `Open Settings: ${world.instance.url}/forms/${world.formId}/settings#${world.destinationId}\n`,
    );
  });

  it("warns in a failed row's last week", async () => {
    await setRows('failed', NOON);
    await at(NOON + 82 * DAY);
    expect(lastText()).not.toContain('purged');
    await at(NOON + 83 * DAY);
    expect(lastText()).toContain('will be purged on 12 Aug 2031, 12:00 UTC');
  });

  it('retries an alert for the rest of its day, to the address that the form has by then', async () => {
    await run(sql`update forms set notification_email = 'mistyped@example.org'`);
    world.mailbox.objection = (_, who) => who === 'mistyped@example.org' && '550 5.1.1 No such user';
    await setRows('failed', NOON);
    expect([await at(NOON), await at(NOON + HOUR)]).toEqual([0, 0]);
    expect((await world.service.status(world.workspaceId)).unsentMailError).toContain(
      'refused the recipient',
    );

    await run(sql`update forms set notification_email = 'sales@example.org'`);
    expect([await at(NOON + 11 * HOUR), await at(NOON + 11.5 * HOUR)]).toEqual([1, 1]);
    expect(await world.listed()).toMatchObject([
      { messages: [{ status: 'sent', sentTo: ['sales@example.org'], error: null }] },
    ]);
    expect((await world.service.status(world.workspaceId)).unsentMailError).toBeNull();
  });

  it('lets an unsent alert expire at midnight, and does not make the next one wait for the morning', async () => {
    world.mailbox.objection = () => '421 4.3.2 Try later';
    await setRows('failed', NOON);
    await at(NOON);
    world.mailbox.objection = () => undefined;
    await at('2031-05-15T00:00:00Z');
    expect([await at('2031-05-15T00:00:02Z'), await at('2031-05-15T08:00Z')]).toEqual([1, 1]);
    expect(await world.listed()).toMatchObject([
      { day: '2031-05-15', messages: [{ status: 'sent' }] },
      { day: '2031-05-14', messages: [{ status: 'expired', error: expect.stringContaining('SMTP 421') }] },
    ]);
  });

  it('sends nothing once the cause has gone, and still tells of later trouble that day', async () => {
    await setRows('failed', NOON);
    await world.workers[0].raise(NOON);
    await setRows('delivered', NOON + SECOND);
    expect(await at(NOON + 2 * SECOND)).toBe(0);
    await setRows('failed', NOON + HOUR);
    expect(await at(NOON + HOUR)).toBe(1);
  });

  it('takes over from a worker that froze with its claim, which then cannot undo the result', async () => {
    await setRows('failed', NOON);
    await world.workers[0].raise(NOON);
    const frozen = await claimMessage(world.database, 'email', NOON);
    expect([await at(NOON + ALERT_LEASE_MS - 1), await at(NOON + ALERT_LEASE_MS)]).toEqual([0, 1]);
    await settleMessage(world.database, frozen, {
      status: 'pending',
      sentTo: [],
      problem: HTTP_500,
      dueAt: NOON,
    });
    expect(await at(NOON + HOUR)).toBe(1);
  });

  it('sends an alert once to a server that takes minutes to confirm it, and the next one meanwhile', async () => {
    const { clock, mailbox, workers } = world;
    await setRows('failed', NOON);
    await workers[0].raise(NOON);
    mailbox.silentAfterData = true;
    const round = workers[0].send(NOON);
    await expect.poll(() => mailbox.mails).toHaveLength(1);
    await clock.advance(SLOW_AFTER_MS);
    await round;

    await clock.advance(9 * MINUTE);
    const later = NOON + 9 * MINUTE;
    const leaseEnd = async () => (await run(sql`select due_at from alert_messages`))[0].due_at;
    await expect.poll(leaseEnd).toBeGreaterThan(later);
    mailbox.silentAfterData = false;
    expect(await at(later)).toBe(1);

    // A second alert, as another day's would be.
    await run(sql`update alerts set day = '2031-05-13', raised_at = ${NOON - DAY}`);
    await workers[0].raise(later);
    await workers[0].send(later);
    expect(mailbox.mails).toHaveLength(2);

    mailbox.confirm();
    const statuses = async () => (await world.listed()).map(({ messages }) => messages[0].status);
    await expect.poll(statuses).toEqual(['sent', 'sent']);
    expect(await at(NOON + HOUR)).toBe(2);
  });

  it('shows the server as failing at its daily limit, which a check that sends nothing does not clear', async () => {
    world.mailbox.objection = (stage) => stage === 'data' && '550 5.4.5 Daily user sending limit exceeded.';
    await setRows('failed', NOON);
    expect(await at(NOON)).toBe(0);
    await world.workers[0].app.get(Mailer).checkIfDue(Date.now() + 15 * MINUTE, new AbortController().signal);
    expect((await world.service.status(world.workspaceId)).mail).toMatchObject({
      status: 'failing',
      error: 'The mail account has reached its sending limit (SMTP 550 5.4.5).',
    });
    world.mailbox.objection = () => undefined;
    expect([await at(NOON + 30 * SECOND), await at(NOON + MINUTE)]).toEqual([0, 1]);
  });

  it('keeps the routes apart: each is retried alone, and gets the alert once', async () => {
    const receiver = (await Receiver.start()).answer(503);
    onTestFinished(() => receiver.stop());
    await world.routes.set(world.workspaceId, { kind: 'webhook', url: receiver.url });
    await setRows('failed', NOON);
    expect(await at(NOON)).toBe(1);
    receiver.answer(200);
    expect([await at(NOON + MINUTE), await at(NOON + HOUR)]).toEqual([1, 1]);
    const [{ id }] = await world.listed();
    expect(receiver.bodies).toMatchObject([
      { id },
      {
        id,
        reason: 'failed',
        failedCount: 3,
        error: HTTP_500,
        url: `${world.instance.url}/forms/${world.formId}/activity#${world.destinationId}`,
      },
    ]);
  });

  if (databaseName !== 'sqlite') return;
  it('finds its candidates through the partial indexes alone', async () => {
    const steps = [];
    const explaining = {
      async query(statement) {
        steps.push(...(await run(sql`explain query plan ${statement}`)).map(({ detail }) => detail));
        return run(statement);
      },
    };
    for (const which of ['failing', 'waiting']) await troubleCandidates(explaining, which).next();
    const indexes = steps
      .filter((step) => /\b(deliveries|destinations)\b/.test(step))
      .map((step) => /INDEX (\w+)/.exec(step)?.[1].replace(/_when$/, ''));
    expect(new Set(indexes)).toEqual(
      new Set(['deliveries_failed', 'deliveries_pending', 'destinations_of_connection']),
    );
  });
});
