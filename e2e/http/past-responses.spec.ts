import { randomUUID } from 'node:crypto';
import { describe, expect, it } from 'vitest';
import { KIND_DRIVERS } from '../drivers';
import { notion } from '../drivers/notion';
import { providerTarget } from '../drivers/provider-target';
import { sheets } from '../drivers/sheets';
import { slack } from '../drivers/slack';
import { newAddress } from './mail.fixture';
import { formWithDestination, productWithProviders } from './providers.fixture';

const ELSEWHERE = [
  [
    sheets,
    (account, { spreadsheetId }) => {
      const tab = account.spreadsheets.find(({ id }) => id === spreadsheetId).addTab('New');
      return { config: { tabId: tab.sheetId }, size: () => tab.records.length };
    },
  ],
  [
    notion,
    (workspace) => {
      const database = workspace.addDatabase('Customers');
      return { config: { dataSourceId: database.id }, size: () => database.pages.length };
    },
  ],
  [
    slack,
    (team) => {
      const channel = team.addChannel('sales');
      return { config: { channelId: channel.id }, size: () => channel.messages.length };
    },
  ],
].map(([driver, add]) => ({ kind: driver.kind, driver, add }));

describe('"Send past responses"', () => {
  const product = productWithProviders('embedded');

  /** A form with one destination, which `addAgain` removes and adds again. */
  async function formWith(settings, definition = {}) {
    const { admin, instance } = product;
    const form = await formWithDestination(admin, settings, definition);
    let { id } = form.destination;
    return {
      ...form,
      count: () => admin.get(`/destinations/${id}/backfill`),
      repair: async (action, body = {}) => (await admin.post(`/destinations/${id}/${action}`, body)).count,
      change: (changes) => admin.patch(`/destinations/${id}`, changes),
      reaches: (card) => expect.poll(form.card).toMatchObject({ waitingCount: 0, ...card }),
      async addAgain() {
        await admin.delete(`/destinations/${id}`);
        ({ id } = await admin.post(`/forms/${form.formId}/destinations`, settings));
      },
      /** Leaves the database as an upgrade from release 0.1.0 does. */
      async asIfUpgraded() {
        await instance.sql(
          `delete from arrivals where submission_id in (select id from submissions where form_id = '${form.formId}')`,
        );
        await instance.sql(`insert into catch_ups values ('${id}', '{"at":0,"id":"${id}"}')`);
      },
    };
  }

  const withTargets = KIND_DRIVERS.filter(({ hasTargets }) => hasTargets);
  it.for(withTargets)(
    'gives a $kind destination that is added again only what its target lacks',
    async (driver, context) => {
      const target = await driver.target(product, context);
      const form = await formWith({ kind: driver.kind, ...target.settings });
      await form.submit();
      await form.reaches({ deliveredCount: 1 });
      await form.asIfUpgraded();
      await form.addAgain();
      await form.submit();
      await form.reaches({ deliveredCount: 1 });
      await form.change({ enabled: false });
      await form.submit();
      await form.addAgain();

      expect([(await form.count()).responseCount, await form.repair('backfill')]).toEqual([1, 1]);
      await form.reaches({ deliveredCount: 1 });
      expect(target.arrived()).toHaveLength(3);
    },
  );

  it.for(ELSEWHERE)(
    'fills a new $kind target, once, and Re-send still makes a copy',
    async ({ driver, add }) => {
      const target = await providerTarget(driver, product);
      const form = await formWith({ kind: driver.kind, ...target.settings });
      const first = form.destination.config;
      const id = await form.submit();
      await form.reaches({ deliveredCount: 1 });
      await form.asIfUpgraded();
      const second = add(target.account, first);

      await form.change({ config: second.config, paused: true });
      expect([await form.repair('backfill'), await form.repair('backfill')]).toEqual([1, 0]);
      await form.change({ config: first, paused: false });
      await form.reaches({ skippedCount: 1, lastSkipReason: 'The response is there already.' });
      await form.change({ config: second.config });
      await form.repair('backfill');
      await form.reaches({ deliveredCount: 2 });
      expect([second.size(), await form.repair('backfill')]).toEqual([1, 0]);
      await product.admin.post(`/submissions/${id}/resend`);
      await expect.poll(second.size).toBe(2);
    },
  );

  it.for([sheets, notion])(
    'looks in $kindTitle for what a destination left that is not on record',
    async (driver) => {
      const target = await providerTarget(driver, product);
      const form = await formWith({ kind: driver.kind, ...target.settings });
      const id = await form.submit();
      await form.reaches({ deliveredCount: 1 });
      await form.addAgain();
      await product.instance.sql(`delete from arrivals where submission_id = '${id}'`);

      await form.repair('backfill');
      await form.reaches({ deliveredCount: 1 });
      expect(target.arrived()).toHaveLength(1);
    },
  );

  it('leaves nothing for a paused twin, or for a resubmit, to write a second time', async () => {
    const { admin } = product;
    const target = await providerTarget(sheets, product);
    const settings = { kind: 'sheets', ...target.settings };
    const form = await formWith({ ...settings, paused: true });
    const sessionId = randomUUID();
    await admin.submit(form.formId, { sessionId });
    const cards = async () => (await admin.activity(form.formId)).destinations;
    const twin = await admin.post(`/forms/${form.formId}/destinations`, settings);
    await admin.post(`/destinations/${twin.id}/backfill`);
    await expect.poll(cards).toMatchObject([{ waitingCount: 1 }, { deliveredCount: 1 }]);

    await form.change({ paused: false });
    await form.reaches({ deliveredCount: 0, skippedCount: 1 });
    await admin.delete(`/destinations/${twin.id}`);
    await form.addAgain();
    await admin.submit(form.formId, { sessionId, answers: { email: 'ada@example.com', message: 'More' } });
    await form.change({ paused: false });
    await form.reaches({ deliveredCount: 0, skippedCount: 1 });
  });

  it('lets two notices write to one person, each knowing only of its own mail', async () => {
    const settings = { kind: 'email', config: { type: 'notice', to: [newAddress()] } };
    const form = await formWith({ ...settings, paused: true });
    await product.admin.post(`/forms/${form.formId}/destinations`, settings);
    const id = await form.submit();
    const mails = () => product.mailbox.to(settings.config.to[0]).map(({ messageId }) => messageId);
    await expect.poll(mails).toHaveLength(1);
    await form.change({ paused: false });
    await form.reaches({ deliveredCount: 1 });

    const rows = await product.instance.sql(`select progress from deliveries where submission_id = '${id}'`);
    expect(mails()).toHaveLength(2);
    expect(rows.flatMap(({ progress }) => JSON.parse(progress).sent).sort()).toEqual(mails().sort());
  });

  it('mails only a recipient who was added, and shows that the other has it', async () => {
    const to = [newAddress(), newAddress()];
    const form = await formWith({ kind: 'email', config: { type: 'notice', to: [to[0]] } });
    const sessionId = randomUUID();
    const submit = () => product.admin.submit(form.formId, { sessionId });
    await submit();
    await form.reaches({ deliveredCount: 1 });
    product.mailReplies.set(to[1], ['550 5.1.1 No such user']);
    await form.change({ config: { to } });
    await form.repair('backfill');
    await form.reaches({ failedCount: 1, recipients: [{ status: 'delivered' }, { status: 'failed' }] });

    await form.repair('dismiss');
    await submit();
    await form.reaches({ deliveredCount: 2 });
    expect(to.map((address) => product.mailbox.to(address).length)).toEqual([1, 1]);
  });

  const WAYS = {
    dismissed: (form) => form.repair('backfill'),
    'dismissed, and the same answers come again': (form, submit) => submit(),
    'stored by release 0.1.0, and the destination is added again': async (form) => {
      await form.asIfUpgraded();
      await form.addAgain();
      await form.repair('backfill');
    },
  };
  it.for(Object.keys(WAYS))('mails nobody twice when a notice that some had was %s', async (way) => {
    const to = [newAddress(), newAddress()];
    product.mailReplies.set(to[1], ['550 5.1.1 No such user']);
    const form = await formWith({ kind: 'email', config: { type: 'notice', to } });
    const sessionId = randomUUID();
    const submit = () => product.admin.submit(form.formId, { sessionId });
    await submit();
    await form.reaches({ failedCount: 1 });
    await form.repair('dismiss');
    expect(await form.count()).toMatchObject({
      responseCount: 0,
      dismissedCount: 1,
      mailsRespondents: false,
    });

    await WAYS[way](form, submit);
    await form.reaches({ deliveredCount: 1 });
    expect(to.map((address) => product.mailbox.to(address).length)).toEqual([1, 1]);
  });

  it('says that a confirmation goes to respondents, and mails none of them again', async () => {
    const fields = ['work', 'home'].map((key) => ({ key, type: 'email', label: key }));
    const form = await formWith(
      { kind: 'email', config: { type: 'confirmation', toField: 'work' } },
      { steps: [{ fields }] },
    );
    const address = newAddress();
    await form.submit({ work: address, home: address });
    await form.reaches({ deliveredCount: 1 });
    await form.change({ config: { toField: 'home' } });
    expect(await form.count()).toMatchObject({ mailsRespondents: true, responseCount: 0 });
  });
});
