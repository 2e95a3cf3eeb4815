import { MODES } from '@waybill/testing';
import { describe, expect, it } from 'vitest';
import { DAY, webhookWithHistory } from '../history.fixture';
import { sharedProduct, startReceiver } from './product.fixture';

describe.each(MODES)('Activity, %s', (mode) => {
  const product = sharedProduct(mode);
  const webhook = async (context, settings = {}) =>
    webhookWithHistory(product, await startReceiver(context), settings);

  describe.concurrent('a card', () => {
    it('shows the first status that holds, with its figures', async (context) => {
      const hook = await webhook(context, { retry: 'persistent' });
      expect(await hook.card()).toMatchObject({
        status: 'no_activity',
        lastSuccessAt: null,
        lastError: null,
        retriesExhausted: false,
      });

      const delivered = await hook.rowOf(await hook.deliver());
      expect(await hook.card()).toMatchObject({
        status: 'healthy',
        deliveredCount: 1,
        lastSuccessAt: delivered.changedAt,
      });

      const waiting = [await hook.rowOf(await hook.postpone()), await hook.rowOf(await hook.postpone())];
      expect(await hook.card()).toMatchObject({
        status: 'retry_scheduled',
        waitingCount: 2,
        nextAttemptAt: waiting.map((row) => row.nextAttemptAt).sort()[0],
        lastError: 'The receiver answered HTTP 503 Service Unavailable.',
      });

      await hook.change({ retry: 'standard' });
      const oldest = await hook.rowOf(await hook.fail('First'));
      await hook.fail('Second');
      expect(await hook.card()).toMatchObject({
        status: 'needs_attention',
        failedCount: 2,
        waitingCount: 2,
        deliveredCount: 1,
        backlogSince: oldest.queuedAt,
        lastError: 'The receiver answered HTTP 500 Internal Server Error. It said: Second',
        advice: expect.stringContaining('Look in its logs'),
        retriesExhausted: true,
      });
    });

    it('needs attention after a later success, until the failed response is deleted', async (context) => {
      const hook = await webhook(context);
      const failed = await hook.fail('No such lead: ada@example.com');
      const { id } = await hook.rowOf(failed);
      await hook.deliver();
      expect(await hook.card()).toMatchObject({
        status: 'needs_attention',
        failedCount: 1,
        deliveredCount: 1,
      });

      await product.admin.delete(`/submissions/${failed}`);
      expect(await hook.card()).toMatchObject({ status: 'healthy', backlogSince: null, lastError: null });
      const kept = await product.admin.get(`/deliveries/${id}`);
      expect(kept).toMatchObject({ status: 'failed', submissionId: null, erased: true });
      expect(JSON.stringify(kept)).not.toContain('ada@example.com');
    });

    it('counts no test, whether delivered, failed, waiting or skipped', async (context) => {
      const hook = await webhook(context);
      const untouched = await hook.card();
      for (const [answer, status] of [
        [200, 'delivered'],
        [500, 'failed'],
      ]) {
        hook.receiver.answer(answer);
        await hook.repair('test');
        await context.expect.poll(async () => (await hook.rows())[0]).toMatchObject({ status, test: true });
      }
      await hook.change({ paused: true });
      await hook.repair('test');
      expect(await hook.card()).toEqual({ ...untouched, paused: true });
      await hook.change({ enabled: false, paused: false });
      expect((await hook.rows())[0].status).toBe('skipped');
      expect(await hook.card()).toEqual({ ...untouched, enabled: false });
    });

    it('gives the skipped count with its latest reason', async (context) => {
      const hook = await webhook(context, { paused: true });
      await product.admin.delete(`/submissions/${await hook.submit()}`);
      await hook.submit();
      await hook.change({ enabled: false });
      expect(await hook.card()).toMatchObject({
        status: 'no_activity',
        skippedCount: 2,
        lastSkipReason: 'The destination was turned off.',
      });
    });

    it('is labelled by name or host, never by credentials, path or query', async (context) => {
      const hook = await webhook(context, { paused: true });
      const { host } = new URL(hook.receiver.url);
      await hook.change({ config: { url: `http://ada:hunter2@${host}/private-path?team=private-query` } });
      await hook.submit();
      expect((await hook.card()).label).toBe(host);
      expect(JSON.stringify(await product.admin.activity(hook.formId))).not.toMatch(/hunter2|private-/);
      await hook.change({ name: 'Sales CRM' });
      expect((await hook.card()).label).toBe('Sales CRM');
    });

    it("warns in a failed row's last week", async (context) => {
      const hook = await webhook(context);
      const failed = await hook.fail();
      await hook.age(failed, 82);
      expect((await hook.card()).failedPurgeAt).toBeNull();
      await hook.age(failed, 2);
      const { changedAt } = await hook.rowOf(failed);
      expect(Date.parse((await hook.card()).failedPurgeAt)).toBe(Date.parse(changedAt) + 90 * DAY);
    });

    it('charts 30 days of delivered and failed, and counts all 90', async (context) => {
      const hook = await webhook(context);
      const dayOf = (instant) => new Date(instant).toISOString().slice(0, 10);
      const [recent, old] = [dayOf(Date.now() - 10 * DAY), dayOf(Date.now() - 30 * DAY)];
      await product.instance.sql(`insert into delivery_days (destination_id, day, delivered, failed)
        values ('${hook.id}', '${recent}', 7, 2), ('${hook.id}', '${old}', 100, 50)`);
      await hook.deliver();
      await hook.fail();

      const { days, deliveredCount } = await hook.card();
      const sum = (key) => days.reduce((total, day) => total + day[key], 0);
      expect([days.length, sum('delivered'), sum('failed'), deliveredCount]).toEqual([30, 8, 3, 108]);
      expect(days).toContainEqual({ day: recent, delivered: 7, failed: 2 });
    });

    it('says when its connection must be made again', async (context) => {
      const hook = await webhook(context);
      await hook.connect({ broken: false });
      expect((await hook.card()).reconnectNeeded).toBe(false);
      await hook.connect({ broken: true });
      expect((await hook.card()).reconnectNeeded).toBe(true);
    });
  });

  describe.concurrent('recent deliveries', () => {
    it('are the latest 50 across destinations, and older ones follow, each once', async (context) => {
      const hook = await webhook(context, { paused: true });
      await product.admin.addWebhook(hook.formId, hook.receiver.url, { paused: true });
      await hook.submitMany(25);
      expect(await product.admin.activity(hook.formId)).toMatchObject({
        hasMore: false,
        recent: { length: 50 },
      });
      await hook.submitMany(35);

      const { recent, hasMore, nextCursor } = await product.admin.activity(hook.formId);
      expect([recent.length, hasMore]).toEqual([50, true]);
      const listed = [...recent];
      for (let cursor = nextCursor; cursor;) {
        const page = await product.admin.get(`/forms/${hook.formId}/deliveries?limit=33&cursor=${cursor}`);
        listed.push(...page.items);
        cursor = page.nextCursor;
      }
      const stored = await product.instance.sql(`select id from deliveries
        where destination_id in (select id from destinations where form_id = '${hook.formId}') order by changed_at desc, id desc`);
      expect(stored).toHaveLength(120);
      expect(listed.map(({ id }) => id)).toEqual(stored.map(({ id }) => id));
    });

    it('are ordered by state change, and filtered by destination and status', async (context) => {
      const hook = await webhook(context);
      const other = await webhook(context);
      await other.deliver();
      await product.admin.addWebhook(hook.formId, other.receiver.url, { paused: true });
      const [first, second] = [await hook.fail(), await hook.deliver()];
      const listed = async (query) => (await hook.rows(query)).map((row) => row.submissionId);
      expect(await listed('')).toEqual([second, first]);
      expect(await listed('status=failed')).toEqual([first]);
      await hook.repair('dismiss');
      expect(await listed('')).toEqual([first, second]);

      const list = (query) => product.admin.request('GET', `/forms/${hook.formId}/deliveries?${query}`);
      expect((await list('status=queued')).body.items).toHaveLength(2);
      expect((await list(`destinationId=${other.id}`)).body.items).toEqual([]);
      for (const field of ['status', 'cursor', 'destinationId', 'limit'])
        expect(await list(`${field}=nonsense`)).toMatchObject({ status: 400, body: { errors: [{ field }] } });
    });

    it('bound the error to 500 characters and the answer to 16 KiB', async (context) => {
      const hook = await webhook(context);
      const row = await hook.rowOf(await hook.fail('x'.repeat(20_000)));
      expect(row).toMatchObject({ event: 'complete', attempts: 1, lastHttpStatus: 500, nextAttemptAt: null });
      expect(row.error).toMatch(/^The receiver answered .*x…$/);
      expect(row.error).toHaveLength(500);
      const [{ response }] = (await product.admin.get(`/deliveries/${row.id}`)).transcript;
      expect([response.body.length, response.truncated]).toEqual([16 * 1024, true]);
    });

    it('go with their destination, while the responses stay', async (context) => {
      const hook = await webhook(context);
      const { id } = await hook.rowOf(await hook.fail());
      await product.admin.delete(`/destinations/${hook.id}`);
      expect(await product.admin.activity(hook.formId)).toMatchObject({ destinations: [], recent: [] });
      expect((await product.admin.request('GET', `/deliveries/${id}`)).status).toBe(404);
      expect((await product.admin.get(`/forms/${hook.formId}/submissions`)).items).toHaveLength(1);
    });
  });

  it.runIf(mode === 'scaled')(
    'removes a destination, and a form, whose cascade loses a deadlock',
    async (context) => {
      const { admin, instance } = product;
      const [one, other] = [await webhook(context), await webhook(context)];
      // A sequence outlasts the rollback, so each first try loses and each second does not.
      await instance.sql('create sequence tries');
      await instance.sql(`create function lose() returns trigger language plpgsql as
      $$begin if nextval('tries') % 2 = 1 then raise deadlock_detected; end if; return old; end$$`);
      await instance.sql(`create trigger lose before delete on destinations for each row
      when (old.id in ('${one.id}', '${other.id}')) execute function lose()`);
      expect((await admin.request('DELETE', `/destinations/${one.id}`)).status).toBe(204);
      expect((await admin.request('DELETE', `/forms/${other.formId}`)).status).toBe(204);
      expect(await instance.sql('select cast(last_value as int) as tries from tries')).toEqual([
        { tries: 4 },
      ]);
    },
  );

  it('counts failures per form in the Webhooks inventory', async (context) => {
    const [broken, healthy] = [await webhook(context), await webhook(context)];
    const sibling = await product.admin.addWebhook(broken.formId, broken.receiver.url, { paused: true });
    await healthy.deliver();
    await broken.fail();
    const { changedAt } = await broken.rowOf(await broken.fail());

    const { items } = await product.admin.get('/webhooks');
    expect([broken, sibling, healthy].map(({ id }) => items.find((item) => item.id === id))).toMatchObject([
      { failedCount: 2, lastFailureAt: changedAt },
      { failedCount: 2, lastFailureAt: changedAt },
      { failedCount: 0, lastFailureAt: null },
    ]);
  });
});
