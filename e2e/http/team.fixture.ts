import { randomUUID } from 'node:crypto';
import { AdminClient, quickPasswordHash } from '@waybill/testing';

export const PASSWORD = 'a long enough password';

export const newEmail = () => `${randomUUID()}@example.com`;
export const tokenIn = (text) => /#token=([\w-]+)/.exec(text)[1];
export const statuses = (replies) => replies.map(({ status }) => status).sort();
export const statusOf = async (client, ...request) => (await client.request(...request)).status;

export const withHeaders = (client, headers) =>
  new AdminClient(client.url, { ...client.headers, ...headers });
export const guestOf = (client, headers = {}) => new AdminClient(client.url, headers);
export const actingIn = (client, workspaceId) => withHeaders(client, { 'x-waybill-workspace': workspaceId });

/** The browser that got this reply, with all of its cookies. */
export function browserAfter({ url }, reply) {
  const cookies = reply.headers.getSetCookie().map((cookie) => cookie.split(';')[0]);
  return new AdminClient(url, { origin: url, cookie: cookies.join('; ') });
}

/** The same owner, acting in a new workspace. */
export async function newWorkspace(owner, name = 'Acme') {
  const { id } = await owner.post('/workspaces', { name });
  return Object.assign(actingIn(owner, id), { workspaceId: id });
}

export async function invite(owner, role, email = newEmail()) {
  const invitation = await owner.post('/invitations', { email, role, sendMail: false });
  return { ...invitation, token: tokenIn(invitation.link) };
}

/** A new user who has joined the owner's workspace, signed in. */
export async function newMember(owner, role, name = 'Grace Hopper') {
  const { token, email } = await invite(owner, role);
  const reply = await guestOf(owner).request('POST', '/invitation/sign-up', {
    token,
    name,
    password: PASSWORD,
  });
  return Object.assign(browserAfter(owner, reply), { id: reply.body.user.id, email });
}

/** A signed-in user in no workspace. */
export async function newUser(instance, name = 'Ada') {
  const [id, email, hash] = [randomUUID(), newEmail(), quickPasswordHash(PASSWORD)];
  await instance.sql(
    `insert into users (id, email, name, password_hash, created_at) values ('${id}', '${email}', '${name}', '${hash}', 0)`,
  );
  const reply = await guestOf(instance).request('POST', '/session', { email, password: PASSWORD });
  return Object.assign(browserAfter(instance, reply), { id, email });
}

/** An existing user, acting in the owner's workspace after joining it. */
export async function addMember(owner, user, role) {
  const { token } = await invite(owner, role, user.email);
  const { workspaceId } = await user.post('/invitation/accept', { token });
  return Object.assign(actingIn(user, workspaceId), { id: user.id, email: user.email });
}

export async function newApiToken(member, scopes, settings = {}) {
  const { id, token } = await member.post('/tokens', { name: 'Script', scopes, ...settings });
  return Object.assign(guestOf(member, { authorization: `Bearer ${token}` }), { id, token });
}
