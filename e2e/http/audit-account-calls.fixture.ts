// What audit-matrix.spec.ts needs for the routes of accounts and sign-ins to succeed and to change something.
import { OWNER, prepareWithOwner } from '@waybill/testing';
import { expect, onTestFinished } from 'vitest';
import { probeOf } from './audit-probe.fixture';
import { afterPassword, codeOf, turnOnSecondFactor } from './second-factor.fixture';
import { Browser } from './single-sign-on.fixture';
import {
  addMember,
  guestOf,
  invite,
  newEmail,
  newUser,
  newWorkspace,
  PASSWORD,
  tokenIn,
} from './team.fixture';

const PROOF = { currentPassword: PASSWORD };

/** An account's entries go to its workspaces, so it needs one. */
const newAccount = async ({ owner, instance }, role = 'viewer') =>
  addMember(owner, await newUser(instance), role);

/** Calls as a new member. `prepare` may give the rest of the call. */
const asMember = (prepare) => async (world) => {
  const client = await newAccount(world);
  return { client, ...(await prepare?.(client, world)) };
};
const asGuest = (bodyFor) => async (world) => ({
  client: guestOf(world.instance),
  body: await bodyFor(world),
});

async function tokenMailedTo(email, { mailbox }) {
  await expect.poll(() => mailbox.to(email), { interval: 10, timeout: 5000 }).toHaveLength(1);
  return tokenIn(mailbox.to(email)[0].text);
}

async function resetToken(world) {
  const { email } = await newAccount(world);
  await guestOf(world.instance).post('/password-reset', { email });
  return tokenMailedTo(email, world);
}

const invitationToken = async ({ owner }) => (await invite(owner, 'viewer')).token;
const withSecondFactor = asMember((user) => turnOnSecondFactor(user).then(() => ({ body: PROOF })));

async function linked(user, { provider }) {
  const client = new Browser(user, provider);
  await client.link(provider.addPerson(user.email));
  return { client };
}

async function newOwner(world) {
  return newAccount({ ...world, owner: await newWorkspace(world.admin) }, 'owner');
}

async function withoutOwner() {
  const instance = await prepareWithOwner('scaled', { WAYBILL_OWNER_EMAIL: '', WAYBILL_OWNER_PASSWORD: '' });
  await instance.sqlEach(['delete from workspaces', 'delete from users']);
  const probe = await probeOf(instance);
  onTestFinished(() => probe.close().then(() => instance.dispose()));
  await instance.launch('api');
  await expect.poll(() => instance.output).toContain('#token=');
  return { probe, client: guestOf(instance), body: { token: tokenIn(instance.output), ...OWNER } };
}

export const ACCOUNT_CALLS = {
  'POST /setup': withoutOwner,
  'POST /session': asGuest(async (world) => ({ email: (await newAccount(world)).email, password: PASSWORD })),
  'POST /session/code': asMember(async (user) => {
    const { recoveryCodes } = await turnOnSecondFactor(user);
    return { client: await afterPassword(user), body: { code: recoveryCodes[0] } };
  }),
  'DELETE /session': asMember(),
  'POST /password-reset': asGuest(() => ({ email: newEmail() })),
  'POST /password-reset/preview': asGuest(async (world) => ({ token: await resetToken(world) })),
  'POST /password-reset/complete': asGuest(async (world) => ({
    token: await resetToken(world),
    password: PASSWORD,
  })),
  'POST /invitation/preview': asGuest(async (world) => ({ token: await invitationToken(world) })),
  'POST /invitation/sign-up': asGuest(async (world) => ({
    token: await invitationToken(world),
    password: PASSWORD,
  })),
  async 'POST /invitation/accept'({ owner, instance }) {
    const client = await newUser(instance);
    return { client, body: { token: (await invite(owner, 'viewer', client.email)).token } };
  },

  'PATCH /account': asMember(() => ({ body: { name: 'Ada King' } })),
  'POST /account/password': asMember(() => ({ body: { ...PROOF, password: `${PASSWORD}!` } })),
  'POST /account/second-factor/setup': asMember(() => ({ body: PROOF })),
  'POST /account/second-factor': asMember(async (user) => ({
    body: { code: codeOf((await user.post('/account/second-factor/setup', PROOF)).key) },
  })),
  'POST /account/second-factor/recovery-codes': withSecondFactor,
  'POST /account/second-factor/remove': withSecondFactor,
  async 'PUT /workspace/second-factor'(world) {
    const client = await newOwner(world);
    await turnOnSecondFactor(client);
    return { client, body: { required: true } };
  },
  'DELETE /account/sign-ins': asMember(async (user) => void (await afterPassword(user))),
  'DELETE /account/sign-ins/{signIn}': asMember(async (user) => {
    await afterPassword(user);
    return {
      ids: { signIn: (await user.get('/account/sign-ins')).items.find(({ current }) => !current).id },
    };
  }),
  'POST /account/address-change': asMember(() => ({ body: { ...PROOF, email: newEmail() } })),
  'POST /account/address-change/confirm': asMember(async (user, world) => {
    const email = newEmail();
    await user.post('/account/address-change', { ...PROOF, email });
    return { body: { token: await tokenMailedTo(email, world) } };
  }),

  'POST /single-sign-on/start': asGuest(() => ({})),
  async 'POST /single-sign-on/finish'({ owner, instance, provider }) {
    const { email } = await invite(owner, 'viewer');
    const client = new Browser(instance, provider);
    return { client, body: { query: await client.leave(provider.addPerson(email)) } };
  },
  'POST /single-sign-on/confirm': asMember(async ({ email }, { instance, provider }) => {
    const client = new Browser(instance, provider);
    await client.signOn(provider.addPerson(email));
    return { client, body: { password: PASSWORD } };
  }),
  'POST /single-sign-on/link': asMember(() => ({ body: {} })),
  'DELETE /single-sign-on/link': asMember(linked),
  async 'POST /allowed-domains'(world) {
    return linked(await newOwner(world), world);
  },
};
