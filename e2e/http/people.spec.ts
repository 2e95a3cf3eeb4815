import { randomUUID } from 'node:crypto';
import { MODES, seedResponses, SEEDED_FORM } from '@waybill/testing';
import { unzipSync } from 'fflate';
import { describe, expect, it, vi } from 'vitest';
import { filesFolder, formWithFiles, pdf } from './files.fixture';
import { tokenFor } from './identity.fixture';
import { post } from './intake.fixture';
import { sharedMailProduct } from './mail.fixture';
import { startReceiver } from './product.fixture';
import { newApiToken, newMember, newWorkspace } from './team.fixture';

const FIELDS = [
  { key: 'email', type: 'email', label: 'Email' },
  { key: 'phone', type: 'phone', label: 'Phone' },
  { key: 'contact', type: 'hidden', label: 'Contact' },
  { key: 'message', type: 'textarea', label: 'Message' },
];
const FORM = {
  steps: [
    { partialSubmit: true, fields: FIELDS },
    { fields: [{ key: 'more', type: 'text', label: 'More' }] },
  ],
};

const eventually = (check) => vi.waitFor(check, { timeout: 15_000 });
const idsOf = (items) => items.map(({ id }) => id).sort();

describe.each(MODES)("a person's data, %s", (mode) => {
  const folder = filesFolder();
  const product = sharedMailProduct(mode, folder.env);
  /** For what does not depend on the database. */
  const itOnce = it.runIf(mode !== 'scaled');

  async function exported(admin, body) {
    const headers = { ...admin.headers, 'content-type': 'application/json' };
    const reply = await fetch(`${admin.url}/api/v1/people/export`, {
      method: 'POST',
      headers,
      body: JSON.stringify(body),
    });
    const entries = unzipSync(new Uint8Array(await reply.arrayBuffer()));
    return { entries, data: JSON.parse(Buffer.from(entries['data.json']).toString()) };
  }

  /** The tables in which some row holds that text. */
  async function tablesWith(text) {
    const tables = await product.instance.sql(
      mode === 'scaled'
        ? `select tablename as name from pg_tables where schemaname = current_schema()`
        : `select name from pragma_table_list where schema = 'main' and type = 'table'`,
    );
    const rows = await product.instance.sqlEach(tables.map(({ name }) => `select * from "${name}"`));
    return tables
      .filter((_, i) => JSON.stringify(rows[i]).toLowerCase().includes(text))
      .map(({ name }) => name);
  }

  it('is found exactly, wherever it is, exported, and erased without a trace', async () => {
    const admin = await newWorkspace(product.admin);
    const email = 'ada@bigco.test';
    const formId = await admin.createForm({ ...FORM, continueLater: true });
    const jobs = await formWithFiles(admin, {}, { continueLater: true });
    const submit = (answers, more = {}) => admin.submit(formId, { answers, ...more });
    const askForLink = (form, sessionId, values) =>
      post(
        `${admin.url}/public/v1/forms/${form}/links`,
        JSON.stringify({ sessionId, email, progress: { stepIndex: 0, values } }),
      );
    const { secret } = await admin.post('/identity-keys');
    const [corrected, saved] = [randomUUID(), randomUUID()];
    await submit({ email }, { sessionId: corrected });
    const bytes = pdf();
    const [cv, draft, foreign] = [
      await jobs.upload('cv.pdf', bytes),
      await jobs.upload('draft.pdf'),
      await jobs.upload(),
    ];
    await admin.submit(jobs.formId, { answers: { email: 'nevada@bigco.test', cv: [foreign.id] } });
    const theirs = {
      answers: await admin.submit(jobs.formId, { answers: { email: 'Ada@BigCo.test', cv: [cv.id] } }),
      partial: await submit({ email }, { phase: 'partial' }),
      spam: await submit({ email }, { honeypot: 'x' }),
      honeypot: await submit({ message: 'Hi' }, { honeypot: email }),
      earlier: await submit({ email: 'ada@home.test' }, { sessionId: corrected }),
      hidden: await submit({ contact: ' ADA@bigco.test', message: 'x'.repeat(5000) }),
      signed: await submit({ message: 'Hi' }, { identity: tokenFor({ id: 'user_1', email }, secret) }),
      link: await submit({ message: 'Half' }, { sessionId: saved, phase: 'partial' }),
    };
    expect((await askForLink(formId, saved, { message: 'Half a' })).status).toBe(200);
    // A link can name any file, but has only its own.
    expect((await askForLink(jobs.formId, randomUUID(), { cv: [draft, foreign] })).status).toBe(200);
    const mention = await submit({ email: 'bob@bigco.test', message: `My colleague ${email} sent me.` });
    await product.admin.submit(await product.admin.createForm(), { answers: { email: 'ada@home.test' } });
    await post(`${admin.url}/api/v1/forms/${formId}/submissions/import`, `Email\r\n${email}\r\n`, {
      ...admin.headers,
      'content-type': 'text/csv',
    });

    const search = (body, query = '') => admin.post(`/people/search${query}`, body);
    const found = await search({ email: ` Ada <${email.toUpperCase()}>` });
    theirs.imported = found.items.find(({ imported }) => imported).id;
    expect(idsOf(found.items)).toEqual(Object.values(theirs).sort());
    expect(found).toMatchObject({
      responseCount: 9,
      linkCount: 2,
      mentions: [{ id: mention }],
      formsLeftOut: false,
    });
    const itemOf = (name) => found.items.find(({ id }) => id === theirs[name]);
    expect(['answers', 'honeypot', 'earlier', 'signed', 'link'].map(itemOf)).toMatchObject([
      { foundIn: ['answers'], fileCount: 1, namesAnother: false },
      { foundIn: ['honeypot'], spam: true },
      { foundIn: ['earlier_revision'], revisionCount: 2, namesAnother: true },
      { foundIn: ['respondent'] },
      { foundIn: ['link'], phase: 'partial' },
    ]);
    const first = await search({ email }, '?limit=5');
    const second = await search({ email, limit: 5, cursor: first.nextCursor });
    expect([first.items, second.items, second.nextCursor]).toEqual([
      found.items.slice(0, 5),
      found.items.slice(5),
      null,
    ]);
    expect(idsOf((await search({ respondentId: 'user_1' })).items)).toEqual([theirs.signed]);
    expect((await search({ respondentId: 'user_' })).items).toEqual([]);
    const padded = await submit({ message: 'Hi' }, { identity: tokenFor({ id: 'user_1 ' }, secret) });
    expect(await admin.post('/people/erase', { respondentId: 'user_1 ' })).toMatchObject({
      responseIds: [padded],
    });
    expect(idsOf((await search({ email: 'ada@home.test' })).items)).toEqual([theirs.earlier]);

    const { entries, data } = await exported(admin, { email });
    expect(idsOf(data.responses)).toEqual(idsOf(found.items));
    expect(data.responses.find(({ id }) => id === theirs.earlier).revisions).toMatchObject([
      { latest: false, answers: { email }, questions: { email: 'Email' } },
      { latest: true, answers: { email: 'ada@home.test' } },
    ]);
    expect(data.links).toMatchObject([
      { mailedTo: email, saved: { answers: { message: 'Half a' } } },
      { files: [{ id: draft.id }] },
    ]);
    expect(Object.keys(entries)).toEqual([
      'data.json',
      `files/${cv.id}/cv.pdf`,
      `files/${draft.id}/draft.pdf`,
    ]);
    expect(bytes.equals(entries[`files/${cv.id}/cv.pdf`])).toBe(true);

    expect((await admin.request('POST', '/people/erase', { email, expected: 8 })).status).toBe(409);
    const receipt = await admin.post('/people/erase', { email, expected: 9 });
    expect(receipt).toMatchObject({
      responseCount: 9,
      fileCount: 2,
      linkCount: 2,
      mentionCount: 1,
      destinations: [],
    });
    expect(receipt.responseIds.sort()).toEqual(idsOf(found.items));
    expect(JSON.stringify(receipt)).not.toMatch(/bigco|Half/i);
    expect([cv, draft, foreign].map(folder.has)).toEqual([false, false, true]);
    expect(await admin.post('/people/erase', { email })).toMatchObject({ responseCount: 0, linkCount: 0 });
    const log = (await admin.get('/audit')).items.filter(({ action }) => action.startsWith('person.'));
    expect(log).toMatchObject([
      { action: 'person.erased', target: { id: receipt.id }, details: { responseCount: 9 } },
      { action: 'person.exported' },
      { action: 'person.erased', details: { searchedBy: 'respondentId' } },
    ]);

    await admin.delete(`/submissions/${mention}`);
    expect(await admin.post('/people/erase', { email: 'nevada@bigco.test' })).toMatchObject({
      responseCount: 1,
    });
    expect(await tablesWith('ada@bigco')).toEqual([]);
    expect(product.instance.output).not.toMatch(/bigco/i);
  });

  it('is erased with a receipt of where it went, or may have gone', async (context) => {
    const admin = await newWorkspace(product.admin);
    const email = 'grace@bigco.test';
    const formId = await admin.createForm(FORM);
    const ids = {};
    const receivers = {};
    for (const name of ['purged', 'removed', 'refusing', 'hanging', 'down', 'paused']) {
      receivers[name] = await startReceiver(context);
      ids[name] = (await admin.addWebhook(formId, receivers[name].url, { name })).id;
    }
    const notice = (to) =>
      admin.post(`/forms/${formId}/destinations`, { kind: 'email', name: `To ${to}`, config: { to: [to] } });
    const [own, gone] = [await notice(email), await notice('sales@example.org')];
    await admin.patch(`/destinations/${ids.paused}`, { paused: true });
    receivers.refusing.answer(500, `No ${email} here`);
    receivers.hanging.hold();
    await receivers.down.stop();
    const id = await admin.submit(formId, { answers: { email, phone: '+44 (0)20 7946 0958' } });
    await eventually(async () => {
      const { deliveries } = await admin.get(`/submissions/${id}`);
      expect([
        deliveries.filter(({ status }) => status === 'queued').length,
        receivers.hanging.held.size,
      ]).toEqual([2, 1]);
    });
    // A retry that was in flight just then would rightly be listed.
    await admin.patch(`/destinations/${ids.down}`, { paused: true });
    const inFlight = `select 1 from deliveries where destination_id = '${ids.down}' and lease_token is not null`;
    await eventually(async () => expect(await product.instance.sql(inFlight)).toEqual([]));
    // A removed notice is known by name only if insights had counted it, which reading them makes sure of.
    await admin.get(`/forms/${formId}/insights`);
    await admin.delete(`/destinations/${ids.removed}`);
    await admin.delete(`/destinations/${gone.id}`);
    await product.instance.sqlEach([
      `delete from deliveries where destination_id = '${ids.purged}'`,
      `insert into receipts (submission_id, destination_id, event, resend, delivered) values ('${id}', '${ids.purged}', 'complete', 0, true)`,
    ]);
    expect(idsOf((await admin.post('/people/search', { phone: '020 7946 0958' })).items)).toEqual([id]);

    const receipt = await admin.post('/people/erase', { email });
    const labelled = (holders) => Object.fromEntries(holders.map((holder) => [holder.id, holder.label]));
    expect(labelled(receipt.destinations)).toEqual({
      [ids.purged]: 'purged',
      [ids.removed]: 'removed',
      [own.id]: 'email',
      [gone.id]: 'To sales@example.org',
    });
    expect(labelled(receipt.possibleDestinations)).toEqual({
      [ids.refusing]: 'refusing',
      [ids.hanging]: 'hanging',
    });
    expect(receipt.atFormerTargets).toEqual([id]);
    expect(JSON.stringify(receipt)).not.toContain('grace');
    receivers.hanging.release();
  });

  itOnce('leaves out closed forms, and others’ responses with their links', async () => {
    const admin = await newWorkspace(product.admin);
    const email = 'kim@bigco.test';
    const manager = await newMember(admin, 'manager');
    const [open, secret] = [
      await admin.createForm({ ...FORM, continueLater: true }),
      await admin.createForm({ ...FORM, name: 'Whistleblowing' }),
    ];
    await admin.request('PUT', `/forms/${secret}/access`, { restricted: true });
    const hidden = await admin.submit(secret, { answers: { email } });
    const own = await admin.submit(open, { answers: { email } });
    /** Lee's own draft, which has saved the person's address. */
    async function draftWith(answers) {
      const [sessionId, values] = [randomUUID(), { email: 'lee@bigco.test', contact: email }];
      const id = await admin.submit(open, { sessionId, phase: 'partial', answers });
      const body = JSON.stringify({ sessionId, email: values.email, progress: { stepIndex: 0, values } });
      expect((await post(`${admin.url}/public/v1/forms/${open}/links`, body)).status).toBe(200);
      return id;
    }
    const referral = await draftWith({ email: 'lee@bigco.test', contact: email });
    const mention = await draftWith({ email: 'lee@bigco.test' });

    const found = await (await newApiToken(manager, ['read'])).post('/people/search', { email });
    expect(found).toMatchObject({
      items: [{ id: referral, namesAnother: true }, { id: own }],
      mentions: [{ id: mention }],
      linkCount: 1,
      formsLeftOut: true,
    });
    const { data } = await exported(manager, { email, except: [referral] });
    expect(data).toMatchObject({ responses: [{ id: own }], links: [] });
    const receipt = await manager.post('/people/erase', { email, except: [referral] });
    expect(receipt).toMatchObject({
      responseIds: [own],
      linkCount: 0,
      exceptedIds: [referral],
      formsLeftOut: true,
    });
    expect(JSON.stringify([found, receipt])).not.toMatch(new RegExp(`Whistleblowing|${secret}|${hidden}`));
    expect(idsOf((await admin.post('/people/search', { email })).items)).toEqual([hidden, referral].sort());
  });

  it('is found past the first batch, also in a damaged row', async () => {
    const admin = await newWorkspace(product.admin);
    const formId = await admin.createForm(SEEDED_FORM);
    await seedResponses(product.instance, { formId, count: 2010, everyMs: 0 });
    await product.instance.sql(
      `update revisions set answers = '{"email":"lead2001@example.com","na' where answers like '%"lead5@%'`,
    );
    const countOf = async (email) => (await admin.post('/people/search', { email })).responseCount;
    expect([await countOf('lead2000@example.com'), await countOf('lead2001@example.com')]).toEqual([1, 2]);
  });

  itOnce('is paged as other lists are, and logged with a cut list of ids', async () => {
    const admin = await newWorkspace(product.admin);
    const formId = await admin.createForm(SEEDED_FORM);
    await seedResponses(product.instance, { formId, count: 1030, everyMs: 0 });
    await product.instance.sql(
      `update revisions set answers = '{"phone":"+442079460958"}' where form_id = '${formId}'`,
    );
    const person = { phone: '020 7946 0958' };
    const first = await admin.post('/people/search?limit=200', person);
    const second = await admin.post(`/people/search?limit=200&cursor=${first.nextCursor}`, person);
    expect(new Set(idsOf([...first.items, ...second.items])).size).toBe(400);
    for (const query of ['limit=201', 'cursor=x'])
      expect((await admin.request('POST', `/people/search?${query}`, person)).status).toBe(400);

    const { responseIds } = await admin.post('/people/erase', person);
    const entries = (await admin.get('/audit')).items.filter(({ action }) => action === 'person.erased');
    expect([responseIds.length, entries.length]).toEqual([1030, 1]);
    expect(entries[0].details.responseIds.slice(25)).toEqual(['… 1005 more']);
  });
});
