import { MODES } from '@waybill/testing';
import { describe, expect, it } from 'vitest';
import { ELEVEN, EMAIL, NINE, productWithSchedulers, respondent, subscribe, TEN } from './booking.fixture';
import { bookingChangeTests } from './booking-changes.fixture';
import { rowsAbout } from './furnished.fixture';
import { contactTests } from './hubspot-contact.fixture';
import { post, times } from './intake.fixture';
import { addMember, newUser, newWorkspace } from './team.fixture';

describe.each(MODES)('booking, %s', (mode) => {
  const product = productWithSchedulers(mode);
  const { calcom, calendly } = product;

  describe('a HubSpot contact', () => contactTests(product));
  describe('a destination that is told of bookings', () => bookingChangeTests(product));

  it.each(['calendly', 'calcom'])(
    'follows a %s meeting into HubSpot as it is booked, moved and cancelled',
    async (provider) => {
      const ada = await respondent(product, provider);
      const { scheduler } = ada;
      const booked = scheduler.book(ada.link, NINE);
      expect(booked.meeting.query).toMatchObject({ name: 'Ada Lovelace', email: EMAIL });

      expect(await scheduler.deliver(booked)).toEqual([204]);
      await ada.expectStatuses('delivered');
      expect(ada.inHubSpot()).toEqual(['booked', NINE]);
      const { bookedAt } = await ada.booking();

      const moved = scheduler.reschedule(booked.meeting, TEN);
      await scheduler.deliver(moved);
      await ada.expectStatuses('delivered', 'delivered');
      expect(ada.inHubSpot()).toEqual(['booked', TEN]);

      await scheduler.deliver(scheduler.cancel(moved.meeting));
      for (const replayed of [booked, moved]) await scheduler.deliver(replayed);
      await ada.expectStatuses('delivered', 'delivered', 'delivered');
      expect(ada.inHubSpot()).toEqual(['cancelled', undefined]);
      expect(await ada.booking()).toEqual({
        provider,
        id: moved.meeting.id,
        status: 'cancelled',
        verified: true,
        rescheduled: true,
        startsAt: TEN,
        bookedAt,
      });
      const { key } = await ada.admin.get(`/deliveries/${(await ada.rows())[2].id}`);
      expect(key).toBe(`submission:${ada.submissionId}:booking:hubspot:0:change:2`);

      await ada.admin.post(`/submissions/${ada.submissionId}/resend`, {});
      expect((await ada.detail()).deliveries.slice(-2)).toMatchObject([
        { event: 'complete', resend: 1 },
        { event: 'booking' },
      ]);
    },
  );

  it('makes one booking and one delivery of reports that race from browser and scheduler', async () => {
    const ada = await respondent(product, 'calcom');
    const booked = calcom.book(ada.link, NINE);
    await times(10, (i) =>
      i % 2 ? calcom.deliver(booked) : ada.report({ id: booked.meeting.id, startsAt: NINE }),
    );
    await ada.report({ id: booked.meeting.id, status: 'cancelled', startsAt: TEN });

    await ada.expectStatuses('delivered');
    expect(await ada.booking()).toMatchObject({ status: 'booked', verified: true, startsAt: NINE });
    expect(
      await product.instance.sql(`select 1 from bookings where submission_id = '${ada.submissionId}'`),
    ).toHaveLength(1);
  });

  it("syncs the browser's word, then the time that only Calendly's webhook gives", async () => {
    const ada = await respondent(product, 'calendly');
    const booked = calendly.book(ada.link, NINE);
    await ada.admin.patch(`/forms/${ada.formId}`, { closed: true });
    expect((await ada.report({ id: booked.meeting.id })).body).toEqual({ submissionId: ada.submissionId });
    await ada.expectStatuses('delivered');
    expect(await ada.booking()).toMatchObject({ verified: false, startsAt: null });
    expect(ada.inHubSpot()).toEqual(['booked', undefined]);

    await calendly.deliver(booked);
    await ada.expectStatuses('delivered', 'delivered');
    expect(ada.inHubSpot()).toEqual(['booked', NINE]);
  });

  it('lets a waiting delivery carry the latest change, and follows one in flight with another', async () => {
    const ada = await respondent(product, 'calcom', { destination: { paused: true } });
    const booked = calcom.book(ada.link, NINE);
    const moved = calcom.reschedule(booked.meeting, TEN);
    for (const happening of [booked, moved]) await calcom.deliver(happening);
    await ada.expectStatuses('queued');
    await ada.change({ paused: false });
    await ada.expectStatuses('delivered');
    expect(ada.inHubSpot()).toEqual(['booked', TEN]);

    let release;
    const writes = () => ada.portal.requestsTo('contacts').length;
    const before = writes();
    ada.portal.fail('contacts', { until: new Promise((resolve) => (release = resolve)) });
    const again = calcom.reschedule(moved.meeting, NINE);
    await calcom.deliver(again);
    await expect.poll(writes).toBeGreaterThan(before);
    await calcom.deliver(calcom.reschedule(again.meeting, ELEVEN));
    release();
    await ada.expectStatuses('delivered', 'delivered', 'delivered');
    expect(ada.inHubSpot()).toEqual(['booked', ELEVEN]);
  });

  it('loses no change to an older delivery that waits for its retry', async () => {
    const ada = await respondent(product, 'calcom', { destination: { paused: true } });
    const booked = calcom.book(ada.link, NINE);
    await calcom.deliver(booked);
    const [{ id }] = await ada.rows();
    const later = Date.now() + 3_600_000;
    await product.instance.sql(`update deliveries set lease_until = ${later} where id = '${id}'`);
    const moved = calcom.reschedule(booked.meeting, TEN);
    await calcom.deliver(moved);
    const [, second] = await ada.rows();
    await product.instance.sql(
      `update deliveries set lease_until = null, state = 'retrying', due_at = ${later} where id = '${id}'`,
    );
    await product.instance.sql(`update deliveries set lease_until = ${later} where id = '${second.id}'`);

    await calcom.deliver(calcom.reschedule(moved.meeting, ELEVEN));
    await ada.expectStatuses('retrying', 'queued', 'queued');
  });

  it('is skipped, once and with the reason, when HubSpot was turned off meanwhile, and can be sent later', async () => {
    const ada = await respondent(product, 'calcom');
    await expect.poll(() => ada.portal.contact(EMAIL)).toBeDefined();
    await ada.change({ enabled: false });
    await ada.addHubSpot({ enabled: false });
    const booked = calcom.book(ada.link, NINE);
    for (const happening of [booked, calcom.reschedule(booked.meeting, TEN)]) await calcom.deliver(happening);
    expect(await ada.rows()).toMatchObject([{ status: 'skipped', error: 'The destination was turned off.' }]);
    expect(ada.inHubSpot()).toEqual([undefined, undefined]);

    await ada.change({ enabled: true });
    const backfill = () => ada.admin.post(`/destinations/${ada.destination.id}/backfill`, {});
    await backfill();
    await ada.expectStatuses('skipped', 'delivered');
    expect(ada.inHubSpot()).toEqual(['booked', TEN]);
    expect((await backfill()).count).toBe(0);
  });

  it('is skipped when a condition came while it waited, and is then counted among past responses', async () => {
    const ada = await respondent(product, 'calcom', { destination: { paused: true } });
    await calcom.deliver(calcom.book(ada.link, NINE));
    await ada.change({ paused: false, condition: { type: 'answer', key: 'name', operator: 'not_answered' } });
    await ada.expectStatuses('skipped');
    expect(ada.portal.contact(EMAIL)).toBeUndefined();

    await ada.change({ condition: null });
    const counted = await ada.admin.get(`/destinations/${ada.destination.id}/backfill`);
    expect(counted).toMatchObject({ responseCount: 1, bookingCount: 1 });
  });

  it('goes again with Re-send', async () => {
    const ada = await respondent(product, 'calcom');
    await calcom.deliver(calcom.book(ada.link, NINE));
    await ada.expectStatuses('delivered');
    const written = ada.inHubSpot();
    delete ada.portal.contact(EMAIL).properties.meeting_start;

    await ada.admin.post(`/submissions/${ada.submissionId}/resend`, {});
    await ada.expectStatuses('delivered', 'delivered');
    expect(ada.inHubSpot()).toEqual(written);
  });

  it('goes only to destinations that take bookings and whose condition holds, and not from Spam', async () => {
    const ada = await respondent(product, 'calcom', { request: { honeypot: 'x' } });
    await ada.addHubSpot({ config: { note: false } });
    await ada.addHubSpot({ condition: { type: 'answer', key: 'name', operator: 'is', value: 'Bob' } });
    await calcom.deliver(calcom.book(ada.link, NINE));
    expect(await ada.rows()).toEqual([]);

    await ada.admin.post(`/forms/${ada.formId}/submissions/not-spam`, { submissionIds: [ada.submissionId] });
    await ada.expectStatuses('delivered');
    expect(await ada.rows()).toMatchObject([{ destinationId: ada.destination.id }]);
  });

  it('syncs a request only once the host has confirmed it', async () => {
    const ada = await respondent(product, 'calcom');
    const [first, second] = [NINE, TEN].map((time) => calcom.request(ada.link, time));
    await calcom.deliver(first);
    expect(await ada.booking()).toMatchObject({ status: 'pending' });
    for (const happening of [calcom.reject(first.meeting), second]) await calcom.deliver(happening);
    expect(await ada.rows()).toEqual([]);

    await calcom.deliver(calcom.confirm(second.meeting));
    await ada.expectStatuses('delivered');
    expect(ada.inHubSpot()).toEqual(['booked', TEN]);
  });

  it('gives up the first time when a move awaits the host, and follows it to its cancellation', async () => {
    const ada = await respondent(product, 'calcom');
    const booked = calcom.book(ada.link, NINE);
    await calcom.deliver(booked);
    await ada.expectStatuses('delivered');
    const moved = calcom.requestMove(booked.meeting, TEN);
    await calcom.deliver(moved);
    await ada.expectStatuses('delivered', 'delivered');
    expect(ada.inHubSpot()).toEqual([undefined, undefined]);

    await calcom.deliver(calcom.cancel(moved.meeting));
    await ada.expectStatuses('delivered', 'delivered', 'delivered');
    expect(ada.inHubSpot()).toEqual(['cancelled', undefined]);
    expect(await ada.booking()).toMatchObject({ status: 'cancelled', rescheduled: true, startsAt: TEN });
  });

  it('syncs a paid booking once it is paid and, where that is needed, confirmed', async () => {
    const ada = await respondent(product, 'calcom');
    const [first, second] = [NINE, TEN].map((time) => calcom.beginPayment(ada.link, time));
    for (const happening of [first, calcom.pay(first.meeting, { requiresConfirmation: true }), second])
      await calcom.deliver(happening);
    expect([(await ada.booking()).status, await ada.rows()]).toEqual(['pending', []]);

    await calcom.deliver(calcom.pay(second.meeting));
    await ada.expectStatuses('delivered');
    expect(ada.inHubSpot()).toEqual(['booked', TEN]);
  });

  it('takes in the events that overtook the one with its token', async () => {
    const ada = await respondent(product, 'calcom');
    const begun = calcom.beginPayment(ada.link, NINE);
    const paid = calcom.pay(begun.meeting);
    const moved = calcom.reschedule(begun.meeting, TEN);
    const again = calcom.reschedule(moved.meeting, ELEVEN);
    for (const happening of [calcom.cancel(again.meeting), again, moved, paid, begun])
      await calcom.deliver(happening);
    expect(await ada.booking()).toMatchObject({
      status: 'cancelled',
      id: again.meeting.id,
      startsAt: ELEVEN,
    });
  });

  it('counts the bookings that a scheduler has left unverified since its last event', async () => {
    const [other, ada] = [await respondent(product, 'calendly'), await respondent(product, 'calendly')];
    const count = async () => (await ada.admin.get('/scheduler-webhooks')).items[0].unverifiedCount;
    const booked = calendly.book(ada.link, NINE);
    await ada.report({ id: booked.meeting.id });
    await other.report({ id: 'elsewhere' });
    await product.instance.sql(`update scheduler_webhooks set created_at = 0 where id = '${ada.webhook.id}'`);
    expect(await count()).toBe(0);
    await product.instance.sql(`update bookings set booked_at = booked_at - 3600000
      where submission_id in ('${ada.submissionId}', '${other.submissionId}')`);
    expect(await count()).toBe(1);

    const viewer = await addMember(ada.admin, await newUser(product.instance), 'viewer');
    await ada.admin.request('PUT', `/forms/${ada.formId}/access`, { restricted: true });
    expect((await viewer.get('/scheduler-webhooks')).items).toMatchObject([{ unverifiedCount: 0 }]);
    expect(await count()).toBe(1);

    await calendly.deliver(calendly.book(calendly.link, TEN));
    expect(await count()).toBe(0);
  });

  it("records a scheduler's webhook when it is added and removed, without its secret", async () => {
    const admin = await newWorkspace(product.admin);
    const [first, second] = [
      await subscribe(product, admin, 'calcom'),
      await subscribe(product, admin, 'calendly'),
    ];
    for (let tries = 0; tries < 2; tries++) await admin.request('DELETE', `/scheduler-webhooks/${first.id}`);
    const { items } = await admin.get('/audit?action=scheduler_webhook');
    expect(items).toMatchObject([
      { action: 'scheduler_webhook.removed', target: { id: first.id }, details: { provider: 'calcom' } },
      { action: 'scheduler_webhook.created', target: { id: second.id, name: second.label } },
      { action: 'scheduler_webhook.created', target: { id: first.id } },
    ]);
    expect(JSON.stringify(items)).not.toContain(first.secret);
  });

  it("refuses a browser's report without its token, with bad values, or past the limit", async () => {
    const ada = await respondent(product, 'calcom', { destination: { paused: true } });
    const otherForm = await ada.admin.createForm();
    const { submissionId: other } = (await ada.admin.trySubmit(ada.formId)).body;
    for (const [field, claim] of [
      ['token', { token: ada.bookingToken.replace(ada.submissionId, other) }],
      ['token', { token: '' }],
      ['token', { provider: 'calendly' }],
      ['id', { id: 'https://example.com/1' }],
      ['startsAt', { startsAt: '2031-01-14 09:00' }],
    ])
      expect((await ada.report({ id: 'a', ...claim })).body).toMatchObject({
        status: 400,
        errors: [{ field }],
      });
    expect((await ada.report({ id: 'a' }, otherForm)).status).toBe(404);
    expect(await ada.booking()).toBeNull();

    const replies = await times(11, (i) => ada.report({ id: `id${i}` }));
    expect(replies.map(({ status }) => status).sort()).toEqual([...Array(10).fill(200), 409]);
    await calcom.deliver(calcom.book(ada.link, NINE));
    expect(await ada.booking()).toMatchObject({ verified: true });
  });

  it('refuses a webhook that is unsigned, wrongly signed or stale, and shows that', async () => {
    const ada = await respondent(product, 'calendly');
    const booked = calendly.book(ada.link, NINE);
    expect(await calendly.deliver(booked, Date.now() - 200_000)).toEqual([401]);
    expect((await post(ada.webhook.url, JSON.stringify(booked.webhooks[0]))).status).toBe(401);
    expect((await post(ada.webhook.url)).status).toBe(401);
    calendly.subscriptions[0].secret = 'another';
    expect(await calendly.deliver(booked)).toEqual([401]);
    expect(await ada.booking()).toBeNull();

    const { url, secret } = await subscribe(product, ada.admin, 'calcom');
    calcom.subscriptions = ['', 'another', secret].map((each) => ({ url, secret: each }));
    expect(await calcom.ping()).toEqual([401, 401, 204]);
    expect(await calcom.deliver({ webhooks: [{ triggerEvent: 'BOOKING_CREATED' }] })).toEqual([
      401, 401, 400,
    ]);
    expect((await ada.admin.get('/scheduler-webhooks')).items).toMatchObject([
      { provider: 'calendly', lastRefusedAt: expect.any(String), lastEventAt: null },
      { provider: 'calcom', lastEventAt: expect.any(String) },
    ]);
  });

  it("drops bookings that no form led to, and those told to another workspace's webhook", async () => {
    const ada = await respondent(product, 'calcom');
    const stray = calcom.book(calcom.link, NINE);
    expect(await calcom.deliver(stray)).toEqual([204]);
    expect(await rowsAbout(product.instance, [stray.meeting.id])).toEqual([]);
    const booked = calcom.book(ada.link, NINE);
    await calcom.deliver(booked);

    await subscribe(product, await newWorkspace(product.admin), 'calcom');
    for (const happening of [calcom.cancel(booked.meeting), calcom.book(ada.link, TEN)])
      expect(await calcom.deliver(happening)).toEqual([204]);
    expect(await ada.booking()).toMatchObject({ status: 'booked', startsAt: NINE });
  });

  it('is erased with its response, and not brought back by a later report', async () => {
    const ada = await respondent(product, 'calendly');
    const booked = calendly.book(ada.link, '2033-03-03T03:33:00.000Z');
    await calendly.deliver(booked);
    await ada.expectStatuses('delivered');
    const traces = () => rowsAbout(product.instance, [booked.meeting.id, '2033-03-03']);
    expect(await traces()).not.toEqual([]);

    await ada.admin.delete(`/submissions/${ada.submissionId}`);
    expect(await calendly.deliver(calendly.cancel(booked.meeting))).toEqual([204]);
    expect((await ada.report({ id: booked.meeting.id })).status).toBe(404);
    expect(await traces()).toEqual([]);
  });

  it('subscribes at Calendly as widely as the token allows, keeps no secret readable, and unsubscribes', async () => {
    const admin = await newWorkspace(product.admin);
    const add = (token) => admin.request('POST', '/scheduler-webhooks', { provider: 'calendly', token });
    expect((await add('wrong')).body.detail).toContain('does not accept this token');
    expect((await add(calendly.issueToken('free'))).body.detail).toMatch(/paid plan.*Please upgrade/);
    const token = calendly.issueToken('member');
    await add(` Bearer ${token}\n`);
    await add(calendly.issueToken());

    const { items } = await admin.get('/scheduler-webhooks');
    expect(items.map(({ label }) => label)).toEqual([
      'Grace Hopper (own events)',
      'Grace Hopper (whole organization)',
    ]);
    const secrets = [token, ...calendly.subscriptions.map(({ secret }) => secret)];
    expect(await rowsAbout(product.instance, secrets)).toEqual([]);
    for (const secret of secrets)
      expect(JSON.stringify(items) + product.instance.output).not.toContain(secret);

    await admin.delete(`/scheduler-webhooks/${items[0].id}`);
    expect(await calendly.deliver(calendly.book(calendly.link, NINE))).toEqual([410, 204]);
  });

  it("is offered by the earned ending alone, in the hosted page's policy and after a plain post", async () => {
    const { admin } = product;
    const ending = {
      scheduler: { provider: 'calcom', url: calcom.link },
      redirectUrl: `${calcom.url}/after`,
    };
    const when = { type: 'answer', key: 'message', operator: 'answered' };
    const formId = await admin.createForm({ outcomes: [{ id: 'hot', name: 'Hot', when, ending }] });
    const page = `${admin.url}/f/${formId}`;
    expect((await fetch(page)).headers.get('content-security-policy')).toContain(`frame-src ${calcom.url}`);
    expect(await (await fetch(`${admin.url}/public/v1/forms/${formId}`)).text()).not.toContain(calcom.url);
    expect((await admin.trySubmit(formId)).body).toEqual({
      submissionId: expect.any(String),
      ending: { title: 'Thank you' },
    });

    const { headers } = await post(page, new URLSearchParams({ email: EMAIL, message: 'Soon' }));
    const html = await (await fetch(admin.url + headers.get('location'))).text();
    expect(html).not.toContain('example.com');
    await subscribe(product, admin, 'calcom');
    await calcom.deliver(calcom.book(/href="([^"]*acme[^"]*)"/.exec(html)[1], NINE));
    const { booking } = await admin.get(`/submissions/${headers.get('location').split('/').at(-1)}`);
    expect(booking).toMatchObject({ verified: true, startsAt: NINE });
  });
});
