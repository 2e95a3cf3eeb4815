import { randomUUID } from 'node:crypto';
import { sql } from '@waybill/database';
import { AbandonedResponses, noteActivity, RepairService, Retention, TestSender } from '@waybill/delivery';
import { DAY, MINUTE, SKIP_REASONS } from '@waybill/domain';
import { SelectionService } from '@waybill/submissions';
import { DATABASES } from '@waybill/testing';
import { describe, expect, it } from 'vitest';
import { engineOn } from './engine.fixture';

const ONLY = { abandoned: { afterMinutes: 30, only: true } };
const TOO = { abandoned: { afterMinutes: 30 } };
const partial = (message = 'Hello', more = {}) => ({
  sessionId: randomUUID(),
  phase: 'partial',
  answers: { message },
  ...more,
});
const typesAt = ({ bodies }) => bodies.map(({ type, phase }) => `${type} ${phase}`);

describe.each(DATABASES)('abandoned responses, %s', (name) => {
  const world = engineOn(name);
  const { newWebhook, workspaceId } = world;
  async function wait(minutes) {
    await world.pass(minutes * MINUTE);
    await Promise.all(world.workers.map((worker) => worker.get(AbandonedResponses).queueDue()));
    await world.rest();
  }
  const thenRest = (work) => work.finally(world.rest);

  it('go once, under their own key, whichever worker finds them, and change nothing for another destination', async () => {
    const { id, formId, receiver, submit, detail } = await newWebhook(TOO);
    const other = await newWebhook({ formId, config: { triggerOn: ['partial', 'complete'] } });
    const request = partial();
    const submissionId = await submit(request);
    await wait(29);
    expect(receiver.bodies).toEqual([]);
    await world.kill();
    await Promise.all([world.addWorker(), world.addWorker()]);
    await wait(1);
    const key = `submission:${submissionId}:abandoned:webhook:0`;
    expect(receiver.bodies).toMatchObject([{ id: key, type: 'form.abandoned', data: { message: 'Hello' } }]);
    expect(receiver.requests[0].headers['x-forms-event']).toBe('form.abandoned');
    const shown = await detail(submissionId);
    expect(shown).toMatchObject({ destinationId: id, event: 'abandoned', key });
    expect(JSON.parse(shown.transcript[0].request.body)).toEqual(receiver.bodies[0]);

    // Also once its delivery has been purged.
    await world.pass(91 * DAY);
    await world.get(Retention).purge();
    await submit({ ...request, answers: { message: 'Back again' } });
    await wait(30);
    await submit({ ...request, phase: 'complete' });
    expect(typesAt(receiver)).toEqual(['form.abandoned partial', 'form.submission complete']);
    expect(typesAt(other.receiver)).toEqual(['form.submission partial', 'form.submission complete']);
  });

  it('wait anew after any activity, even where a delivery is held by a pause', async () => {
    const { formId, receiver, submit, change, rows } = await newWebhook({ ...ONLY, paused: true });
    const request = partial();
    const submissionId = await submit(request);
    await wait(20);
    await world.database.transaction((tx) => noteActivity(tx, { submissionId, formId }));
    await wait(29);
    expect(await rows()).toEqual([]);
    await wait(1);
    await submit({ ...request, answers: { message: 'More' } });
    await change({ paused: false });
    expect(await rows()).toMatchObject([{ status: 'skipped', error: SKIP_REASONS.cameBack.summary }]);
    await wait(30);
    expect(receiver.bodies.map(({ data }) => data.message)).toEqual(['More']);
  });

  it('never go for a response that was completed first: before its time, in a pause, or after a failure', async () => {
    const { id, receiver, submit, change, card, detail } = await newWebhook(ONLY);
    const [early, failed, paused, unseen] = [partial(), partial(), partial(), partial()];
    const complete = (request, more) => submit({ ...request, phase: 'complete', ...more });
    await submit(early);
    await complete(early);
    receiver.behaviour = (response) => response.writeHead(500).end();
    const [failedId, unseenId] = [await submit(failed), await submit(unseen)];
    await wait(30);
    await wait(1);
    expect(await card()).toMatchObject({ failedCount: 2 });
    await change({ paused: true });
    await submit(paused);
    await wait(30);
    const attempts = receiver.requests.length;
    await Promise.all([complete(failed), complete(paused)]);
    // In Spam, so that intake does not look at its deliveries.
    await complete(unseen, { honeypot: 'x' });
    await change({ paused: false });
    await thenRest(world.get(RepairService).retryDestination(world.actor, id));
    await wait(30);

    expect(receiver.requests).toHaveLength(attempts);
    expect(await card()).toMatchObject({ failedCount: 0, waitingCount: 0 });
    for (const each of [failedId, unseenId])
      expect(await detail(each)).toMatchObject({ status: 'skipped', error: SKIP_REASONS.completed.summary });
  });

  it('go only where a person chooses, once they were finished as another response', async () => {
    const { id, receiver, submit, rows } = await newWebhook({
      abandoned: { afterMinutes: 43_200, only: true },
    });
    const [finished] = [await submit(partial('finished')), await submit(partial('left'))];
    await world.query(sql`update submissions set continued_revision_id = revision_id where id = ${finished}`);
    await wait(43_200);
    expect(await rows()).toHaveLength(1);
    await thenRest(world.get(SelectionService).resend(world.actor, finished, [id]));
    expect(receiver.bodies.map(({ data }) => data.message)).toEqual(['left', 'finished']);
  });

  it('leave out Spam and what the condition excludes', async () => {
    const condition = { type: 'answer', key: 'message', operator: 'contains', value: 'yes' };
    const { receiver, submit, card } = await newWebhook({ ...ONLY, condition });
    const turnsOut = partial('yes, at first');
    await Promise.all(
      [partial('yes'), partial('no'), partial('yes, spam', { honeypot: 'x' }), turnsOut].map((each) =>
        submit(each),
      ),
    );
    await submit({ ...turnsOut, answers: { message: 'yes, then spam' }, honeypot: 'x' });
    await wait(30);
    expect(receiver.bodies.map(({ data }) => data.message)).toEqual(['yes']);
    expect(await card()).toMatchObject({ excludedCount: 1 });
  });

  it('follow a changed time, and come from the past only when a person asks', async () => {
    const { id, receiver, submit, change } = await newWebhook();
    const [, imported] = [await submit(partial('before')), await submit(partial('imported'))];
    await world.query(sql`update submissions set imported_at = 1 where id = ${imported}`);
    await change(ONLY);
    await submit(partial('while on'));
    await change({ abandoned: null });
    await change(ONLY);
    await submit(partial('since'));
    await wait(10);
    await change({ abandoned: { afterMinutes: 10, only: true } });
    await wait(0);
    await submit(partial('just now'));
    const sent = () => receiver.bodies.map(({ data }) => data.message).sort();
    expect(sent()).toEqual(['since']);

    expect(await world.get(RepairService).countBackfill(workspaceId, id, {})).toMatchObject({
      responseCount: 2,
    });
    await thenRest(world.get(RepairService).backfill(world.actor, id));
    expect(sent()).toEqual(['before', 'since', 'while on']);
    expect(new Set(typesAt(receiver))).toEqual(new Set(['form.abandoned partial']));
  });

  it('are re-sent only once abandoned, and have a test of their own', async () => {
    const { id, receiver, submit } = await newWebhook(ONLY);
    const submissionId = await submit(partial());
    const resend = () => thenRest(world.get(SelectionService).resend(world.actor, submissionId));
    expect(await resend()).toMatchObject({ count: 0 });
    await wait(30);
    await resend();
    await thenRest(world.get(TestSender).send(world.actor, id));
    expect(receiver.bodies).toMatchObject([
      { type: 'form.abandoned' },
      { type: 'form.abandoned', id: `submission:${submissionId}:abandoned:webhook:0:resend:1` },
      { type: 'form.abandoned', test: true },
    ]);
  });

  it('are not left waiting for a response that completes as its time runs out', async () => {
    const { receiver, store, rows } = await newWebhook({ ...ONLY, paused: true });
    const requests = Array.from({ length: 20 }, () => partial());
    await Promise.all(requests.map((request) => store(request)));
    await world.pass(30 * MINUTE);
    const finishing = requests.slice(10).map((request) => store({ ...request, phase: 'complete' }));
    await Promise.all([world.get(AbandonedResponses).queueDue(), ...finishing]);
    const waiting = (await rows()).filter(({ status }) => status === 'queued').map((row) => row.submissionId);
    const finished = await Promise.all(finishing);
    expect([waiting.length, waiting.filter((id) => finished.includes(id)), receiver.bodies]).toEqual([
      10,
      [],
      [],
    ]);
  });
});
