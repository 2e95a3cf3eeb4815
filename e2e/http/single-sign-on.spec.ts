import { IdentityProvider } from '@waybill/simulators';
import { findPrograms, Mailbox, MODES, prepareWithOwner, startOutboundProxy } from '@waybill/testing';
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { ownProduct } from './product.fixture';
import { giveCode, turnOnSecondFactor } from './second-factor.fixture';
import { sharedApi } from './shared-api.fixture';
import { Browser, newDomain } from './single-sign-on.fixture';
import { browserAfter, guestOf, invite, newEmail, newWorkspace, PASSWORD, tokenIn } from './team.fixture';

const [provider, mailbox] = await Promise.all([new IdentityProvider().start(), Mailbox.start()]);
afterAll(() => Promise.all([provider.stop(), mailbox.stop()]));

const refusal = (status, words) => ({ status, body: { detail: expect.stringContaining(words) } });
const STALE = refusal(410, 'has expired, has been used, or was begun in another browser');

function setOnProvider(changes) {
  Object.assign(provider, changes);
  onTestFinished(
    () => void Object.assign(provider, { down: false, claimsInIdToken: false, spoilsSignature: false }),
  );
}

describe.each(MODES)('single sign-on, %s', (mode) => {
  const product = sharedApi(mode, {
    ...provider.env,
    ...mailbox.env,
    WAYBILL_OIDC_TRUSTED_DOMAINS: 'trusted.test',
  });
  beforeAll(() => provider.register(product.instance.url));

  // For what no difference between the databases can reach.
  const once = it.runIf(mode === 'embedded');
  const newBrowser = (from = product.instance) => new Browser(from, provider);
  const accountsOf = (email) => product.instance.sql(`select id from users where email = '${email}'`);
  const entries = async ({ workspaceId }, where) =>
    (
      await product.instance.sql(
        `select action, details from audit_entries where workspace_id = '${workspaceId}' and ${where} order by id`,
      )
    ).map(({ action, details }) => ({ action, ...JSON.parse(details) }));

  async function invited(email = newEmail(), claims = {}) {
    const owner = await newWorkspace(product.admin);
    return {
      owner,
      email,
      ...(await invite(owner, 'manager', email)),
      person: provider.addPerson(email, claims),
    };
  }

  /** Opens an account with the link of an invitation, which proves nothing about its address. */
  async function withPassword(owner, role, email = newEmail()) {
    const { token } = await invite(owner, role, email);
    const reply = await guestOf(owner).request('POST', '/invitation/sign-up', { token, password: PASSWORD });
    const browser = newBrowser(browserAfter(owner, reply));
    return Object.assign(browser, { id: reply.body.user.id, email, workspaceId: owner.workspaceId });
  }

  async function ownerAt(domain, terms) {
    const owner = await withPassword(await newWorkspace(product.admin), 'owner', `owner@${domain}`);
    await owner.link(provider.addPerson(owner.email));
    if (terms) await owner.post('/allowed-domains', { domain, ...terms });
    return owner;
  }

  async function changeAddress(member, email) {
    await member.post('/account/address-change', { currentPassword: PASSWORD, email });
    await member.post('/account/address-change/confirm', { token: tokenIn(mailbox.to(email).at(-1).text) });
  }

  it('gives an invited person an account without a password, and records it', async () => {
    const { owner, email, token, person } = await invited(newEmail(), { name: 'Kim Lee' });
    person.email = email.toUpperCase();
    const browser = newBrowser();
    const { body } = await browser.signOn(person, { next: '/activity?state=failed' });
    expect(body).toEqual({
      outcome: 'signed_in',
      email,
      joined: [owner.workspaceId],
      next: '/activity?state=failed',
    });
    const { user, workspaces } = await browser.get('/session');
    expect([user.name, workspaces.map(({ role }) => role)]).toEqual(['Kim Lee', ['manager']]);
    expect((await browser.request('POST', '/invitation/preview', { token })).status).toBe(410);
    expect((await guestOf(owner).request('POST', '/session', { email, password: PASSWORD })).status).toBe(
      401,
    );
    expect(await browser.request('DELETE', '/single-sign-on/link')).toMatchObject(
      refusal(409, 'Set a password'),
    );
    expect(
      await entries(owner, `actor_id = '${user.id}' and action <> 'account.sign_in_failed'`),
    ).toMatchObject([
      { action: 'member.joined', role: 'manager' },
      { action: 'account.single_sign_on_linked' },
      { action: 'account.signed_in', method: 'single_sign_on' },
    ]);
  });

  it('refuses a stranger, an expired invitation and an unverified address, and makes no account', async () => {
    const expired = await invited();
    await product.instance.sql(
      `update invitations set expires_at = ${Date.now() - 1} where id = '${expired.id}'`,
    );
    for (const [person, why] of [
      [provider.addPerson(newEmail()), 'no account or open invitation'],
      [expired.person, 'no account or open invitation'],
      [(await invited(newEmail(), { email_verified: false })).person, 'did not confirm'],
      [(await invited(newEmail(), { email_verified: undefined })).person, 'did not confirm'],
    ]) {
      const browser = newBrowser();
      expect(await browser.signOn(person)).toMatchObject(refusal(403, why));
      expect([await browser.user(), await accountsOf(person.email)]).toEqual([undefined, []]);
    }
  });

  once("takes Entra's word in the ID token, and the operator's for a domain", async () => {
    setOnProvider({ claimsInIdToken: true });
    for (const { person } of [
      await invited(newEmail(), { email_verified: undefined, xms_edov: true }),
      await invited('kim@trusted.test', { email_verified: undefined }),
    ])
      expect((await newBrowser().signOn(person)).body.outcome).toBe('signed_in');
  });

  it('keeps an account with its subject when the address is changed or reassigned', async () => {
    const [kim, other] = [await invited(), await invited()];
    for (const { person } of [kim, other]) await newBrowser().signOn(person);
    kim.person.email = other.email;
    expect((await newBrowser().signOn(kim.person)).body).toMatchObject({
      outcome: 'signed_in',
      email: kim.email,
    });
    const successor = provider.addPerson(kim.email);
    expect(await newBrowser().signOn(successor)).toMatchObject(refusal(409, 'linked to another account'));
  });

  it('asks once for the password of an account whose address was never proven', async () => {
    const member = await withPassword(await newWorkspace(product.admin), 'viewer');
    const person = provider.addPerson(member.email);
    const browser = newBrowser();
    const confirm = (password, from = browser) =>
      from.request('POST', '/single-sign-on/confirm', { password });
    expect((await browser.signOn(person, { next: '/alerts' })).body.outcome).toBe('password_needed');
    expect((await confirm('a wrong password')).status).toBe(401);
    expect(await confirm(PASSWORD, newBrowser())).toMatchObject(STALE);
    expect([await browser.user(), (await member.get('/single-sign-on/link')).linkedAt]).toEqual([
      undefined,
      null,
    ]);

    expect((await confirm(PASSWORD)).body).toMatchObject({ outcome: 'signed_in', next: '/alerts' });
    expect((await browser.user()).id).toBe(member.id);
    expect(await confirm(PASSWORD)).toMatchObject(STALE);
    // The address is proven now, so even a new link needs no password.
    await member.delete('/single-sign-on/link');
    expect((await newBrowser().signOn(person)).body.outcome).toBe('signed_in');
  });

  once('links a signed-in account, to its own address only and while it stays signed in', async () => {
    const member = await withPassword(await newWorkspace(product.admin), 'viewer');
    const person = provider.addPerson(member.email);
    expect(await member.link(provider.addPerson(newEmail()))).toMatchObject(refusal(409, 'knows you as'));
    const query = await member.leave(person, {}, 'link');
    await member.delete('/session');
    expect(await member.finish(query)).toMatchObject(refusal(403, 'no longer signed in'));

    await member.post('/session', { email: member.email, password: PASSWORD });
    expect((await member.link(person)).body.outcome).toBe('linked');
    expect(await member.get('/single-sign-on/link')).toEqual({
      email: member.email,
      linkedAt: expect.any(String),
    });
  });

  it('stops for the second factor, and gets no further once unlinked', async () => {
    const { person } = await invited();
    const first = newBrowser();
    await first.signOn(person);
    const { recoveryCodes } = await turnOnSecondFactor(first, {});

    const browser = newBrowser();
    expect((await browser.signOn(person)).body.outcome).toBe('code_needed');
    expect(await browser.user()).toBeUndefined();
    expect((await browser.post('/session/code', { code: recoveryCodes[0] })).user.email).toBe(person.email);

    await browser.post('/account/password', { password: PASSWORD });
    const [byProvider, byPassword] = [newBrowser(), newBrowser()];
    await byProvider.signOn(person);
    await byPassword.request('POST', '/session', { email: person.email, password: PASSWORD });
    await browser.delete('/single-sign-on/link');
    expect((await giveCode(byProvider, recoveryCodes[1])).status).toBe(410);
    expect((await giveCode(byPassword, recoveryCodes[1])).status).toBe(200);
  });

  once('takes each answer once, and only in the browser that began', async () => {
    const { person } = await invited();
    const [browser, other] = [newBrowser(), newBrowser()];
    const [query, othersQuery] = [await browser.leave(person), await other.leave(person)];
    expect(await other.finish(query)).toMatchObject(STALE);
    // Another browser's code under this one's state fails on PKCE.
    const swapped = new URLSearchParams(othersQuery);
    swapped.set('code', new URLSearchParams(await browser.leave(person)).get('code'));
    expect(await other.finish(String(swapped))).toMatchObject(STALE);
    for (const odd of ['', '?state=__proto__', '?state=password', '?state=a;b%0A&code=1'])
      expect(await browser.finish(odd)).toMatchObject(STALE);

    const copy = Object.assign(newBrowser(), { cookies: new Map(browser.cookies) });
    expect((await browser.finish(query)).body.outcome).toBe('signed_in');
    for (const again of [browser, copy]) expect(await again.finish(query)).toMatchObject(STALE);
  });

  once(
    'refuses an ID token for another nonce or with a wrong signature, and an answer from another issuer',
    async () => {
      const { person } = await invited();
      const browser = newBrowser();
      const url = new URL((await browser.post('/single-sign-on/start', {})).url);
      url.searchParams.set('nonce', 'another');
      const fromElsewhere = new URLSearchParams(await browser.leave(person));
      fromElsewhere.set('iss', 'https://elsewhere.test');
      for (const query of [(await provider.visit(url.href, person)).search, String(fromElsewhere)])
        expect(await browser.finish(query)).toMatchObject(refusal(503, 'could not be accepted'));
      setOnProvider({ spoilsSignature: true });
      expect(await browser.signOn(person)).toMatchObject(refusal(503, 'could not be accepted'));
      expect(await accountsOf(person.email)).toEqual([]);
    },
  );

  it('lets tabs finish at once with one account, and keeps few cookies', async () => {
    const { person, email } = await invited();
    const browser = newBrowser();
    for (let i = 0; i < 6; i++) await browser.post('/single-sign-on/start', {});
    const tabs = [
      await browser.leave(person, { next: '/alerts' }),
      await browser.leave(person, { next: '//a.test' }),
    ];
    expect(browser.cookies.size).toBe(5);
    const replies = await Promise.all(tabs.map((query) => browser.finish(query)));
    expect(replies.map(({ body }) => body.next)).toEqual(['/alerts', '/forms']);
    expect(await accountsOf(email)).toHaveLength(1);
  });

  once("tells of the provider's refusal, and of its outage", async () => {
    const browser = newBrowser();
    expect(await browser.signOn(undefined)).toMatchObject(refusal(403, 'was cancelled'));
    const query = await browser.leave((await invited()).person);
    setOnProvider({ down: true });
    expect(await browser.finish(query)).toMatchObject(refusal(503, 'cannot be reached'));
  });

  it.runIf(mode === 'scaled')('is finished by any process', async () => {
    const browser = newBrowser();
    const query = await browser.leave((await invited()).person);
    const second = await product.instance.add('api');
    const there = newBrowser({ url: `http://127.0.0.1:${second.env.PORT}` });
    there.cookies = browser.cookies;
    expect((await there.finish(query)).body.outcome).toBe('signed_in');
  });

  it('lets an owner allow only the domain that the provider vouches for', async () => {
    const domain = newDomain();
    const allow = (owner, body) => owner.request('POST', '/allowed-domains', body);
    const unproven = await withPassword(await newWorkspace(product.admin), 'owner', `chief@${domain}`);
    expect(await allow(unproven, { domain })).toMatchObject(refusal(409, 'Link single sign-on'));
    expect(await allow(await ownerAt('gmail.com'), { domain: 'gmail.com' })).toMatchObject(
      refusal(400, 'Anyone can'),
    );

    const owner = await ownerAt(domain);
    for (const other of [newDomain(), `eu.${domain}`])
      expect(await allow(owner, { domain: other })).toMatchObject(refusal(400, 'only your own domain'));
    for (const typed of ['', 'test', `${domain}, a.test`])
      expect(await allow(owner, { domain: typed })).toMatchObject(refusal(400, 'Enter one domain'));
    expect((await allow(owner, { domain, role: 'owner' })).status).toBe(400);

    const { body } = await allow(owner, { domain: ` @${domain.toUpperCase()} ` });
    expect(body).toMatchObject({ domain, role: 'viewer', canExport: false });
    for (const role of ['viewer', 'manager']) await allow(owner, { domain, role });
    expect((await owner.get('/allowed-domains')).items).toEqual([{ ...body, role: 'manager' }]);
    await owner.delete(`/allowed-domains/${body.id}`);
    expect((await newBrowser().signOn(provider.addPerson(`kim@${domain}`))).status).toBe(403);
    expect(await entries(owner, "action = 'workspace.changed'")).toMatchObject([
      { allowedDomain: { from: null, to: domain } },
      { allowedDomain: domain, role: { from: 'viewer', to: 'manager' } },
      { allowedDomain: { from: domain, to: null } },
    ]);
  });

  it('admits exactly an allowed domain on its terms, unless an invitation has others', async () => {
    const domain = newDomain();
    const owner = await ownerAt(domain, {});
    await invite(owner, 'manager', `lee@${domain}`);
    for (const name of ['kim', 'lee']) await newBrowser().signOn(provider.addPerson(`${name}@${domain}`));
    for (const person of [
      provider.addPerson(`sub@eu.${domain}`),
      provider.addPerson(`near@x${domain}`),
      provider.addPerson(`unverified@${domain}`, { email_verified: false }),
    ])
      expect((await newBrowser().signOn(person)).status).toBe(403);
    expect((await owner.get('/members')).items.slice(2)).toMatchObject([
      { email: `kim@${domain}`, role: 'viewer', canExport: false },
      { email: `lee@${domain}`, role: 'manager', canExport: true },
    ]);
  });

  it('lets a removed member back by invitation only, even with a new account', async () => {
    const domain = newDomain();
    const owner = await ownerAt(domain, {});
    const [browser, person] = [newBrowser(), provider.addPerson(`kim@${domain}`)];
    await browser.signOn(person);
    const { id } = await browser.user();
    await owner.delete(`/members/${id}`);
    expect((await browser.signOn(person)).body.joined).toEqual([]);

    await browser.post('/account/password', { password: PASSWORD });
    await browser.delete('/single-sign-on/link');
    await product.instance.sql(`update users set email = '${newEmail()}' where id = '${id}'`);
    person.email = `renamed@${domain}`;
    expect((await newBrowser().signOn(person)).status).toBe(403);
    await invite(owner, 'viewer', person.email);
    expect((await newBrowser().signOn(person)).body.joined).toEqual([owner.workspaceId]);
  });

  it('keeps out a member who was removed before they ever used it', async () => {
    const domain = newDomain();
    const owner = await ownerAt(domain);
    const member = await withPassword(owner, 'viewer', `kim@${domain}`);
    await owner.delete(`/members/${member.id}`);
    await owner.post('/allowed-domains', { domain });
    expect((await member.link(provider.addPerson(member.email))).body).toMatchObject({
      outcome: 'linked',
      joined: [],
    });
  });

  it('keeps out a removed member who had moved their account to another address', async () => {
    const domain = newDomain();
    const owner = await ownerAt(domain, {});
    const member = await withPassword(owner, 'viewer', `kim@${domain}`);
    await changeAddress(member, newEmail());
    await owner.delete(`/members/${member.id}`);
    expect((await newBrowser().signOn(provider.addPerson(`kim@${domain}`))).status).toBe(403);
  });

  it("ends the invitations to a member's new address in their own workspaces only", async () => {
    const [own, other] = [await newWorkspace(product.admin), await newWorkspace(product.admin)];
    const [member, email] = [await withPassword(own, 'viewer'), newEmail()];
    const { token } = await invite(own, 'owner', email);
    await invite(other, 'viewer', email);
    await changeAddress(member, email);
    expect.soft((await member.request('POST', '/invitation/accept', { token })).status).toBe(410);
    await own.delete(`/members/${member.id}`);
    expect((await member.link(provider.addPerson(email))).body.joined).toEqual([other.workspaceId]);
  });
});

describe('single sign-on and its settings', () => {
  it('starts and takes passwords while the provider is down, then tells of a wrong secret', async () => {
    setOnProvider({ down: true });
    const { instance, admin } = await ownProduct('embedded', {
      ...provider.env,
      WAYBILL_OIDC_CLIENT_SECRET: 'wrong',
    });
    expect(await admin.request('POST', '/single-sign-on/start', {})).toMatchObject(
      refusal(503, 'cannot be reached'),
    );
    provider.down = false;
    provider.register(instance.url);
    const reply = await new Browser(instance, provider).signOn(provider.addPerson(newEmail()));
    expect(reply).toMatchObject(refusal(503, 'client ID or secret'));
  });

  it.runIf(findPrograms().tinyproxy)('works under a path, and through the outbound proxy', async () => {
    const proxy = await startOutboundProxy();
    const instance = await prepareWithOwner('embedded', {
      ...provider.env,
      WAYBILL_OUTBOUND_PROXY: proxy.url,
    });
    onTestFinished(() => Promise.all([instance.dispose(), proxy.stop()]));
    const publicUrl = (instance.env.WAYBILL_PUBLIC_URL = `${instance.url}/waybill`);
    await instance.startProcesses();
    provider.register(publicUrl);
    const { email } = await invite(await instance.signIn(), 'viewer');

    const browser = new Browser(instance, provider);
    const { body, headers } = await browser.request('POST', '/single-sign-on/start', {});
    expect(headers.get('set-cookie')).toContain(
      'Path=/waybill/api/v1/single-sign-on; HttpOnly; SameSite=Lax',
    );
    const back = await provider.visit(body.url, provider.addPerson(email));
    expect(back.pathname).toBe('/waybill/single-sign-on');
    expect((await browser.finish(back.search)).body.outcome).toBe('signed_in');
    expect(proxy.tunnels()).toContain(new URL(provider.url).host);
  });
});
