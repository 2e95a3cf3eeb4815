import { randomUUID } from 'node:crypto';
import { MODES } from '@waybill/testing';
import { describe, expect, it, vi } from 'vitest';
import { filesFolder, formWithFiles } from './files.fixture';
import { GRACE, tokenFor } from './identity.fixture';
import { formWithEmail, newAddress, sharedMailProduct } from './mail.fixture';
import { ownProduct } from './product.fixture';
import { asCode, formFile, webhookTo } from './pushes.fixture';

const SITE = 'https://shop.example';
const ANN = { email: 'ann@example.com' };

/** `expect.poll` loses track of a concurrent test. */
const eventually = (read, check) => vi.waitFor(async () => check(await read()), { timeout: 10_000 });

async function post(url, body, headers = {}) {
  const response = await fetch(url, { method: 'POST', body: JSON.stringify(body), headers });
  return { status: response.status, body: await response.json() };
}

/** Short ways to ask for a form's links and to open them. */
function linksOf({ admin, mailbox }, formId) {
  const url = `${admin.url}/public/v1/forms/${formId}/links`;
  const ask = (more = {}, headers = {}) => {
    const progress = { stepIndex: 1, values: { ...ANN, message: 'Half a sent' } };
    return post(url, { sessionId: randomUUID(), email: newAddress(), progress, ...more }, headers);
  };
  return {
    ask,
    mailStatus: async (id) => (await (await fetch(`${url}/${id}`)).json()).status,
    open: async (token, more = {}) => (await post(`${url}/open`, { token, ...more })).body,
    async mailed({ email = newAddress(), ...more } = {}) {
      const count = mailbox.to(email).length;
      expect((await ask({ email, ...more })).body).toMatchObject({ status: 'queued' });
      await eventually(
        () => mailbox.to(email),
        (found) => expect(found).toHaveLength(count + 1),
      );
      const mail = mailbox.to(email).at(-1);
      return { mail, token: /#continue=(\S+)/.exec(mail.text)[1] };
    },
  };
}

describe.concurrent.each(MODES)('continuing later, %s', (mode) => {
  const folder = filesFolder();
  const product = sharedMailProduct(mode, folder.env);
  async function newForm(settings = {}) {
    const formId = await product.admin.createForm({ continueLater: true, ...settings });
    const responses = async () => (await product.admin.get(`/forms/${formId}/submissions`)).items;
    return { formId, responses, ...linksOf(product, formId) };
  }

  it('mails a link in the language chosen, which quotes nothing, and of which only a hash is kept', async () => {
    const { formId, mailed, open, responses } = await newForm({
      title: 'Demo',
      translations: { de: { title: 'Vorführung' } },
      allowedOrigins: [SITE],
    });
    const source = { utm: { utm_source: 'ads' }, attribution: { page: `${SITE}/pricing` } };
    const { mail, token } = await mailed({ language: 'de', page: `${SITE}/typed?next=evil#x`, ...source });
    expect(mail.subject).toContain('Vorführung');
    expect(mail.text).toContain(`${product.admin.url}/f/${formId}?lang=de#continue=${token}`);
    expect(mail.text + mail.html).not.toMatch(/ann@|Half|typed|Continue the form/);
    const rows = await product.instance.sql(`select * from resume_links where form_id = '${formId}'`);
    expect(JSON.stringify(rows)).not.toContain(token.split('.')[2]);

    const [first, second] = [await open(token), await open(token)];
    const saved = { stepIndex: 1, values: { message: 'Half a sent' }, language: 'de', ...source };
    expect(second).toMatchObject({ status: 'open', page: `${SITE}/typed`, saved });
    expect(first.saved.opening).not.toBe(second.saved.opening);
    expect(await responses()).toEqual([]);
    await product.admin.patch(`/forms/${formId}`, { allowedOrigins: [] });
    expect((await open(token)).page).toBeUndefined();
  });

  it('continues the same response, and lets no device replace what another has stored', async () => {
    const { admin } = product;
    const { formId, mailed, open, responses } = await newForm();
    const sessionId = randomUUID();
    const send = (phase, answers, opening) => admin.trySubmit(formId, { sessionId, phase, answers, opening });
    const { submissionId } = (await send('partial', ANN)).body;
    const { token } = await mailed({ sessionId });
    const [phone, laptop] = [(await open(token)).saved.opening, (await open(token)).saved.opening];

    expect((await send('partial', { ...ANN, message: 'One' }, phone)).body).toEqual({ submissionId });
    expect((await send('partial', { ...ANN, message: 'Two' }, phone)).status).toBe(200);
    for (const stale of [laptop, undefined]) expect((await send('complete', ANN, stale)).status).toBe(409);
    const all = { ...ANN, message: 'Two', extra: 'Added' };
    expect((await send('complete', all, laptop)).body).toMatchObject({ submissionId });
    expect((await send('complete', all, phone)).status).toBe(200);
    for (const stale of [phone, undefined])
      expect((await send('complete', { ...all, more: 'Ben' }, stale)).status).toBe(409);
    expect(await responses()).toMatchObject([{ id: submissionId, phase: 'complete', answers: all }]);
    expect(await open(token)).toEqual({ status: 'completed' });
  });

  it("gives an older mail the same device's newer answers, and not those of a stale one", async () => {
    const { mailed, open } = await newForm();
    const shared = { sessionId: randomUUID(), email: newAddress() };
    const saving = (message, opening) =>
      mailed({ ...shared, opening, progress: { stepIndex: 0, values: { message } } });
    const { token } = await saving('First');
    await saving('On the phone', (await open(token)).saved.opening);
    await saving('In the old tab');
    expect((await open(token)).saved.values).toEqual({ message: 'On the phone' });
  });

  it('says why a link has ended', async () => {
    const { admin, instance } = product;
    const { formId, mailed, open, ask } = await newForm();
    const { token } = await mailed();
    await admin.patch(`/forms/${formId}`, { continueLater: false });
    expect([await open(token), (await ask()).status]).toEqual([{ status: 'turned_off' }, 403]);
    await admin.patch(`/forms/${formId}`, { continueLater: true, closed: true });
    expect(await open(token)).toMatchObject({ status: 410 });
    await admin.patch(`/forms/${formId}`, { closed: false });
    expect(await open(token.slice(0, -5))).toEqual({ status: 'unknown' });
    expect(await (await newForm()).open(token)).toEqual({ status: 'unknown' });
    expect(await open(token.replace(/\.\w+\./, `.${(Date.now() - 1).toString(36)}.`))).toEqual({
      status: 'expired',
    });
    await instance.sql(`update resume_links set expires_at = 1 where form_id = '${formId}'`);
    expect((await open(token)).saved).toBeUndefined();
  });

  it('keeps uploads for as long as the link, and erases both with a response that was stored later', async () => {
    const { admin, instance } = product;
    const { formId, upload } = await formWithFiles(admin, {}, { continueLater: true });
    const { mailed, open } = linksOf(product, formId);
    const [sessionId, file] = [randomUUID(), await upload()];
    const { token } = await mailed({ sessionId, progress: { stepIndex: 0, values: { cv: [file] } } });
    const expiries = await instance.sql(`select expires_at from files where id = '${file.id}'
      union select expires_at from resume_links where form_id = '${formId}'`);
    expect(expiries).toHaveLength(1);

    await admin.delete(`/submissions/${await admin.submit(formId, { sessionId, phase: 'partial' })}`);
    expect([await open(token), folder.has(file)]).toEqual([{ status: 'unknown' }, false]);
    await mailed();
    await admin.delete(`/forms/${formId}`);
    expect(await instance.sql(`select 1 from resume_links where form_id = '${formId}'`)).toEqual([]);
  });

  it("erases with a response its person's earlier link, if that has no response of its own", async () => {
    const { admin, instance } = product;
    const { formId, ask } = await newForm();
    const [email, sessionId] = [newAddress(), randomUUID()];
    const asked = async (more) => (await ask(more)).body.id;
    const left = async () =>
      (await instance.sql(`select id from resume_links where form_id = '${formId}'`)).map(({ id }) => id);
    await admin.submit(formId, { sessionId, phase: 'partial', answers: { email } });
    const kept = [await asked({ email, sessionId }), await asked()];
    await asked({ email: email.toUpperCase() });
    await instance.sql(`update resume_links set created_at = created_at - 1 where form_id = '${formId}'`);
    const begunAfresh = await admin.submit(formId, { answers: { email } });
    kept.push(await asked({ email }));
    await admin.delete(`/submissions/${await admin.submit(formId, { answers: { email }, honeypot: 'x' })}`);
    expect(await left()).toHaveLength(4);

    await admin.delete(`/submissions/${begunAfresh}`);
    expect((await left()).sort()).toEqual(kept.sort());
  });

  it("opens a signed respondent's link for that person alone", async () => {
    const { secret: key } = await product.admin.post('/identity-keys', {});
    const { formId, mailed, open, ask } = await newForm({ allowedOrigins: [SITE] });
    const [identity, page] = [tokenFor(GRACE, key), `${SITE}/account`];
    expect((await ask({ identity, page: 'https://elsewhere.example/' })).status).toBe(403);
    const { token } = await mailed({ identity, page });
    for (const other of [undefined, 'nonsense', tokenFor({ id: 'someone' }, key)])
      expect(await open(token, { identity: other })).toEqual({ status: 'sign_in', page });
    expect((await open(token, { identity })).status).toBe('open');
    await product.admin.delete(`/submissions/${await product.admin.submit(formId, { identity })}`);
    expect(await open(token, { identity })).toEqual({ status: 'unknown' });
  });

  it('refuses what could flood a mailbox, by the quota that confirmations use', async () => {
    const { admin } = product;
    const { formId, ask } = await newForm({ allowedOrigins: [SITE] });
    const email = newAddress();
    const confirmation = await formWithEmail(admin, { type: 'confirmation', toField: 'email' });
    await confirmation.submit({ email });
    await eventually(
      () => product.mailbox.to(email),
      (found) => expect(found).toHaveLength(1),
    );
    const statuses = [];
    for (let i = 0; i < 5; i++) statuses.push((await ask({ email: email.replace('@', `+${i}@`) })).status);
    expect(statuses).toEqual([200, 200, 200, 200, 429]);

    expect((await ask({ email: 'a@example.com, b@example.com' })).body.errors).toMatchObject([
      { field: 'email' },
    ]);
    expect((await ask({}, { origin: 'https://elsewhere.example' })).status).toBe(403);
    expect((await ask({ honeypot: 'x' })).status).toBe(403);
    const sessionId = randomUUID();
    await admin.submit(formId, { sessionId, phase: 'partial' });
    await admin.patch(`/forms/${formId}`, { proofOfWork: true });
    expect((await ask()).body.status).toBe('proof_wanted');
    expect((await ask({ sessionId })).body.status).toBe('queued');
  });

  it('retries a mail that is put off, and owns up to one that is refused', async () => {
    const { ask, mailStatus } = await newForm();
    const [busy, gone] = [newAddress(), newAddress()];
    product.replies.set(busy, '451 4.3.0 Try again later').set(gone, '550 5.1.1 No such user');
    const ids = await Promise.all([busy, gone].map(async (email) => (await ask({ email })).body.id));
    await eventually(
      () => Promise.all(ids.map(mailStatus)),
      (found) => expect(found).toEqual(['retrying', 'failed']),
    );
    product.replies.delete(busy);
    await eventually(
      () => mailStatus(ids[0]),
      (found) => expect(found).toBe('sent'),
    );
    expect(product.mailbox.to(busy)).toHaveLength(1);
  });

  it('mails a notice and a reminder of an abandoned response, whose clock a link restarts', async () => {
    const { admin, instance, mailbox } = product;
    const { formId, mailed } = await newForm();
    const [team, email, sessionId] = [newAddress(), newAddress(), randomUUID()];
    const add = (config, only) =>
      admin.request('POST', `/forms/${formId}/destinations`, {
        kind: 'email',
        config,
        abandoned: { afterMinutes: 60, only },
      });
    const thanks = { type: 'confirmation', toField: 'email' };
    const reminder = { ...thanks, subject: 'Come back', body: 'You have not finished.' };
    expect((await add(thanks, true)).body.errors).toMatchObject([
      { field: 'config.subject' },
      { field: 'config.body' },
    ]);
    expect((await add(reminder, false)).body.errors).toMatchObject([{ field: 'abandoned.only' }]);
    await Promise.all([add(reminder, true), add({ to: [team] }, false)]);
    const id = await admin.submit(formId, { sessionId, phase: 'partial', answers: { email } });
    const age = (ms) =>
      instance.sql(`update idle_clocks set active_at = active_at - ${ms} where submission_id = '${id}'`);
    await age(3_000_000);
    await mailed({ sessionId });
    const clocks = await instance.sql(`select active_at from idle_clocks where submission_id = '${id}'`);
    expect(clocks.map((clock) => Date.now() - clock.active_at < 1_000_000)).toEqual([true, true]);
    expect((await admin.get(`/submissions/${id}`)).notQueued[0].explanation).toContain('as abandoned');

    await age(3_600_000);
    const subjects = () => [team, email].flatMap((to) => mailbox.to(to).map(({ subject }) => subject));
    await eventually(subjects, (found) =>
      expect(found).toEqual([expect.stringMatching(/^\[Abandoned\] /), 'Come back']),
    );
  });

  it('does not call a response abandoned that was finished from its link under a corrected address', async () => {
    const { admin } = product;
    const { formId, mailed, open } = await newForm();
    const { id: destinationId } = await admin.post(`/forms/${formId}/destinations`, {
      kind: 'email',
      config: { to: [newAddress()] },
      abandoned: { afterMinutes: 43_200, only: true },
    });
    const sessionId = randomUUID();
    const id = await admin.submit(formId, { sessionId, phase: 'partial', answers: ANN });
    const { token } = await mailed({ sessionId });
    const { opening } = (await open(token)).saved;
    const finish = (more) =>
      admin.submit(formId, { answers: { email: 'anne@example.com' }, opening, ...more });
    const standing = async () => (await admin.get(`/submissions/${id}`)).notQueued[0].explanation;
    const pastCount = async () => {
      await product.instance.sql(`update revisions set submitted_at = 1 where submission_id = '${id}'`);
      return (await admin.get(`/destinations/${destinationId}/backfill`)).responseCount;
    };

    await Promise.all([{ honeypot: 'x' }, { phase: 'partial' }, { opening: 'nonsense' }].map(finish));
    expect(await standing()).toContain('will be sent as abandoned');
    await finish();
    await open(token);
    expect([await standing(), await pastCount()]).toEqual([expect.stringContaining('from its link'), 0]);

    // The link had been passed on, and its own respondent goes on.
    await admin.submit(formId, { sessionId, phase: 'partial', answers: { ...ANN, message: 'More' } });
    await finish();
    expect(await standing()).toContain('will be sent as abandoned');
  });

  it('pushes, pulls and copies the abandoned trigger', async () => {
    const { admin } = product;
    const { push, diff, pull, destinationsOf } = asCode(() => admin);
    const abandoned = { afterMinutes: 90, only: true };
    const file = formFile({ destinations: [webhookTo('sales')] });
    await push(file);
    const changed = { ...file, destinations: [webhookTo('sales', undefined, { abandoned })] };
    const pushed = await push(changed);
    expect((await pull(file)).destinations).toMatchObject([{ abandoned }]);
    expect((await diff(changed)).changes).toEqual([]);
    const [{ id }] = await destinationsOf(pushed);
    const formId = await admin.createForm();
    await admin.post('/destinations/copy', { destinationIds: [id], formIds: [formId] });
    expect(await destinationsOf({ formId })).toMatchObject([{ abandoned }]);
    const stored = await product.instance.sql(
      `select triggers from destinations where form_id in ('${formId}', '${pushed.formId}')`,
    );
    expect(stored).toEqual([{ triggers: '["abandoned"]' }, { triggers: '["abandoned"]' }]);
  });
});

it('offers no link without a mail server', async () => {
  const product = await ownProduct('embedded');
  const formId = await product.admin.createForm({ continueLater: true });
  const form = await (await fetch(`${product.admin.url}/public/v1/forms/${formId}`)).json();
  expect([form.features, (await linksOf(product, formId).ask()).status]).toEqual([undefined, 403]);
});
