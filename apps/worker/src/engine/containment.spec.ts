import { sql } from '@waybill/database';
import { Payloads, RepairService } from '@waybill/delivery';
import { WebhookKind } from '@waybill/destinations';
import { MINUTE, SECOND } from '@waybill/domain';
import { GridService, SelectionService } from '@waybill/submissions';
import { DATABASES } from '@waybill/testing';
import { describe, expect, it } from 'vitest';
import { engineOn, refuse } from './engine.fixture';

describe.each(DATABASES)('a fault stays where it arose, %s', (name) => {
  const world = engineOn(name);
  const { newWebhook, live, query } = world;
  const isOnce = ({ keys }) => new Set(keys).size === keys.length;

  it.for([
    ['cut answers', (id) => sql`update revisions set answers = '{"message":"He' where submission_id = ${id}`],
    [
      'answers that are no object',
      (id) => sql`update revisions set answers = 'null' where submission_id = ${id}`,
    ],
    ['damaged tags', (id) => sql`update revisions set utm = '' where submission_id = ${id}`],
    [
      'a form version that is gone',
      (id) => sql`update revisions set form_version = 9 where submission_id = ${id}`,
    ],
    ['no revision', (id) => sql`delete from revisions where submission_id = ${id}`],
  ])('one response of 30 with %s fails visibly, and 29 arrive once', async ([, damage]) => {
    const { receiver, submitMany, change, card, detail } = await newWebhook({
      paused: true,
      retry: 'persistent',
    });
    const damaged = (await submitMany(30))[20];
    await query(damage(damaged));
    await change({ paused: false });

    expect([receiver.requests.length, isOnce(receiver)]).toEqual([29, true]);
    const error = expect.stringContaining('cannot be read');
    expect(await card()).toMatchObject({
      deliveredCount: 29,
      failedCount: 1,
      waitingCount: 0,
      lastError: error,
    });
    expect(await detail(damaged)).toMatchObject({ status: 'failed', transcript: [{ error }] });
  });

  it('one response that the disk cannot give uses up its own attempts, and the others arrive once', async () => {
    const { receiver, submitMany, change, card } = await newWebhook({ paused: true });
    const [unreadable] = await submitMany(10);
    const [{ id }] = await query(sql`select id from revisions where submission_id = ${unreadable}`);
    const payloads = world.get(Payloads);
    const read = payloads.contents.bind(payloads);
    const fault = Object.assign(new Error('I/O error'), {
      code: name === 'sqlite' ? 'SQLITE_IOERR' : '58030',
    });
    payloads.contents = (queries, ids) => (ids.includes(id) ? Promise.reject(fault) : read(queries, ids));
    await change({ paused: false });
    await world.pass(MINUTE);

    expect([receiver.requests.length, isOnce(receiver)]).toEqual([9, true]);
    expect(await card()).toMatchObject({ deliveredCount: 9, failedCount: 1, waitingCount: 0 });
  });

  it('"Send past responses" gets past a damaged response, which fails visibly', async () => {
    const condition = { type: 'answer', key: 'message', operator: 'answered' };
    const { id, submitMany, change, card } = await newWebhook({ enabled: false, condition });
    const [damaged] = await submitMany(5);
    await query(sql`update revisions set answers = '{' where submission_id = ${damaged}`);
    await change({ enabled: true });
    await world.get(RepairService).backfill(world.actor, id);
    await world.rest();
    expect(await card()).toMatchObject({ deliveredCount: 4, failedCount: 1 });
  });

  it('a damaged response shows what is left of it, and can be deleted', async () => {
    const { formId, submitMany } = await newWebhook();
    const [damaged] = await submitMany(2);
    await query(sql`update revisions set answers = '{"message":"He' where submission_id = ${damaged}`);
    const { items } = await world
      .get(GridService)
      .page(world.workspaceId, formId, { limit: 50, spam: false });
    expect(items.map(({ answers }) => answers)).toEqual([
      { message: 'Hello' },
      { damaged_response: '{"message":"He' },
    ]);
    expect(await world.get(SelectionService).remove(world.actor, formId, [damaged])).toEqual({
      count: 1,
    });
  });

  it('a delivery with damaged progress is sent', async () => {
    const { submit, change, card } = await newWebhook({ paused: true });
    await submit();
    await query(sql`update deliveries set progress = '{'`);
    await change({ paused: false });
    expect(await card()).toMatchObject({ status: 'healthy' });
  });

  it.for([
    ['damaged settings', (id) => sql`update destinations set sealed_config = 'v1' where id = ${id}`],
    ['an unknown kind', (id) => sql`update destinations set kind = 'pigeon' where id = ${id}`],
  ])('a destination with %s fails visibly, beside one that works', async ([, damage]) => {
    const broken = await newWebhook();
    const working = await newWebhook({ formId: broken.formId });
    await query(damage(broken.id));
    await working.submit();
    await world.pass(MINUTE);

    expect(await working.card()).toMatchObject({ status: 'healthy' });
    expect(await broken.card()).toMatchObject({
      failedCount: 1,
      lastError: 'Waybill itself failed while sending.',
    });
  });

  it("a batch that throws for one delivery is that delivery's failure alone", async () => {
    const { submit, submitMany, change, card } = await newWebhook({ paused: true });
    await submitMany(5);
    await submit({ answers: { message: 'Throw' } });
    await submitMany(5);
    const sent = [];
    Object.assign(world.get(WebhookKind), {
      batchSize: 50,
      async sendBatch(items) {
        if (items.some(({ payload }) => payload.answers.message === 'Throw')) throw new TypeError('A bug.');
        return items.map(({ payload }) => (sent.push(payload.key), { type: 'delivered' }));
      },
    });
    await change({ paused: false });
    await world.pass(MINUTE);
    expect(await card()).toMatchObject({ deliveredCount: 10, failedCount: 1 });
    expect(sent).toHaveLength(10);
  });

  it('results are recorded although the claim after them fails', async (context) => {
    const { receiver, submitMany, card } = await newWebhook({ concurrency: 4 });
    receiver.hold();
    await submitMany(10);
    const allow = await refuse(world, 'update', 'deliveries', 'new.attempts > old.attempts', context);
    receiver.release();
    await live(20 * SECOND);
    expect(await card()).toMatchObject({ deliveredCount: 4, waitingCount: 6 });

    await allow();
    await live(SECOND);
    expect(await card()).toMatchObject({ deliveredCount: 10 });
    expect(isOnce(receiver)).toBe(true);
  });

  it('a result whose transcript cannot be stored still counts, and the others keep theirs', async (context) => {
    const { receiver, submit, submitMany, change, card, detail } = await newWebhook({ paused: true });
    const [ordinary] = await submitMany(7);
    await submit({ answers: { message: 'Odd' } });
    receiver.behaviour = (response, { body }) => response.writeHead(body.includes('Odd') ? 202 : 200).end();
    await refuse(world, 'insert', 'attempts', 'new.http_status = 202', context);
    await change({ paused: false });
    await live(MINUTE);

    expect(await card()).toMatchObject({ status: 'healthy', deliveredCount: 8 });
    expect(await detail(ordinary)).toMatchObject({ transcript: [{ httpStatus: 200 }] });
    expect(receiver.requests).toHaveLength(8);
  });

  it('a result that cannot be recorded at all is kept until it can, while the others go on', async (context) => {
    const { receiver, submit, submitMany, change, card } = await newWebhook({ paused: true, concurrency: 2 });
    const stuck = await submit();
    await submitMany(5);
    const when = `new.state = 'delivered' and new.submission_id = '${stuck}'`;
    const allow = await refuse(world, 'update', 'deliveries', when, context);
    await change({ paused: false });
    await live(20 * SECOND);
    expect(await card()).toMatchObject({ deliveredCount: 5, waitingCount: 1 });

    await allow();
    await world.pass(SECOND);
    expect(await card()).toMatchObject({ deliveredCount: 6, waitingCount: 0 });
    expect(receiver.requests).toHaveLength(6);
  });
});
