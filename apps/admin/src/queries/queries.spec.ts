import { PiniaColada, useQueryCache } from '@pinia/colada';
import { Receiver } from '@waybill/testing';
import { createPinia, disposePinia } from 'pinia';
import { setGlobalOrigin } from 'undici';
import { afterEach, beforeEach, expect, it } from 'vitest';
import { createApp, effectScope, nextTick, ref } from 'vue';
import { createMemoryHistory, createRouter } from 'vue-router';
import { requestContext } from '../api/client';
import { useSignIn } from '../stores/sign-in';
import { CACHE_OPTIONS, invalidate } from './cache';
import { formQuery, updateForm } from './forms';
import { keys } from './keys';
import { setupQuery } from './public';
import { createToken, tokensQuery } from './tokens';
import { useApiQuery } from './useApiQuery';

let server: Receiver;
let pinia;
let app;
let views;

beforeEach(async () => {
  server = await Receiver.start();
  // It stands for the page's base, against which the admin's addresses are resolved.
  setGlobalOrigin(server.url);
  pinia = createPinia();
  const router = createRouter({ history: createMemoryHistory(), routes: [] });
  app = createApp({}).use(pinia).use(PiniaColada, CACHE_OPTIONS).use(router);
  views = [];
});

afterEach(async () => {
  for (const view of views) view.stop();
  disposePinia(pinia);
  Object.assign(requestContext, { workspaceId: undefined, onRefused: undefined });
  setGlobalOrigin(undefined);
  await server.stop();
});

/** Runs a component's set-up. */
function openView(setUp) {
  const scope = effectScope();
  views.push(scope);
  return [app.runWithContext(() => scope.run(setUp)), () => scope.stop()];
}

const openForm = (polling?) => openView(() => useApiQuery(formQuery('f'), polling));
const answerWith = (reply: object) => server.answer(200, JSON.stringify(reply));
const until = (read: () => unknown) => expect.poll(read, { interval: 5 });
const cached = () =>
  JSON.stringify(
    useQueryCache()
      .getEntries()
      .map(({ state }) => state.value.data),
  );

async function loadedForm(name = 'Leads') {
  answerWith({ name });
  const [form, close] = openForm();
  await until(() => form.data).toEqual({ name });
  return [form, close];
}

/** Starts a refetch, and gives a function that lets its reply arrive. */
async function slowRefetch(query) {
  server.hold();
  const done = query.refetch();
  await until(() => server.held.size).toBe(1);
  const [response] = server.held;
  return async (reply: object) => {
    response.end(JSON.stringify(reply));
    await done;
  };
}

async function signInAs(userId: string, roles: Record<string, string>) {
  const [signIn] = openView(useSignIn);
  const workspaces = Object.entries(roles).map(([id, role]) => ({ id, role }));
  signIn.begin({ user: { id: userId }, workspaces });
  await nextTick();
  return signIn;
}

it('loads once for the views that open together, and shows a change in all of them', async () => {
  answerWith({ name: 'Leads' });
  const [[first], [second]] = [openForm(), openForm()];
  await until(() => second.data).toEqual({ name: 'Leads' });
  expect(server.requests).toHaveLength(1);

  answerWith({ name: 'Sales' });
  await updateForm('f', { name: 'Sales' });
  expect([first.data, second.data]).toEqual([{ name: 'Sales' }, { name: 'Sales' }]);
  expect(server.requests).toHaveLength(3);
});

it("tells another view's copy from a reply of its own", async () => {
  await loadedForm('Old');
  answerWith({ name: 'New' });
  const [later] = openForm();
  await nextTick();
  expect(later).toMatchObject({ data: { name: 'Old' }, isFresh: false });
  await until(() => later.isFresh).toBe(true);
  expect(later.data).toEqual({ name: 'New' });
});

it('never lets a slow reply replace a newer one', async () => {
  const [form] = await loadedForm();
  const arrive = await slowRefetch(form);
  answerWith({ name: 'Newer' });
  await invalidate(keys.form);
  await arrive({ name: 'Slow' });
  expect(form.data).toEqual({ name: 'Newer' });
});

it.each([
  [500, { name: 'Leads' }],
  [403, undefined],
  [404, undefined],
])('after a refetch that gets %i, has the error and %o', async (status, data) => {
  const [form] = await loadedForm();
  server.answer(status);
  await invalidate(keys.form);
  expect({ ...form }).toMatchObject({ data, error: { status } });
});

it('loads nothing without options, and shows nothing of the previous key', async () => {
  const id = ref('');
  const [form] = openView(() => useApiQuery(() => (id.value ? formQuery(id.value) : undefined)));
  await form.refetch();
  answerWith({ name: 'Leads' });
  id.value = 'a';
  await until(() => form.data).toEqual({ name: 'Leads' });
  expect(server.requests.map(({ path }) => path)).toEqual(['/api/v1/forms/a']);
  id.value = '';
  expect(form.data).toBeUndefined();
});

it('keeps nothing once the last view has closed', async () => {
  const [, close] = await loadedForm('Ann');
  expect(cached()).toContain('Ann');
  close();
  await until(cached).toBe('[]');
});

it('still reaches a view that was opened again, after the closed one has had its late reply', async () => {
  const [closed, close] = await loadedForm();
  const arrive = await slowRefetch(closed);
  close();
  await until(cached).toBe('[]');
  await loadedForm('Reopened');

  await arrive({ name: 'Late' });
  await closed.refetch();
  // Colada removes an unused query in a timer of no length.
  await new Promise((resolve) => setTimeout(resolve));
  expect(cached()).toBe('[{"name":"Reopened"}]');
  expect(server.requests).toHaveLength(3);
});

it('keeps no secret that is shown once', async () => {
  server.behaviour = (response, { body }) =>
    response.end(body ? '{"token":"wb_secret"}' : '{"items":["listed"]}');
  openView(() => useApiQuery(tokensQuery));
  expect(await createToken({ name: 'CI', scopes: ['read'], expiresInDays: null })).toEqual({
    token: 'wb_secret',
  });
  await until(cached).toBe('[["listed"]]');
  expect(Object.keys(pinia.state.value)).toEqual([useQueryCache().$id]);
});

it('goes on polling after a failure', async () => {
  const replies = [
    [200, '{"closed":false}'],
    [500, ''],
    [200, '{"closed":true}'],
  ];
  server.behaviour = (response) => {
    const [status, body] = replies.shift();
    response.writeHead(status).end(body);
  };
  const [form] = openForm({ every: (data) => !data?.closed && 1 });
  await until(() => form.data).toEqual({ closed: true });
  expect(form.error).toBeNull();
});

it.each([
  ['workspace', (signIn) => signIn.chooseWorkspace('b')],
  ['user', () => signInAs('ben', { a: 'owner' })],
  ['sign-in', (signIn) => signIn.forget()],
])('drops what was loaded or is on its way, on a change of %s', async (_, change) => {
  const signIn = await signInAs('ann', { a: 'owner', b: 'owner' });
  const [form] = await loadedForm();
  answerWith({ needed: false });
  const [setup] = openView(() => useApiQuery(setupQuery));
  await until(() => setup.data).toBeDefined();
  const arrive = await slowRefetch(form);

  await change(signIn);
  await nextTick();
  await arrive({ name: 'Late' });
  expect(cached()).toBe('[null,{"needed":false}]');
});

it('loads everything again for another role, without emptying the screen', async () => {
  await signInAs('ann', { a: 'manager' });
  const [form] = await loadedForm('Whole');
  server.hold();
  await signInAs('ann', { a: 'viewer' });
  await until(() => server.held.size).toBe(1);
  expect(form.data).toEqual({ name: 'Whole' });
  server.release(200, '{"name":"Masked"}');
  await until(() => form.data).toEqual({ name: 'Masked' });
});
