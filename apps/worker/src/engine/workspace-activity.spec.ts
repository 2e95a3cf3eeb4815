import { given, newId, sql } from '@waybill/database';
import { HistoryMasks, RepairService, TroubleGroups, WorkspaceActivity } from '@waybill/delivery';
import { MINUTE } from '@waybill/domain';
import { DATABASES } from '@waybill/testing';
import { describe, expect, it } from 'vitest';
import { engineOn } from './engine.fixture';

describe.each(DATABASES)("the workspace's Activity, %s", (name) => {
  const world = engineOn(name);
  const summary = (query = {}) => world.get(WorkspaceActivity).summary(world.actor, query);
  const cards = (query = {}) => world.get(WorkspaceActivity).cards(world.actor, { limit: 50, ...query });
  const hookAt = (receiver, path, settings = {}) =>
    world.newWebhook({ receiver, config: { url: receiver.url + path }, ...settings });
  const idsOf = (items) => items.map(({ id }) => id);

  /** The first part of a path is the status that it answers with. */
  async function receiverByPath() {
    const receiver = await world.newReceiver();
    receiver.behaviour = (response, { path }) => {
      if (path === '/reset') response.destroy();
      else response.writeHead(Number(path.split('/')[1])).end(`No route for ${path}`);
    };
    return receiver;
  }

  async function failAll(hooks) {
    for (const hook of hooks) await hook.submit();
    await world.pass(20_000);
  }

  it('tells of one outage as one group, from the first error to the last repair', async () => {
    const receiver = await receiverByPath();
    const hooks = [
      await hookAt(receiver, '/502'),
      await hookAt(receiver, '/503'),
      await hookAt(receiver, '/reset'),
    ];
    const bystander = await hookAt(receiver, '/200');
    await bystander.submit();
    await world.pass(1000);
    for (const hook of hooks) await hook.submit();
    const [first] = (await summary()).groups;
    expect(first).toMatchObject({ cause: 'unavailable', waitingCount: 3, failedCount: 0, answeredAt: null });

    await world.pass(20_000);
    await hooks[0].change({ paused: true });
    const host = new URL(receiver.url).host;
    expect(await summary()).toMatchObject({
      totals: { destinationCount: 4, troubledCount: 3, failedCount: 3, waitingCount: 0 },
      groupCount: 1,
      groups: [
        {
          id: first.id,
          title: `Outage at ${host}`,
          formCount: 3,
          failedCount: 3,
          pausedCount: 1,
          since: (await hooks[0].rows())[0].queuedAt,
          answeredAt: null,
        },
      ],
    });
    const troubleGroups = world.get(TroubleGroups);
    const membersIn = async (workspaceId) =>
      troubleGroups.membersAmong(await troubleGroups.destinationIdsOf(workspaceId), first.id);
    expect((await membersIn(world.workspaceId)).sort()).toEqual(idsOf(hooks));
    expect(await membersIn(newId())).toEqual([]);

    receiver.answer(200);
    await bystander.submit();
    expect((await summary()).groups[0].answeredAt).toBe((await bystander.card()).lastSuccessAt);

    // A retry by hand is no new error, although it changes the row.
    const { lastErrorAt } = (await summary()).groups[0];
    await world.pass(1000);
    for (const { id } of hooks) await world.get(RepairService).retryDestination(world.actor, id);
    await world.rest();
    const [left] = (await summary()).groups;
    expect(left).toMatchObject({ id: first.id, destinationCount: 1, waitingCount: 1 });
    expect(left.lastErrorAt <= lastErrorAt).toBe(true);
    await hooks[0].change({ paused: false });
    const { days } = await bystander.card();
    await world.query(sql`update delivery_days set day = ${days.at(-1).day}`);
    await world.query(sql`insert into delivery_days select id, ${days[0].day}, 10, 1 from destinations`);
    expect(await summary()).toMatchObject({
      totals: { deliveredCount: 45 },
      days: [
        { delivered: 40, failed: 4 },
        ...days.slice(1, -1).map(() => ({ delivered: 0 })),
        { delivered: 5, failed: 3 },
      ],
    });
    expect(await summary()).toMatchObject({ groups: [], totals: { failedCount: 0, waitingCount: 0 } });
  });

  it('keeps causes and hosts apart, and lists the cards with trouble first', async () => {
    const [one, other] = [await receiverByPath(), await receiverByPath()];
    const healthy = await hookAt(one, '/200');
    const paused = await hookAt(one, '/200', { paused: true });
    const failing = [await hookAt(one, '/404'), await hookAt(one, '/500'), await hookAt(other, '/500')];
    const off = await hookAt(other, '/500');
    await failAll([...failing, off, paused]);
    await off.change({ enabled: false });
    await healthy.submit();

    const { groups, totals, destination } = await summary({ destination: paused.id });
    expect(totals).toMatchObject({ failedCount: 3, waitingCount: 1, pausedCount: 1, offCount: 1 });
    expect(groups[0]).toMatchObject({
      id: destination.groupId,
      cause: 'paused',
      waitingCount: 1,
      lastError: null,
    });
    // A success at one address says nothing of another that is missing.
    expect(groups.map(({ cause, answeredAt }) => `${cause} ${answeredAt !== null}`).sort()).toEqual([
      'not_found false',
      'paused false',
      'unavailable false',
      'unavailable true',
    ]);
    expect((await summary()).groups.at(-1).cause).toBe('paused');
    expect((await summary({ destination: newId() })).destination).toBeNull();

    const first = await cards({ limit: 4 });
    const second = await cards({ limit: 4, cursor: first.nextCursor });
    expect(idsOf([...first.items, ...second.items])).toEqual(idsOf([...failing, off, paused, healthy]));
    expect(second.nextCursor).toBeNull();
    const { groupId, form, ...card } = first.items[0];
    expect(card).toEqual(await failing[0].card());
    expect(form).toEqual({ id: failing[0].formId, name: 'Demo request' });
    expect(idsOf((await cards({ group: groupId })).items)).toEqual([failing[0].id]);
    expect(await cards({ group: 'over' })).toEqual({ items: [], nextCursor: null });

    await failing[1].change({ name: 'Moved', config: { url: `${other.url}/500` } });
    expect((await summary()).groups[0]).toMatchObject({ cause: 'unavailable', destinationCount: 2 });
    expect((await cards()).items[1].label).toBe('Moved');
  });

  it("keeps a large workspace's reading from those who cannot open all of it, also once the form is gone", async () => {
    const [open, hidden] = [
      await hookAt(await receiverByPath(), '/200'),
      await hookAt(await receiverByPath(), '/200'),
    ];
    await hidden.submit();
    await world.pass(1000);
    const rows = Array.from({ length: 240 }, (_, n) => ({ copy: newId(), place: n + 1 }));
    await world.query(sql`
      insert into destinations (id, form_id, kind, key_index, enabled, paused, retry, concurrency, triggers,
        sealed_config, hold_streak, hanging, created_at)
      select copy, form_id, kind, place, enabled, true, retry, concurrency, triggers, sealed_config, 0, hanging, created_at
      from ${given({ copy: 'uuid', place: 'int' }, rows)} cross join destinations where id = ${hidden.id}`);
    const seenWithout = async (...hiddenFormIds) => {
      const { totals, groupCount } = await world
        .get(WorkspaceActivity)
        .summary({ ...world.actor, hiddenFormIds }, {});
      return [totals.destinationCount, totals.deliveredCount, groupCount];
    };
    expect(await Promise.all([seenWithout(), seenWithout(hidden.formId), seenWithout(open.formId)])).toEqual([
      [242, 1, 1],
      [1, 0, 0],
      [241, 1, 1],
    ]);
    await world.query(sql`delete from forms where id = ${hidden.formId}`);
    expect(await seenWithout()).toEqual([1, 0, 0]);
  });

  it('counts a wait as trouble only once it has stalled', async () => {
    const hook = await world.newWebhook();
    await world.query(
      sql`update destinations set held_until = ${(await world.database.now()) + 60 * MINUTE}`,
    );
    await hook.submit();
    expect(await summary()).toMatchObject({ groups: [], totals: { waitingCount: 1 } });
    await world.pass(16 * MINUTE);
    expect((await summary()).groups).toMatchObject([{ cause: 'stalled', waitingCount: 1 }]);
  });

  it("keeps a connection's group through its reconnect, with the advice of the moment", async (context) => {
    const hooks = [
      await hookAt(await receiverByPath(), '/500'),
      await hookAt(await receiverByPath(), '/500'),
    ];
    await failAll(hooks);
    const id = newId();
    const problem = JSON.stringify({
      code: 'token_revoked',
      summary: 'Slack does not accept the credential.',
      advice: "Reconnect Slack in the form's Settings.",
    });
    await world.query(sql`insert into connections (id, workspace_id, provider, label, sealed_credential, broken_at, problem, created_at)
      values (${id}, ${world.workspaceId}, 'slack', 'Acme', '', 1, ${problem}, 0)`);
    context.onTestFinished(() => world.query(sql`delete from connections`));
    await world.query(sql`update destinations set connection_id = ${id}`);
    await world.query(sql`update deliveries set problem = ${problem}, detail = null`);

    const { groups } = await summary();
    expect(groups).toMatchObject([{ title: 'No access to Slack (Acme)', reconnectId: id, failedCount: 2 }]);
    await world.query(sql`update connections set broken_at = null, problem = null`);
    expect((await summary()).groups).toMatchObject([
      { id: groups[0].id, reconnectId: null, advice: expect.stringContaining('connected again') },
    ]);
  });

  it('masks an address in an error for those who may not change it', async () => {
    await failAll([await hookAt(await receiverByPath(), '/404/a-secret-path-0123456789')]);
    const masks = world.get(HistoryMasks);
    const [whole, { items }] = [await summary({ destination: (await cards()).items[0].id }), await cards()];
    const seenBy = async (reader) => {
      const { groups, destination } = await masks.summary(whole, reader);
      const shown = [groups[0], destination, ...(await masks.cards(items, reader))];
      return shown.map((each) => JSON.stringify(each).includes('a-secret-path'));
    };
    expect(await seenBy({ mayConfigure: false })).toEqual([false, false, false]);
    expect(await seenBy({ mayConfigure: true })).toEqual([true, true, true]);
  });
});
