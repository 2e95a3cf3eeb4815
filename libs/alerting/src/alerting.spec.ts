import { newId, sql, toJson } from '@waybill/database';
import { troubleCandidates } from '@waybill/delivery';
import { Mailer } from '@waybill/destinations';
import { DAY, HOUR, MINUTE, SECOND, SKIP_REASONS } from '@waybill/domain';
import { DATABASES, OWNER, Receiver } from '@waybill/testing';
import { describe, expect, it, onTestFinished } from 'vitest';
import { AlertTests } from './alert-tests';
import { alertingOn, HTTP_500 } from './alerting.fixture';
import { SLOW_AFTER_MS } from './sending/alert-sender';
import { ALERT_LEASE_MS } from './sending/outbox';
import { addressDueAlerts, SHARING_MS } from './mail/addressing';
import { claimMail, putOff } from './mail/mails';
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
    expect((await world.service.status(world.actor)).unsentMailError).toContain('refused the recipient');

    await run(sql`update forms set notification_email = 'sales@example.org'`);
    expect([await at(NOON + 11 * HOUR), await at(NOON + 11.5 * HOUR)]).toEqual([1, 1]);
    expect(await world.listed()).toMatchObject([
      { messages: [{ status: 'sent', sentTo: ['sales@example.org'], error: null }] },
    ]);
    expect((await world.service.status(world.actor)).unsentMailError).toBeNull();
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
    await addressDueAlerts(world.database, NOON);
    const frozen = await claimMail(world.database, NOON);
    expect([await at(NOON + ALERT_LEASE_MS - 1), await at(NOON + ALERT_LEASE_MS)]).toEqual([0, 1]);
    await putOff(world.database, frozen, HTTP_500, NOON);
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

    // One renewal at a time: a burst of them could reach the database in any order.
    const leaseEnd = async () => (await run(sql`select due_at from alert_mails`))[0].due_at;
    for (const minutes of [3, 6, 9]) {
      clock.stall(3 * MINUTE);
      await clock.advance(0);
      await expect.poll(leaseEnd).toBeGreaterThan(NOON + minutes * MINUTE);
    }
    const later = NOON + 9 * MINUTE;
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
    expect((await world.service.status(world.actor)).mail).toMatchObject({
      status: 'failing',
      error: 'The mail account has reached its sending limit (SMTP 550 5.4.5).',
    });
    world.mailbox.objection = () => undefined;
    expect([await at(NOON + 30 * SECOND), await at(NOON + MINUTE)]).toEqual([0, 1]);
  });

  it('keeps the routes apart: each is retried alone, and gets the alert once', async () => {
    const receiver = (await Receiver.start()).answer(503);
    onTestFinished(() => receiver.stop());
    await world.routes.set(world.actor, { kind: 'webhook', url: receiver.url });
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

  it('says that a damaged second route must be entered again, and still mails', async () => {
    await run(sql`insert into second_routes values (${world.workspaceId}, 'webhook', 'v1.not.a.secret')`);
    await setRows('failed', NOON);
    expect(await at(NOON)).toBe(1);
    const error = expect.stringContaining('cannot be read');
    expect((await world.service.status(world.actor)).secondRoute).toMatchObject({ damaged: true });
    expect(await world.workers[0].app.get(AlertTests).secondRoute(world.workspaceId)).toMatchObject({
      sent: false,
      error,
    });
    expect(await world.listed()).toMatchObject([
      { messages: [{ status: 'sent' }, { status: 'pending', error }] },
    ]);
  });

  describe('shared mails', () => {
    const { setOthers } = world;
    const SOON = NOON + 10 * SECOND;
    const END = NOON + SHARING_MS;
    const formsIn = ({ text }) =>
      [...new Set(text.match(/Demo request|Careers|Contact|Events|Foreign/g))].sort();
    const told = () => world.mailbox.mails.map((mail) => [mail.envelope.to[0], ...formsIn(mail)]);
    const groupLink = (id) =>
      `${world.instance.url}/activity?workspace=${world.workspaceId}&destination=${id}\n`;

    async function secondRoute() {
      const receiver = await Receiver.start();
      onTestFinished(() => receiver.stop());
      await world.routes.set(world.actor, { kind: 'webhook', url: receiver.url });
      return receiver;
    }

    describe('of a restricted form', () => {
      const restrict = (formId) => run(sql`update forms set restricted = true where id = ${formId}`);
      const address = (formId, email) =>
        run(sql`update forms set notification_email = ${email} where id = ${formId}`);

      it('go to its address only if that person can open it, and otherwise to the owners', async () => {
        const [id, email] = [newId(), 'grace@example.com'];
        await run(
          sql`insert into users (id, email, name, password_hash, created_at) values (${id}, ${email}, 'Grace', '', 0)`,
        );
        onTestFinished(() => run(sql`delete from users where id = ${id}`));
        await run(
          sql`insert into members (workspace_id, user_id, role, created_at) values (${world.workspaceId}, ${id}, 'viewer', 0)`,
        );
        const { Careers, Contact, Events } = world.others;
        for (const { formId } of [Careers, Contact, Events]) {
          await restrict(formId);
          await address(formId, formId === Events.formId ? 'everyone@example.com' : email);
        }
        await run(sql`insert into form_members values (${Careers.formId}, ${world.workspaceId}, ${id})`);
        await setOthers('failed', NOON, 'Careers', 'Contact', 'Events');
        await at(NOON);
        await at(END);
        expect(told().sort()).toEqual(
          [
            [email, 'Careers'],
            [OWNER.email, 'Contact'],
            [OWNER.email, 'Events'],
          ].sort(),
        );
        // Contact has the same trouble, and is counted only for those who can open it.
        expect(world.mailbox.to(email)[0].subject).toBe('Deliveries failed: Careers to 127.0.0.1');
      });

      it('reach the second route without names or the error', async () => {
        const receiver = await secondRoute();
        await restrict(world.formId);
        await setRows('failed', NOON);
        await at(NOON);
        await world.routes.set(world.actor, { kind: 'slack', url: receiver.url });
        await at(NOON + DAY);
        expect(receiver.bodies).toMatchObject([
          { restricted: true, reason: 'failed', error: null },
          { text: 'Waybill: Deliveries failed' },
        ]);
        expect(JSON.stringify(receiver.bodies)).not.toMatch(/Demo request|CRM|HTTP 500|http_500/);
      });

      it('are not listed, counted or shown as stuck to someone who cannot open it', async () => {
        const stuck = async (hiddenFormIds) =>
          (await world.service.status({ ...world.actor, hiddenFormIds })).unsentMailError;
        world.mailbox.objection = () => '451 4.3.0 Try again later';
        await setRows('failed', NOON);
        await at(NOON);
        expect([await stuck([]), await stuck([world.formId])]).toEqual([expect.any(String), null]);
        await setOthers('failed', SOON, 'Careers', 'Contact', 'Events');
        await at(SOON);
        const listed = await world.listed([world.formId, world.others.Careers.formId]);
        expect(listed.map(({ formName, messages }) => [formName, messages[0].sharedWith]).sort()).toEqual([
          ['Contact', 1],
          ['Events', 1],
        ]);
      });
    });

    it('sends the first at once, and the rest in one mail after two minutes, by cause', async () => {
      const receiver = await secondRoute();
      await setRows('failed', NOON);
      await setOthers('retrying', NOON, 'Careers', 'Contact', 'Events', 'Foreign');
      expect(await at(NOON)).toBe(1);
      expect(world.mailbox.mails[0].subject).toBe(
        'Deliveries failed: Demo request to CRM, and 2 other forms',
      );
      expect(lastText()).toContain(`Repair all 3 forms: ${groupLink(world.destinationId)}`);
      expect(lastText()).toContain('3 deliveries failed in this form');

      await setOthers('failed', SOON, 'Careers', 'Contact', 'Events');
      expect([await at(SOON), await at(END - 1)]).toEqual([1, 1]);
      expect(receiver.bodies.map(({ form }) => form.name).sort()).toEqual([
        'Careers',
        'Contact',
        'Demo request',
        'Events',
      ]);
      expect((await world.listed())[0].messages[0]).toMatchObject({
        status: 'pending',
        sharedWith: 2,
        heldUntil: new Date(END).toISOString(),
      });

      expect([await at(END), await at(END + 10 * MINUTE)]).toEqual([2, 2]);
      const { subject, text, html } = world.mailbox.mails[1];
      expect(subject).toBe('Deliveries are not arriving for 3 forms: Outage at 127.0.0.1, and 1 other cause');
      expect(text).toMatch(
        /Outage at 127.0.0.1\n.*2 deliveries failed.*HTTP 500.*Careers.*Outage at 127.0.0.1:81.*HTTP 500.*Events/s,
      );
      const { id, formId } = world.others.Events;
      expect(text).toContain(`/forms/${formId}/activity#${id}\n  1 delivery failed; began 1 minute ago`);
      expect(text).toContain(groupLink(id));
      expect(text + html).not.toMatch(/ada@|hush|Foreign/);
      expect((await world.listed()).map(({ messages }) => messages[0])).toMatchObject(
        [2, 2, 2, 0].map((sharedWith) => ({
          status: 'sent',
          sentTo: [OWNER.email],
          sharedWith,
          heldUntil: null,
        })),
      );
    });

    it('has a first mail for each recipient and each workspace, however the address is spelt', async () => {
      await run(sql`update forms set notification_email = 'hr@example.org' where name = 'Careers'`);
      await run(
        sql`update forms set notification_email = ${OWNER.email.toUpperCase()} where name = 'Contact'`,
      );
      await setRows('failed', NOON);
      await at(NOON);
      await setOthers('failed', SOON, 'Careers', 'Contact', 'Foreign');
      await at(SOON);
      expect(told().sort()).toEqual(
        [
          ['hr@example.org', 'Careers'],
          [OWNER.email, 'Demo request'],
          [OWNER.email, 'Foreign'],
        ].sort(),
      );
      expect(await at(END)).toBe(4);
    });

    it('leaves out what was repaired while it waited, and mails it if it fails again that day', async () => {
      const receiver = await secondRoute();
      await setRows('failed', NOON);
      await at(NOON);
      await setOthers('failed', SOON, 'Careers', 'Contact');
      await at(SOON);
      await setOthers('delivered', SOON + MINUTE, 'Careers', 'Contact');
      expect(await at(END)).toBe(1);
      await setOthers('failed', NOON + HOUR, 'Contact');
      expect([await at(NOON + HOUR), await at(NOON + 2 * HOUR)]).toEqual([2, 2]);
      expect(told()[1]).toEqual([OWNER.email, 'Contact']);
      expect(receiver.requests).toHaveLength(3);
    });

    it('does not keep the rest waiting behind a first mail that is called off', async () => {
      await setRows('failed', NOON);
      await world.workers[0].raise(NOON);
      await setRows('delivered', SOON);
      await setOthers('failed', SOON, 'Careers', 'Contact');
      await at(SOON);
      expect(told()).toEqual([[OWNER.email, 'Careers', 'Contact']]);
    });

    it('loses nothing while mail is down, and then sends two mails', async () => {
      world.mailbox.objection = () => '421 4.3.2 Try later';
      await setRows('failed', NOON);
      await at(NOON);
      for (const [i, name] of ['Careers', 'Contact', 'Events'].entries()) {
        await setOthers('failed', NOON + (i + 1) * HOUR, name);
        await at(NOON + (i + 1) * HOUR);
      }
      world.mailbox.objection = () => undefined;
      await at(NOON + 4 * HOUR);
      expect(told().sort()).toEqual([
        [OWNER.email, 'Careers', 'Contact', 'Events'],
        [OWNER.email, 'Demo request'],
      ]);
    });

    it('sends a shared mail whose two minutes end after midnight', async () => {
      const late = Date.parse('2031-05-14T23:59Z');
      await setOthers('failed', late, 'Careers', 'Contact', 'Events');
      expect([await at(late), await at(late + SHARING_MS), await at(late + HOUR)]).toEqual([1, 2, 2]);
      expect(await world.listed()).toHaveLength(3);
    });
  });

  describe('the notice that all has arrived', () => {
    const LATER = NOON + HOUR;
    const ask = () => world.service.changeSettings(world.actor, { allClear: true });
    /** Requeued or settled, a row keeps the time at which it was first queued. */
    const move = (state, time, which = sql`true`) =>
      run(sql`update deliveries set state = ${state}, changed_at = ${time}, budget_started_at = ${time},
        due_at = ${state === 'retrying' ? time : null} where state in ('failed', 'retrying') and ${which}`);
    const FIRST_ROW = sql`id = (select id from deliveries order by id limit 1)`;

    it('comes once, for a first mail and its shared one, when the last delivery is there', async () => {
      await setRows('failed', NOON);
      await world.setOthers('failed', NOON, 'Careers', 'Contact');
      expect([await at(NOON), await at(NOON + SHARING_MS)]).toEqual([1, 2]);
      await ask();
      await move('retrying', LATER);
      await move('delivered', LATER, sql`not ${FIRST_ROW}`);
      expect(await at(LATER)).toBe(2);
      await move('delivered', LATER + MINUTE);
      expect([await at(LATER + MINUTE), await at(LATER + HOUR)]).toEqual([3, 3]);
      expect(world.mailbox.mails[2].subject).toBe('All arrived: 3 destinations');
      expect(lastText()).toMatch(/Nothing else in the workspace is failing.*Demo request to CRM/s);
    });

    it('says so while forms that the alert only counted are still in trouble', async () => {
      await ask();
      await setRows('failed', NOON);
      await world.setOthers('retrying', NOON, 'Careers', 'Contact', 'Foreign');
      expect(await at(NOON)).toBe(1);
      await move('delivered', NOON + MINUTE, sql`destination_id = ${world.destinationId}`);
      expect(await at(NOON + MINUTE)).toBe(2);
      expect(lastText()).toContain('2 forms still have trouble');
    });

    it('comes once after days of reminders, and counts a response that a Re-send brought', async () => {
      await ask();
      await setRows('failed', NOON);
      expect([await at(NOON), await at(NOON + DAY)]).toEqual([1, 2]);
      await move('skipped', LATER + DAY, FIRST_ROW);
      await run(sql`update deliveries set problem = ${toJson(SKIP_REASONS.superseded)} where ${FIRST_ROW}`);
      await move('delivered', LATER + DAY);
      expect([await at(LATER + DAY), await at(NOON + 2 * DAY)]).toEqual([3, 3]);
      expect(world.mailbox.mails[2].subject).toBe('All arrived: Demo request to CRM');
    });

    it('is off at first, and brings no old news when it is turned on', async () => {
      await setRows('failed', NOON);
      await at(NOON);
      await move('delivered', LATER);
      await at(LATER);
      await ask();
      expect(await at(LATER + MINUTE)).toBe(1);
      expect(await world.listed()).toMatchObject([{ arrived: true }]);
    });

    it.each([
      ['dismissed', LATER, () => move('skipped', LATER, FIRST_ROW)],
      ['deleted', LATER, () => run(sql`update deliveries set submission_id = null where ${FIRST_ROW}`)],
      // As after a purge, no row tells of it.
      ['purged', NOON + 91 * DAY, () => move('skipped', 0, FIRST_ROW)],
    ])('does not come when one delivery was %s', async (_, time, lose) => {
      const [{ submission_id }] = await run(sql`select submission_id from deliveries where ${FIRST_ROW}`);
      onTestFinished(() =>
        run(sql`update deliveries set submission_id = ${submission_id} where ${FIRST_ROW}`),
      );
      await ask();
      await setRows('failed', NOON);
      await at(NOON);
      await lose();
      await move('delivered', time, sql`submission_id is not null`);
      expect(await at(time)).toBe(1);
      expect(await run(sql`select ending from alerts`)).toEqual([{ ending: 'incomplete' }]);
    });

    it('does not come when a destination was removed, and its alert with it', async () => {
      await ask();
      await world.setOthers('failed', NOON, 'Careers', 'Contact');
      await at(NOON);
      await at(NOON + SHARING_MS);
      await run(sql`delete from alerts where destination_id = ${world.others.Contact.id}`);
      await move('delivered', LATER);
      expect(await at(LATER)).toBe(2);
    });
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
