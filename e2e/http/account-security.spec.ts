import { Mailbox, MODES } from '@waybill/testing';
import { afterAll, describe, expect, it } from 'vitest';
import { download, filesFolder, formWithFiles } from './files.fixture';
import { ROUTES } from './routes.fixture';
import {
  afterPassword,
  codeOf,
  entriesOf,
  giveCode,
  turnOnSecondFactor,
  wrongCodeFor,
} from './second-factor.fixture';
import { sharedApi } from './shared-api.fixture';
import {
  actingIn,
  addMember,
  browserAfter,
  guestOf,
  invite,
  newApiToken,
  newUser,
  newWorkspace,
  PASSWORD,
  statuses,
  statusOf,
  tokenIn,
  withHeaders,
} from './team.fixture';

const mailbox = await Mailbox.start();
afterAll(() => mailbox.stop());
const REFUSED = 'nobody@example.com';
mailbox.objection = (_, who) => who === REFUSED && '550 5.1.1 No such user';

const files = filesFolder();

const PROOF = { currentPassword: PASSWORD };
const NEW_PASSWORD = 'quite another password';
const times = (count, act) => Promise.all(Array.from({ length: count }, (_, i) => act(i)));
const subjects = ({ email }) => mailbox.to(email).map(({ subject }) => subject);
let networks = 0;

describe.each(MODES)('accounts, %s', (mode) => {
  const product = sharedApi(mode, { ...mailbox.env, ...files.env, WAYBILL_TRUST_PROXY: 'loopback' });
  // For what no difference between the databases can reach.
  const once = it.runIf(mode === 'embedded');
  const sql = (statement) => product.instance.sql(statement);
  const visitor = (headers = {}) =>
    guestOf(product.admin, { 'x-forwarded-for': `198.51.100.${++networks}`, ...headers });
  const signIn = ({ email }, password = PASSWORD, headers = {}) =>
    visitor(headers).request('POST', '/session', { email, password });
  const newMember = async (role = 'viewer') =>
    addMember(product.admin, await newUser(product.instance), role);
  const actions = async (user) => (await entriesOf(product.instance, user)).map(({ action }) => action);

  async function withFactor() {
    const user = await newMember();
    return Object.assign(user, await turnOnSecondFactor(user));
  }

  async function linkTo(email, ask) {
    const links = () => mailbox.to(email).filter(({ text }) => text.includes('#token='));
    const before = links().length;
    await ask();
    await expect.poll(links).toHaveLength(before + 1);
    return tokenIn(links().at(-1).text);
  }
  const resetLink = ({ email }) => linkTo(email, () => visitor().post('/password-reset', { email }));
  const reset = (token) =>
    visitor().request('POST', '/password-reset/complete', { token, password: NEW_PASSWORD });

  describe('a second factor', () => {
    it('is turned on by the password and then a code, which ends other sign-ins', async () => {
      const user = await newMember();
      const elsewhere = browserAfter(user, await signIn(user));
      const begin = (proof) => user.request('POST', '/account/second-factor/setup', proof);
      const confirm = (code, browser = user) => statusOf(browser, 'POST', '/account/second-factor', { code });
      for (const proof of [{}, { currentPassword: 'guess' }])
        expect((await begin(proof)).body.errors).toMatchObject([{ field: 'currentPassword' }]);

      const { key, uri } = (await begin(PROOF)).body;
      expect(uri).toMatch(
        new RegExp(`^otpauth://totp/Waybill:${encodeURIComponent(user.email)}.*secret=${key}&`),
      );
      expect((await begin(PROOF)).body.key).toBe(key);
      expect([await confirm(wrongCodeFor(key)), await confirm(codeOf(key), elsewhere)]).toEqual([400, 410]);
      expect((await signIn(user)).status).toBe(200);

      const { recoveryCodes } = await user.post('/account/second-factor', { code: codeOf(key) });
      expect(new Set(recoveryCodes).size).toBe(10);
      expect(await confirm(codeOf(key))).toBe(410);
      expect(await statusOf(elsewhere, 'GET', '/session')).toBe(401);
      expect((await user.get('/account/security')).secondFactor).toMatchObject({
        recoveryCodesLeft: 10,
        keyLost: false,
      });
      await expect.poll(() => subjects(user)).toEqual(['Your Waybill second factor was turned on']);

      const tables = ['second_factors', 'recovery_codes', 'audit_entries'];
      const stored = JSON.stringify(await Promise.all(tables.map((table) => sql(`select * from ${table}`))));
      for (const secret of [key, recoveryCodes[0], recoveryCodes[0].replaceAll('-', '')])
        expect(stored + product.instance.output).not.toContain(secret);
    });

    it('leaves a password with a 401, and a cookie that only a timely code makes good', async () => {
      const user = await withFactor();
      const reply = await signIn(user);
      expect(reply.body).toMatchObject({ status: 401, errors: [{ code: 'code_needed' }] });
      expect(reply.headers.getSetCookie()).toEqual([
        expect.stringMatching(/^waybill_pending=.*Max-Age=600.*HttpOnly/),
      ]);
      const pending = browserAfter(user, reply);
      const disguised = withHeaders(pending, {
        cookie: pending.headers.cookie.replace('pending', 'session'),
      });
      const { token } = await invite(await newWorkspace(product.admin), 'owner', user.email);
      for (const browser of [pending, disguised]) {
        expect(await statusOf(browser, 'GET', '/forms')).toBe(401);
        expect(await statusOf(browser, 'POST', '/invitation/accept', { token })).toBe(401);
      }
      expect(await statusOf(visitor(), 'POST', '/invitation/sign-up', { token, password: PASSWORD })).toBe(
        409,
      );
      expect((await giveCode(visitor(), codeOf(user.key, 1))).status).toBe(410);
      expect((await giveCode(pending, user.code)).body.detail).toMatch(/has been used/);

      const whole = browserAfter(user, await giveCode(pending, codeOf(user.key, 1).replace(/.../, ' $& ')));
      expect((await whole.get('/session')).user.id).toBe(user.id);
      expect((await giveCode(pending, user.recoveryCodes[0])).status).toBe(410);

      const late = await afterPassword(user);
      await sql(`update pending_sign_ins set expires_at = ${Date.now()}`);
      expect((await giveCode(late, user.recoveryCodes[0])).status).toBe(410);
      expect((await entriesOf(product.instance, user)).slice(1)).toMatchObject([
        { action: 'account.signed_in', method: 'password', secondFactor: 'app' },
      ]);
    });

    it('takes each code once, even from several browsers at once', async () => {
      const user = await withFactor();
      for (const code of [codeOf(user.key, 1), user.recoveryCodes[0].toUpperCase()]) {
        const browsers = await times(3, () => afterPassword(user));
        expect(statuses(await times(3, (i) => giveCode(browsers[i], code)))).toEqual([200, 401, 401]);
      }
      expect((await user.get('/account/security')).secondFactor.recoveryCodesLeft).toBe(9);
    });

    it('holds a guesser back for ever longer, past a reset, but not a recovery code', async () => {
      const user = await withFactor();
      const [guesser, wrong] = [await afterPassword(user), wrongCodeFor(user.key)];
      expect(statuses(await times(12, () => giveCode(guesser, wrong)))).toEqual([
        ...Array(5).fill(401),
        ...Array(7).fill(429),
      ]);
      await sql(`update second_factors set held_until = 0 where user_id = '${user.id}'`);
      expect(statuses(await times(2, () => giveCode(guesser, wrong)))).toEqual([401, 429]);
      expect((await actions(user)).filter((action) => action === 'account.sign_in_failed')).toHaveLength(6);

      const reply = await reset(await resetLink(user));
      expect(reply.body).toMatchObject({ status: 401, errors: [{ code: 'code_needed' }] });
      const afterReset = browserAfter(user, reply);
      expect(await statusOf(afterReset, 'GET', '/session')).toBe(401);
      expect((await giveCode(guesser, user.recoveryCodes[0])).status).toBe(410);
      const held = await giveCode(afterReset, codeOf(user.key, 1));
      expect(Number(held.headers.get('retry-after'))).toBeGreaterThan(60);

      expect((await giveCode(afterReset, user.recoveryCodes[0])).status).toBe(200);
      expect((await giveCode(await afterPassword(user, NEW_PASSWORD), codeOf(user.key, 1))).status).toBe(200);
    });

    once('takes only recovery codes once its key is lost, until another app replaces it', async () => {
      const user = await withFactor();
      await sql(`update second_factors set sealed_secret = 'v1.AAAA.AAAA.AAAA' where user_id = '${user.id}'`);
      const pending = await afterPassword(user);
      expect((await giveCode(pending, codeOf(user.key, 1))).body).toMatchObject({
        status: 401,
        detail: expect.stringMatching(/recovery code/),
      });
      const browser = browserAfter(user, await giveCode(pending, user.recoveryCodes[0]));
      expect((await browser.get('/account/security')).secondFactor.keyLost).toBe(true);

      const { key } = await turnOnSecondFactor(browser);
      const again = await afterPassword(user);
      expect((await giveCode(again, user.recoveryCodes[1])).status).toBe(401);
      expect((await giveCode(again, codeOf(key, 1))).status).toBe(200);
    });

    it('outlasts a change of password, gets new recovery codes, and is turned off with a mail', async () => {
      const user = await withFactor();
      for (const path of ['recovery-codes', 'remove'])
        expect(
          await statusOf(user, 'POST', `/account/second-factor/${path}`, { currentPassword: 'guess' }),
        ).toBe(400);
      const { recoveryCodes } = await user.post('/account/second-factor/recovery-codes', PROOF);
      const here = browserAfter(
        user,
        await user.request('POST', '/account/password', { ...PROOF, password: NEW_PASSWORD }),
      );
      expect(await statusOf(user, 'GET', '/session')).toBe(401);
      const pending = await afterPassword(user, NEW_PASSWORD);
      expect((await giveCode(pending, user.recoveryCodes[0])).status).toBe(401);
      expect((await giveCode(pending, recoveryCodes[0])).status).toBe(200);

      await here.post('/account/second-factor/remove', { currentPassword: NEW_PASSWORD });
      expect((await signIn(user, NEW_PASSWORD)).status).toBe(200);
      await expect.poll(() => subjects(user)).toContain('Your Waybill second factor was turned off');
      expect(await actions(user)).toEqual(
        [
          'second_factor_added',
          'recovery_codes_replaced',
          'password_changed',
          'sign_in_failed',
          'signed_in',
          'second_factor_removed',
          'signed_in',
        ].map((name) => `account.${name}`),
      );
    });

    it('can be required by a workspace, which shuts out only the cookies of those who lack it', async () => {
      const owner = await addMember(
        await newWorkspace(product.admin),
        await newUser(product.instance),
        'owner',
      );
      const elsewhere = await newMember();
      const member = await addMember(owner, elsewhere, 'owner');
      const token = await newApiToken(member, ['read']);
      const form = await formWithFiles(owner);
      const [file] = await form.filesOf(await form.submit([await form.upload()]));
      const require = (required) => owner.request('PUT', '/workspace/second-factor', { required });
      expect((await require(true)).status).toBe(409);
      await turnOnSecondFactor(owner);
      const { membersWithout } = (await require(true)).body;
      expect(membersWithout.map(({ email }) => email)).toEqual(['owner@example.com', member.email]);

      const workspaceId = owner.headers['x-waybill-workspace'];
      // One guard refuses them all, whichever database it asks.
      for (const [name, [needs]] of mode === 'embedded' ? Object.entries(ROUTES) : []) {
        if (needs === 'guest' || needs === 'user') continue;
        const [method, path] = name.replace(/\{\w+\}/g, workspaceId).split(' ');
        const { body } = await member.request(method, path, method === 'GET' ? undefined : {});
        expect.soft(body.detail, name).toMatch(/requires a second factor/);
      }
      expect([(await download(file, member)).status, (await download(file, token)).status]).toEqual([
        403, 200,
      ]);
      expect((await member.get('/session')).secondFactorNeededIn).toEqual([workspaceId]);
      for (const client of [elsewhere, token, owner])
        expect(await statusOf(client, 'GET', '/forms')).toBe(200);

      await turnOnSecondFactor(member);
      expect(await statusOf(member, 'GET', '/forms')).toBe(200);
      await member.post('/account/second-factor/remove', PROOF);
      expect(await statusOf(member, 'GET', '/forms')).toBe(403);
      await times(2, () => require(false));
      expect(await statusOf(actingIn(product.admin, workspaceId), 'GET', '/forms')).toBe(200);
      expect(
        await sql(
          `select 1 from audit_entries where workspace_id = '${workspaceId}' and action = 'workspace.changed'`,
        ),
      ).toHaveLength(2);
    });
  });

  once('has no single sign-on until that is set up', async () => {
    expect(await visitor().get('/single-sign-on')).toEqual({ label: null });
    expect((await visitor().request('POST', '/single-sign-on/start', {})).body).toMatchObject({
      status: 409,
      detail: expect.stringContaining('not set up'),
    });
  });

  once('takes a recent sign-in from an account that has no password', async () => {
    const user = await newMember();
    await sql(`update users set password_hash = '' where id = '${user.id}'`);
    expect([(await signIn(user)).status, (await signIn(user, '')).status]).toEqual([401, 400]);
    await turnOnSecondFactor(user, {});
    const age = (ms) =>
      sql(`update sign_ins set expires_at = expires_at - (${ms}) where user_id = '${user.id}'`);

    await age(11 * 60_000);
    expect(await user.get('/account/security')).toMatchObject({
      hasPassword: false,
      signedInRecently: false,
    });
    const body = { ...PROOF, password: NEW_PASSWORD, email: `new.${user.email}` };
    for (const path of [
      'password',
      'address-change',
      'second-factor/setup',
      'second-factor/recovery-codes',
      'second-factor/remove',
    ])
      expect(await statusOf(user, 'POST', `/account/${path}`, body), path).toBe(403);
    await age(-11 * 60_000);
    await user.post('/account/password', { password: NEW_PASSWORD });
    expect((await signIn(user, NEW_PASSWORD)).body.errors).toMatchObject([{ code: 'code_needed' }]);
  });

  it('lists sign-ins, those of earlier releases too, and ends one or all others', async () => {
    const [user, stranger] = [await newMember(), await newUser(product.instance)];
    const firefox = 'Mozilla/5.0 (Windows NT 10.0; Win64; x64; rv:128.0) Gecko/20100101 Firefox/128.0';
    const laptop = browserAfter(
      user,
      await signIn(user, PASSWORD, { 'user-agent': firefox, 'x-forwarded-for': '2001:db8::7' }),
    );
    const old = browserAfter(user, await signIn(user, PASSWORD, { 'user-agent': 'old' }));
    await sql(
      `update sign_ins set method = null, browser = null, address = null, last_seen_at = null where browser = 'old'`,
    );
    const list = async () => (await user.get('/account/sign-ins')).items;
    const listed = await list();
    expect(listed).toMatchObject([
      { current: true },
      { current: false, browser: null, lastSeenAt: null, beganAt: expect.any(String) },
      { current: false, browser: 'Firefox on Windows', address: '2001:db8::7', method: 'password' },
    ]);

    await laptop.get('/forms');
    await withHeaders(old, { 'x-forwarded-for': '203.0.113.9' }).get('/forms');
    await expect
      .poll(async () => (await list())[1])
      .toMatchObject({ address: '203.0.113.9', lastSeenAt: expect.any(String) });
    expect((await list())[2]).toEqual(listed[2]);

    const path = `/account/sign-ins/${listed[2].id}`;
    const alive = () =>
      Promise.all([user, old, laptop, stranger].map((browser) => statusOf(browser, 'GET', '/session')));
    expect(await statusOf(stranger, 'DELETE', path)).toBe(404);
    await user.delete(path);
    expect(await alive()).toEqual([200, 200, 401, 200]);
    await times(2, () => user.delete('/account/sign-ins'));
    expect(await alive()).toEqual([200, 401, 401, 200]);
    expect((await actions(user)).slice(2)).toEqual(['account.sign_in_ended', 'account.sign_in_ended']);
  });

  it('records what an account does, and its wrong passwords as far as the throttle lets them', async () => {
    const [user, guesser] = [await newMember(), visitor()];
    await times(14, () => guesser.request('POST', '/session', { email: user.email, password: 'guess' }));
    await expect.poll(() => actions(user)).toEqual(Array(10).fill('account.sign_in_failed'));
    await times(2, () => user.patch('/account', { name: 'Zoë' }));
    await browserAfter(user, await reset(await resetLink(user))).delete('/session');
    expect((await entriesOf(product.instance, user)).slice(10)).toMatchObject([
      { action: 'account.renamed', name: { from: 'Ada', to: 'Zoë' } },
      { action: 'account.password_reset' },
      { action: 'account.signed_in', method: 'reset_link' },
      { action: 'account.signed_out' },
    ]);
    expect(await sql(`select 1 from users where id = '${user.id}' and email_proven_at > 0`)).toHaveLength(1);
  });

  describe('a change of address', () => {
    const ask = (user, email) =>
      linkTo(email, () => user.post('/account/address-change', { ...PROOF, email }));
    const confirm = (browser, token) =>
      statusOf(browser, 'POST', '/account/address-change/confirm', { token });

    it("takes the password, the newest link and the account's own sign-in, and tells the old address", async () => {
      const [user, other] = [await newMember(), await newUser(product.instance)];
      const email = `new.${user.email}`;
      for (const body of [
        { email, currentPassword: 'guess' },
        { ...PROOF, email: user.email.toUpperCase() },
      ])
        expect(await statusOf(user, 'POST', '/account/address-change', body)).toBe(400);
      const [mistyped, token, oldReset] = [
        await ask(user, `typo.${user.email}`),
        await ask(user, email),
        await resetLink(user),
      ];
      expect((await user.get('/account/security')).pendingEmail).toBe(email);
      expect([
        await confirm(user, mistyped),
        await confirm(visitor(), token),
        await confirm(other, token),
      ]).toEqual([410, 401, 403]);
      expect((await signIn({ email })).status).toBe(401);

      expect((await times(2, () => confirm(user, token))).sort()).toEqual([200, 410]);
      expect([
        (await signIn({ email })).status,
        (await signIn(user)).status,
        (await reset(oldReset)).status,
      ]).toEqual([200, 401, 410]);
      await expect.poll(() => mailbox.to(user.email).at(-1).text).toContain(email);
      expect(await sql(`select 1 from users where email = '${email}' and email_proven_at > 0`)).toHaveLength(
        1,
      );
      expect(await entriesOf(product.instance, user)).toContainEqual({
        action: 'account.address_changed',
        by: 'Ada',
        email: { from: user.email, to: email },
      });
    });

    it("never takes another account's address, even when two ask at once", async () => {
      const users = [await newUser(product.instance), await newUser(product.instance)];
      expect(await confirm(users[0], await ask(users[0], users[1].email))).toBe(409);
      const wanted = `wanted.${users[0].email}`;
      const tokens = [await ask(users[0], wanted), await ask(users[1], wanted)];
      expect((await times(2, (i) => confirm(users[i], tokens[i]))).sort()).toEqual([200, 409]);
    });

    once('says so when the mail server refuses the address', async () => {
      const user = await newUser(product.instance);
      const reply = await user.request('POST', '/account/address-change', { ...PROOF, email: REFUSED });
      expect(reply.body).toMatchObject({ status: 503, detail: expect.stringContaining(REFUSED) });
      expect((await user.get('/account/security')).pendingEmail).toBeNull();
    });

    once('ends when it is withdrawn or the password changes, and is limited', async () => {
      const user = await newUser(product.instance);
      const email = `new.${user.email}`;
      const withdrawn = await ask(user, email);
      await user.delete('/account/address-change');
      expect(await confirm(user, withdrawn)).toBe(410);
      const token = await ask(user, email);
      const owner = browserAfter(user, await reset(await resetLink(user)));
      expect(await confirm(owner, token)).toBe(410);
      const body = { email, currentPassword: NEW_PASSWORD };
      expect(statuses(await times(4, () => owner.request('POST', '/account/address-change', body)))).toEqual([
        202, 202, 202, 429,
      ]);
    });
  });

  once('lets the operator bring a locked-out owner back, and move an address', async () => {
    const user = await withFactor();
    async function run(...words) {
      const command = product.instance.run(words);
      expect(await command.exited, command.output).toBe(0);
      return { output: command.output, password: /^ {2}(\w{20})$/m.exec(command.output)?.[1] };
    }
    const kept = await run('reset-password', user.email);
    expect(kept.output).toContain('second factor stays on');
    expect((await signIn(user, kept.password)).body.errors).toMatchObject([{ code: 'code_needed' }]);

    const { password } = await run('reset-password', user.email, '--remove-second-factor');
    expect(subjects(user)).toContain('Your Waybill second factor was turned off');
    const email = `new.${user.email}`;
    await run('change-address', user.email, email);
    expect((await signIn({ email }, password)).status).toBe(200);
    const byOperator = (await entriesOf(product.instance, user)).filter(({ by }) => by === 'The operator');
    expect(byOperator.map(({ action }) => action)).toEqual(
      ['password_reset', 'password_reset', 'second_factor_removed', 'address_changed'].map(
        (name) => `account.${name}`,
      ),
    );
  });
});
