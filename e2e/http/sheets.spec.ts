import { setTimeout as sleep } from 'node:timers/promises';
import { MODES } from '@waybill/testing';
import { beforeAll, describe, expect, it } from 'vitest';
import { sheets } from '../drivers/sheets';
import { consent, formWithDestination, productWithProviders } from './providers.fixture';

const WRITE = sheets.writePath;
const emails = (count) => Array.from({ length: count }, (_, i) => `lead${i}@example.com`).sort();
const emailsIn = (tab) => tab.records.map((record) => record['Work email']).sort();
const formOf = (...fields) => ({ steps: [{ fields }] });
const text = (key, label) => ({ key, type: 'textarea', label });

/** Holds the next request to that path until `release`. */
function hold(account, path, fault = {}) {
  let release;
  const before = account.requestsTo(path).length;
  account.fail(path, { ...fault, until: new Promise((resolve) => (release = resolve)) });
  return { release, reached: () => account.requestsTo(path).length > before };
}

function helpers(product) {
  const connect = (token) => product.admin.post('/connections', { provider: 'google', token });

  async function sheetsForm({ account = product.simulators.of(sheets).addAccount(), form, ...changes } = {}) {
    const connectionId = changes.connectionId ?? (await connect(account.issueKey())).id;
    const settings = {
      kind: 'sheets',
      connectionId,
      config: { spreadsheetId: account.leads.url },
      ...changes,
    };
    const made = await formWithDestination(product.admin, settings, form);
    const path = `/destinations/${made.destination.id}`;
    return {
      ...made,
      account,
      tab: account.leads.tab,
      change: (body) => product.admin.request('PATCH', path, body),
      delivered: (expect, deliveredCount) => expect.poll(made.card).toMatchObject({ deliveredCount }),
    };
  }
  return { connect, sheetsForm };
}

describe.concurrent.each(MODES)('writing to a spreadsheet, %s', (mode) => {
  const product = productWithProviders(mode, { WAYBILL_SHUTDOWN_SECONDS: '0' });
  const { sheetsForm } = helpers(product);
  beforeAll(() => mode === 'scaled' && product.instance.add('worker').then(() => undefined));

  it('gives 30 parallel submissions to two forms 30 rows, with a reply lost', async ({ expect }) => {
    const one = await sheetsForm();
    const { account, tab } = one;
    const other = await sheetsForm({ account });
    account.fail(WRITE, { commit: true, reply: 'drop' });
    await Promise.all(emails(30).map((email, i) => (i % 2 ? one : other).submit({ email })));

    for (const { delivered } of [one, other]) await delivered(expect, 15);
    expect(emailsIn(tab)).toEqual(emails(30));
    expect(tab.headings).toEqual([
      'Submitted (UTC)',
      'Work email',
      'Message',
      'Response link',
      'Delivery key',
    ]);
  });

  it('lets one destination at a time into a spreadsheet, and delays no other', async ({ expect }) => {
    const one = await sheetsForm();
    const { account } = one;
    const config = { spreadsheetId: account.leads.id, tabId: account.leads.addTab('Other').sheetId };
    const other = await sheetsForm({ account, config });
    const elsewhere = await sheetsForm({ account, config: sheets.config(account) });
    const { release, reached } = hold(account, WRITE);
    await one.submit();
    await expect.poll(reached).toBe(true);
    const calls = account.requestsTo(account.leads.id).length;

    await other.submit();
    await expect.poll(other.latest).toMatchObject({ attempts: 1 });
    await elsewhere.submit();
    await elsewhere.delivered(expect, 1);
    expect(account.requestsTo(account.leads.id)).toHaveLength(calls);
    release();
    await other.delivered(expect, 1);
  });

  it.sequential('writes once when a worker is killed mid-write, though the rows were sorted since', async ({
    expect,
  }) => {
    await product.instance.separate('worker');
    const { account, tab, change, submit, delivered } = await sheetsForm({ paused: true });
    for (const email of emails(3)) await submit({ email });
    const { reached } = hold(account, WRITE, { commit: true, reply: 'drop' });
    await change({ paused: false });
    await expect.poll(reached).toBe(true);
    await product.instance.worker.stop('SIGKILL');
    tab.rows.push(...tab.rows.splice(1).reverse());
    tab.dragColumn(4, 0);
    for (const table of ['deliveries', 'spreadsheet_leases'])
      await product.instance.sql(`update ${table} set lease_until = 1 where lease_until is not null`);
    await product.instance.restart();

    await delivered(expect, 3);
    expect(emailsIn(tab)).toEqual(emails(3));
  });
});

describe.concurrent('Google Sheets', () => {
  const product = productWithProviders('embedded');
  const { connect, sheetsForm } = helpers(product);
  const simulator = () => product.simulators.of(sheets);
  const refusal = (field, words) => ({
    body: { errors: [{ field, message: expect.stringContaining(words) }] },
  });

  // First, so that the others run during its 30 idle seconds.
  it('waits for a write that it gave up on, which can still land', async ({ expect }) => {
    const { account, tab, submit, latest } = await sheetsForm();
    const { release, reached } = hold(account, WRITE, { late: true });
    await submit();
    await expect.poll(reached).toBe(true);
    await expect.poll(latest).toMatchObject({ attempts: 2 });
    await sleep(500);
    release();

    await expect.poll(latest).toMatchObject({ status: 'delivered', attempts: 2 });
    expect(tab.records).toHaveLength(1);
  });

  it('keeps text as text and numbers as numbers, and shortens only what a cell cannot hold', async ({
    expect,
  }) => {
    const texts = { phone: '+1 555 0100', zip: '00420', sum: '=2+3', part: '3/4' };
    const options = ['Red, dark', 'Blue'].map((label, i) => ({ value: `o${i}`, label, points: 2 }));
    const form = formOf(
      ...Object.keys(texts).map((key) => text(key, `=${key}`)),
      { key: 'change', type: 'number', label: 'Change' },
      { key: 'day', type: 'date', label: 'Day' },
      { key: 'colours', type: 'multiple_choice', label: 'Colours', options },
      text('long', 'Score'),
    );
    const { formId, tab, submit, latest, delivered } = await sheetsForm({ form });
    const long = '🎉'.repeat(30_000);
    const id = await submit({ ...texts, change: -7.5, day: '2031-01-01', colours: ['o0', 'o1'], long });

    await delivered(expect, 1);
    expect(tab.records).toEqual([
      {
        'Submitted (UTC)': expect.stringMatching(/^\d{4}-\d\d-\d\d \d\d:\d\d:\d\d$/),
        '=phone': '+1 555 0100',
        '=zip': '00420',
        '=sum': '=2+3',
        '=part': '3/4',
        Change: -7.5,
        Day: '2031-01-01',
        Colours: 'Red, dark; Blue',
        'Score (long)': expect.stringMatching(/^🎉{24000,}… \[shortened; .*\]$/u),
        Score: 4,
        'Response link': `${product.instance.url}/forms/${formId}/submissions/${id}`,
        'Delivery key': `submission:${id}:complete:sheets:0`,
      },
    ]);
    expect((await latest()).warning).toContain('1 answer was shortened');
    expect((await product.admin.get(`/submissions/${id}`)).answers.long).toBe(long);
  });

  it('follows inserted, swapped and renamed columns, a renamed tab, and renamed and new questions', async ({
    expect,
  }) => {
    const form = formOf(text('name', 'Name'), text('city', 'City'), text('note', 'Note'));
    const { formId, tab, submit, change, delivered } = await sheetsForm({ form });
    const first = await submit({ name: 'Ada', city: 'London', note: 'One' });
    await delivered(expect, 1);

    tab.title = "Ada's 2031";
    tab.swapCells(1, 2);
    tab.rows[0][3] = 'Remarks';
    tab.insertColumn(0, 'Owner');
    const more = Array.from({ length: 30 }, (_, i) => text(`q${i}`, `Question ${i}`));
    const renamed = formOf(text('name', 'Full name'), text('city', 'City'), text('note', 'Notes'), ...more);
    await product.admin.request('PUT', `/forms/${formId}/draft`, { definition: renamed, editCount: 0 });
    await product.admin.post(`/forms/${formId}/publish`, {});
    await submit({ name: 'Grace', city: 'New York', note: 'Two', q29: 'New' });
    await delivered(expect, 2);
    await product.admin.post(`/submissions/${first}/resend`);
    await delivered(expect, 3);

    const ada = { 'Full name': 'Ada', City: 'London', Remarks: 'One' };
    const grace = { 'Full name': 'Grace', City: 'New York', Remarks: 'Two', 'Question 29': 'New' };
    expect(tab.records).toMatchObject([ada, grace, ada]);
    expect(tab.headings).toHaveLength(37);
    expect((await change({ config: {} })).body.detail).toBe("Leads › Ada's 2031");
  });

  it("writes a backlog in one call, and keeps no response's answers with another's attempt", async ({
    expect,
  }) => {
    const { account, tab, change, submit, rows, delivered } = await sheetsForm({ paused: true });
    const [gone, ...kept] = ['gone@batch.example', 'a@batch.example', 'b@batch.example', 'c@batch.example'];
    const goneId = await submit({ email: gone });
    for (const email of kept) await submit({ email });
    const before = account.requestsTo(WRITE).length;
    const { release, reached } = hold(account, ':getByDataFilter');
    const message = `Invalid value: ${kept.join(' ')}`;
    account.fail(WRITE, { reply: { status: 400, body: { error: { message } } } });
    await change({ paused: false });
    await expect.poll(reached).toBe(true);
    await product.admin.delete(`/submissions/${goneId}`);
    release();

    await delivered(expect, 3);
    expect(emailsIn(tab)).toEqual(kept);
    const [{ text: firstWrite }] = account.requestsTo(WRITE).slice(before);
    expect(firstWrite.match(/\w+@batch\.example/g)).toEqual(kept);
    const seen = [];
    for (const { id, status } of await rows()) {
      const stored = await product.instance.sql(`select * from attempts where delivery_id = '${id}'`);
      seen.push([status, ...new Set(JSON.stringify(stored).match(/\w+@batch\.example/g))]);
    }
    expect(seen.sort()).toEqual([...kept.map((email) => ['delivered', email]), ['skipped']]);
  });

  it('splits a backlog of long answers into requests that Google takes', async ({ expect }) => {
    const { tab, change, submit, rows, delivered } = await sheetsForm({ paused: true });
    await Promise.all(emails(20).map((email) => submit({ email, message: '世'.repeat(49_000) })));
    await change({ paused: false });
    await delivered(expect, 20);
    expect(emailsIn(tab)).toEqual(emails(20));
    expect((await rows()).map(({ attempts }) => attempts)).toEqual(Array(20).fill(1));
  });

  it('fails only the row that Google refuses', async ({ expect }) => {
    const { account, tab, change, submit, card } = await sheetsForm({ paused: true });
    for (const email of emails(4)) await submit({ email });
    const message = 'Your input contains more than the maximum of 50000 characters in a single cell.';
    account.fail(WRITE, { reply: { status: 400, body: { error: { message } } } }, 3);
    await change({ paused: false });
    await expect.poll(card).toMatchObject({ failedCount: 1, deliveredCount: 3 });
    expect(emailsIn(tab)).toEqual(emails(4).slice(1));
  });

  it('says that a row may be there twice when the keys were deleted before it could look', async ({
    expect,
  }) => {
    const { account, tab, submit, latest } = await sheetsForm();
    const { release, reached } = hold(account, WRITE, { commit: true, reply: 'drop' });
    await submit();
    await expect.poll(reached).toBe(true);
    tab.deleteColumn(tab.headings.indexOf('Delivery key'));
    release();
    await expect
      .poll(latest)
      .toMatchObject({ status: 'delivered', warning: expect.stringContaining('twice') });
  });

  it("waits its turn when the connection's quota is spoken for", async ({ expect }) => {
    const { account, destination, submit, delivered } = await sheetsForm();
    const free = Date.now() + 500;
    await product.instance.sql(
      `update connections set paced_until = ${free} where id = '${destination.connectionId}'`,
    );
    const { release, reached } = hold(account, ':getByDataFilter');
    await submit();
    await expect.poll(reached).toBe(true);
    expect(Date.now()).toBeGreaterThanOrEqual(free + 1400);
    release();
    await delivered(expect, 1);
  });

  it("waits out the quota's minute, since Google names no wait", async ({ expect }) => {
    const { account, submit, card, latest } = await sheetsForm();
    account.callsInAMinute = 1;
    await submit();
    await expect.poll(card).toMatchObject({ heldUntil: expect.any(String), failedCount: 0 });
    const [{ startedAt }] = (await latest()).transcript;
    expect(Date.parse((await card()).heldUntil) - Date.parse(startedAt)).toBeGreaterThanOrEqual(60_000);
  });

  it.for([
    ['not_found', (account) => account.deleteSpreadsheet(account.leads), 'no such spreadsheet'],
    ['tab_gone', ({ leads }) => leads.tabs.splice(0, 1, leads.addTab('Sheet1')), 'tab has been deleted'],
    ['not_shared', ({ leads }) => (leads.sharedAs = 'viewer'), 'iam.gserviceaccount.com edit it'],
    ['protected', ({ leads }) => (leads.tab.protected = true), 'is protected'],
    ['spreadsheet_full', ({ leads }) => (leads.mostCells = 10), 'limit on cells'],
    ['api_disabled', (account) => (account.apiEnabled = false), 'API is turned off'],
    ['clock_skew', (account) => Object.assign(account, { clockAheadSeconds: 7200 }).expireTokens(), 'clock'],
  ])('says how to repair %s, and goes on trying', async ([, damage, words], { expect }) => {
    const { account, submit, card, change } = await sheetsForm();
    damage(account);
    await submit();
    await expect.poll(card).toMatchObject({
      status: 'retry_scheduled',
      reconnectNeeded: false,
      lastError: expect.stringContaining(words),
    });
    expect(await change({ config: {}, enabled: false })).toMatchObject({ status: 200 });
  });

  it('takes any form of link, with its tab, and refuses one that cannot work, saying why', async () => {
    const { account, destination, change } = await sheetsForm();
    const { id, url } = account.leads;
    const { sheetId } = account.leads.addTab('Later');
    account.leads.addTab('Chart').sheetType = 'OBJECT';
    const tabs = await product.admin.get(
      `/connections/${destination.connectionId}/choices/tabs?parent=${id}`,
    );
    expect(tabs.items.map(({ label }) => label)).toEqual(['Sheet1', 'Later']);

    for (const [config, detail] of [
      [{ spreadsheetId: ` ${url}?gid=0#gid=${sheetId}\n` }, 'Leads › Later'],
      [{ spreadsheetId: `docs.google.com/spreadsheets/u/1/d/${id}/edit?usp=sharing` }, 'Leads › Later'],
      [{ tabId: '0' }, 'Leads › Sheet1'],
      [{ spreadsheetId: `https://drive.google.com/open?id=${id}`, tabId: sheetId }, 'Leads › Later'],
      [{ spreadsheetId: account.addSpreadsheet('Next', 'First').id }, 'Next › First'],
    ])
      expect((await change({ config })).body.detail).toBe(detail);

    const another = (changes) => Object.assign(account.addSpreadsheet('Other'), changes).url;
    for (const [spreadsheetId, words] of [
      ['Leads', 'Give the link'],
      [`https://docs.google.com/spreadsheets/d/e/2PACX-${id}/pubhtml`, 'published copy'],
      [`${id}0`, 'no such spreadsheet'],
      [another({ sharedAs: null }), 'Share it with that address as Editor'],
      [another({ sharedAs: 'viewer' }), 'Share it with that address as Editor'],
      [another({ isExcelFile: true }), 'Save as Google Sheets'],
    ])
      expect(await change({ config: { spreadsheetId } })).toMatchObject(
        refusal('config.spreadsheetId', words),
      );
    expect(await change({ config: { tabId: 7 } })).toMatchObject(refusal('config.tabId', 'no such tab'));
    const config = { newSpreadsheet: 'Mine' };
    expect(await change({ config })).toMatchObject(refusal('config.newSpreadsheet', 'cannot own files'));
  });

  it('asks for consent with PKCE, and works with the narrow scope alone', async ({ expect }) => {
    const { url } = await product.admin.post('/oauth/start', { provider: 'google' });
    expect(new URL(url).searchParams.get('code_challenge_method')).toBe('S256');
    const account = simulator().addAccount();
    account.unticked = ['spreadsheets', 'drive.file'].map(
      (name) => `https://www.googleapis.com/auth/${name}`,
    );
    expect((await consent(product, sheets, account)).error).toContain('Tick the boxes');

    account.unticked.pop();
    const { connection } = await consent(product, sheets, account);
    const config = { newSpreadsheet: ' Demo requests ' };
    const { destination, submit, change, delivered } = await sheetsForm({
      account,
      connectionId: connection.id,
      config,
    });
    expect([connection.label, destination.detail]).toEqual([account.email, 'Demo requests › Responses']);
    await submit();
    await delivered(expect, 1);
    expect(emailsIn(account.spreadsheets[1].tab)).toEqual(['ada@example.com']);
    const pasted = await change({ config: { spreadsheetId: account.leads.url } });
    expect(pasted).toMatchObject(refusal('config.spreadsheetId', 'Waybill did not create it'));
  });

  it("renews a service account's token, and takes another account when its key is deleted", async ({
    expect,
  }) => {
    const { account, destination, tab, submit, card, delivered } = await sheetsForm();
    account.expireTokens();
    await submit();
    await delivered(expect, 1);
    account.revoke();
    await submit();
    await expect.poll(card).toMatchObject({ failedCount: 1, reconnectNeeded: true });

    await consent(product, sheets, account, { connectionId: destination.connectionId });
    await product.admin.post(`/destinations/${destination.id}/retry`);
    await delivered(expect, 2);
    expect(tab.records).toHaveLength(2);
  });

  it('takes a key file as people keep it, and says what else it was given', async () => {
    const key = simulator().addAccount().issueKey();
    const file = JSON.parse(key);
    const changed = (changes) => JSON.stringify({ ...file, ...changes });
    for (const token of [
      `\uFEFF${key.replaceAll('\n', '\r\n')}`,
      `'${changed({ token_uri: `${simulator().url}/elsewhere` })}'`,
      `\`\`\`json\n${key}\`\`\``,
      changed({ private_key: file.private_key.replaceAll('\n', '\\n') }),
    ])
      expect(await connect(token)).toMatchObject({ method: 'service_account', label: file.client_email });

    for (const [token, words] of [
      [key.slice(0, 900), 'cut short'],
      [file.private_key, 'only the private key'],
      ['AIzaSyExample', 'API key'],
      ['{"web": {"client_id": "a", "client_secret": "b"}}', "OAuth client's file"],
      [changed({ private_key: file.private_key.slice(0, 500) }), 'damaged'],
      [changed({ client_email: 'nobody@example.com' }), 'deleted or disabled'],
    ]) {
      const reply = await product.admin.request('POST', '/connections', { provider: 'google', token });
      expect(reply).toMatchObject(refusal('token', words));
    }
  });
});
