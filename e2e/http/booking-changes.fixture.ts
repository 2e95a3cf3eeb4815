import { expect, it } from 'vitest';
import { ELEVEN, EMAIL, NINE, respondent, TEN } from './booking.fixture';
import { rowsAbout } from './furnished.fixture';
import { GRACE } from './identity.fixture';
import { startReceiver } from './product.fixture';

const NOBODY = { type: 'answer', key: 'email', operator: 'is', value: 'nobody@example.com' };

/** Destinations that are told of each change of a booking. */
export function bookingChangeTests(product) {
  const { calcom } = product;

  async function withWebhook(settings = {}, options = {}) {
    const ada = await respondent(product, 'calcom', options);
    const { admin, formId } = ada;
    const receiver = await startReceiver();
    const { id } = await admin.post(`/forms/${formId}/destinations`, {
      kind: 'webhook',
      config: { url: receiver.url, triggerOn: ['booking'] },
      ...settings,
    });
    const rows = async () => (await ada.rows()).filter(({ destinationId }) => destinationId === id);
    let meeting;
    const tell = async (event) => {
      ({ meeting } = event);
      await calcom.deliver(event);
    };
    return {
      ...ada,
      id,
      receiver,
      rows,
      book: () => tell(calcom.book(ada.link, NINE)),
      move: (time) => tell(calcom.reschedule(meeting, time)),
      cancel: () => tell(calcom.cancel(meeting)),
      change: (changes) => admin.patch(`/destinations/${id}`, changes),
      expectStatuses: (...statuses) =>
        expect.poll(async () => (await rows()).map(({ status }) => status)).toEqual(statuses),
    };
  }

  it('sends each change under its own key, in order and in the same bytes, through an outage', async () => {
    const ada = await withWebhook({}, { signedAs: GRACE });
    const { admin, receiver } = ada;
    const bystander = await startReceiver();
    await admin.addWebhook(ada.formId, bystander.url);
    receiver.answer(503);
    await ada.book();
    await ada.expectStatuses('retrying');
    await ada.move(TEN);
    await ada.cancel();
    receiver.answer(200);
    await admin.post(`/destinations/${ada.id}/retry`, {});
    await ada.expectStatuses('delivered', 'delivered', 'delivered');

    const key = `submission:${ada.submissionId}:booking:webhook:0`;
    const sent = [...new Set(receiver.requests.map(({ body }) => body))];
    expect(receiver.keys.slice(-4)).toEqual([key, key, `${key}:change:1`, `${key}:change:2`]);
    expect(sent.map((body) => JSON.parse(body))).toMatchObject([
      {
        type: 'form.booking',
        data: { email: EMAIL },
        booking: { change: 'made', sequence: 1, startsAt: NINE },
      },
      { booking: { change: 'moved', sequence: 2, startsAt: TEN, previousStartsAt: NINE } },
      { booking: { change: 'cancelled', sequence: 3, status: 'cancelled', startsAt: TEN } },
    ]);
    expect(sent.map((body) => JSON.parse(body).respondent)).toEqual([GRACE, GRACE, GRACE]);
    expect(receiver.requests[0].headers['x-forms-event']).toBe('form.booking');
    expect(bystander.requests).toEqual([]);
    const { transcript } = await admin.get(`/deliveries/${(await ada.rows())[0].id}`);
    expect(transcript[0].request.body).toBe(sent[0]);
    expect((await ada.detail()).destinations).toContainEqual({ destinationId: ada.id, status: 'delivered' });

    await admin.delete(`/submissions/${ada.submissionId}`);
    const left = await rowsAbout(product.instance, [ada.id]);
    expect(left.filter((row) => [NINE, TEN, GRACE.id].some((text) => row.includes(text)))).toEqual([]);
  });

  it('takes back a booking that it told of, with the answers it had, when the condition no longer holds', async () => {
    const sessionId = crypto.randomUUID();
    const condition = { type: 'answer', key: 'email', operator: 'is', value: EMAIL };
    const ada = await withWebhook({ condition }, { request: { sessionId } });
    await ada.book();
    await ada.expectStatuses('delivered');
    const resubmit = (email) => ada.admin.submit(ada.formId, { sessionId, answers: { email } });
    await resubmit('excluded@example.com');
    await ada.move(TEN);
    await ada.change({ paused: true, condition: NOBODY });
    await ada.cancel();
    await resubmit('also-excluded@example.com');
    await ada.change({ paused: false });

    await ada.expectStatuses('delivered', 'delivered');
    expect(ada.receiver.bodies[1]).toMatchObject({
      booking: { change: 'cancelled' },
      data: { email: EMAIL },
    });
  });

  it('keeps a cancellation from a destination whose condition kept out the booking', async () => {
    const ada = await withWebhook({ paused: true });
    await ada.book();
    await ada.cancel();
    await ada.change({ paused: false, condition: NOBODY });
    await ada.expectStatuses('skipped', 'skipped');
    expect(ada.receiver.requests).toEqual([]);
  });

  it('tells what was missed as a past response, once, and repeats it on a re-send', async () => {
    const ada = await withWebhook({ enabled: false });
    const { admin, id } = ada;
    await ada.book();
    await ada.move(TEN);
    await ada.change({ enabled: true });
    const backfill = async () => (await admin.post(`/destinations/${id}/backfill`, {})).count;
    expect([await backfill(), await backfill()]).toEqual([1, 0]);
    await ada.expectStatuses('delivered');
    await ada.move(ELEVEN);
    await ada.change({ config: { triggerOn: ['complete', 'booking'] } });
    await admin.post(`/submissions/${ada.submissionId}/resend`, { destinationIds: [id] });
    await ada.expectStatuses('delivered', 'delivered', 'delivered');

    const bookings = ada.receiver.bodies.flatMap(({ booking }) => booking ?? []);
    expect(bookings).toMatchObject([
      { change: 'made', startsAt: TEN, sequence: 1 },
      { change: 'moved', startsAt: ELEVEN, previousStartsAt: TEN, sequence: 2 },
      { change: 'moved', startsAt: ELEVEN, previousStartsAt: TEN, sequence: 3 },
    ]);

    await ada.change({ config: { triggerOn: ['complete'] } });
    await ada.cancel();
    await ada.change({ config: { triggerOn: ['booking'] } });
    expect([await backfill(), await backfill()]).toEqual([1, 0]);
    await expect.poll(() => ada.receiver.bodies.at(-1).booking).toMatchObject({ change: 'cancelled' });
  });

  it('holds the booking of a response in Spam until it is not spam, and tests with a sample', async () => {
    const ada = await withWebhook({}, { request: { honeypot: 'filled' } });
    const { admin, receiver } = ada;
    await ada.book();
    const { deliveryId } = await admin.post(`/destinations/${ada.id}/test`, {});
    await expect.poll(() => admin.get(`/deliveries/${deliveryId}`)).toMatchObject({ status: 'delivered' });
    expect(receiver.bodies).toMatchObject([{ type: 'form.booking', test: true, phase: 'complete' }]);

    await ada.change({ config: { triggerOn: ['complete', 'booking'] } });
    await admin.post(`/destinations/${ada.id}/test?event=booking`, {});
    await expect.poll(() => receiver.bodies[1]).toMatchObject({ type: 'form.booking', test: true });
    expect(
      (await admin.request('POST', `/destinations/${ada.destination.id}/test?event=booking`)).status,
    ).toBe(400);

    await admin.post(`/forms/${ada.formId}/submissions/not-spam`, { submissionIds: [ada.submissionId] });
    await ada.expectStatuses('delivered');
    expect(receiver.bodies.at(-1).booking).toMatchObject({ change: 'made', startsAt: NINE });
  });

  it('fills a custom request with each change', async () => {
    const receiver = await startReceiver();
    const body = { what: '{{ booking.change }}', at: '{{ booking.startsAt }}', who: '{{ answers.email }}' };
    const ada = await withWebhook({
      kind: 'request',
      config: { url: receiver.url, body, triggerOn: ['booking'] },
    });
    await ada.book();
    await ada.move(TEN);
    await ada.expectStatuses('delivered', 'delivered');
    expect(receiver.bodies).toEqual([
      { what: 'made', at: NINE, who: EMAIL },
      { what: 'moved', at: TEN, who: EMAIL },
    ]);
    expect(new Set(receiver.requests.map(({ headers }) => headers['idempotency-key'])).size).toBe(2);
  });

  it('posts to Slack, and not again for a new destination on the same channel', async () => {
    const ada = await respondent(product, 'calcom');
    const { admin, formId } = ada;
    const team = product.slack.addAccount();
    const { id: connectionId } = await admin.post('/connections', {
      provider: 'slack',
      token: team.issueToken(),
    });
    const config = { channelId: team.leads.id, triggerOn: ['booking'] };
    const add = () => admin.post(`/forms/${formId}/destinations`, { kind: 'slack', connectionId, config });
    await add();
    await calcom.deliver(calcom.book(ada.link, NINE));
    await ada.expectStatuses('delivered', 'delivered');
    const [{ text, blocks }] = team.leads.messages;
    expect(text).toMatch(/^Meeting booked: /);
    expect(blocks[1].text.text).toContain(`<!date^${Date.parse(NINE) / 1000}^`);

    expect(await admin.post(`/destinations/${(await add()).id}/backfill`, {})).toMatchObject({ count: 0 });
  });
}
