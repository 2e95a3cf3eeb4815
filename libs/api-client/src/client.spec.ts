import { Receiver } from '@waybill/testing';
import { afterEach, beforeEach, expect, it } from 'vitest';
import { allPages } from './all-pages';
import { createApiClient } from './client';

let server: Receiver;
beforeEach(async () => void (server = await Receiver.start()));
afterEach(() => server.stop());

const client = (timeoutMs = 60_000) => createApiClient({ baseUrl: `${server.url}/waybill`, timeoutMs });
const paths = () => server.requests.map(({ path }) => path);
const UNREACHABLE = { status: 0, message: expect.stringContaining('could not be reached') };

it('escapes what goes into the path, and leaves blank parameters out', async () => {
  server.answer(200, '{"items":[]}');
  const options = { path: { id: 'a/b?c' }, query: { search: '+44 20', cursor: '', spam: false } };
  expect(await client().get('/api/v1/forms/{id}/submissions', options)).toEqual({ items: [] });
  expect(paths()).toEqual(['/waybill/api/v1/forms/a%2Fb%3Fc/submissions?search=%2B44+20&spam=false']);
});

it('sends a body as JSON, and a file as the bytes that it has', async () => {
  server.answer(204);
  await client().post('/api/v1/workspaces', { body: { name: 'Acme' } });
  await client().post('/api/v1/forms/import', { body: new TextEncoder().encode('{ cut').buffer });
  expect(server.requests.map(({ headers, body }) => [headers['content-type'], body])).toEqual([
    ['application/json', '{"name":"Acme"}'],
    ['application/json', '{ cut'],
  ]);
});

it("throws the server's own words and the fields that it names", async () => {
  const errors = [{ field: 'name', message: 'Enter a name.' }];
  server.answer(400, JSON.stringify({ detail: 'name: Enter a name.', errors }));
  await expect(client().post('/api/v1/workspaces', { body: { name: '' } })).rejects.toMatchObject({
    status: 400,
    message: 'name: Enter a name.',
    fields: errors,
  });
});

it.each([
  [502, '<h1>Bad Gateway</h1>', 'The server answered 502. Try again.'],
  [429, '', 'The server answered 429. Try again in a minute.'],
])("has words of its own for a proxy's %i", async (status, body, message) => {
  server.answer(status, body);
  await expect(client().get('/api/v1/forms')).rejects.toMatchObject({ status, message, fields: [] });
});

it("does not take a proxy's page for a reply", async () => {
  server.answer(200, '<h1>Sign in to the network</h1>');
  await expect(client().get('/api/v1/forms')).rejects.toMatchObject(UNREACHABLE);
});

it('gives up on a reply that never begins, and on one that never ends', async () => {
  server.hold();
  await expect(client(50).get('/api/v1/forms')).rejects.toMatchObject(UNREACHABLE);
  server.behaviour = (response) => response.write('{"items":');
  await expect(client(50).get('/api/v1/forms')).rejects.toMatchObject(UNREACHABLE);
});

it('opens a file at the address that it gives, and throws a refusal', async () => {
  const file = client().file('/api/v1/forms/{id}/submissions.csv', {
    path: { id: 'f' },
    query: { times: 'iso' },
  });
  server.answer(200, 'a,b');
  expect(await (await file.open()).text()).toBe('a,b');
  expect(file.url).toBe(`${server.url}${paths()[0]}`);
  server.answer(401, '{"detail":"Sign in."}');
  await expect(file.open()).rejects.toMatchObject({ status: 401 });
});

it('checks a file without fetching it, unless that is needed to learn why it is refused', async () => {
  const file = client().file('/api/v1/audit.csv');
  const methods = [];
  server.behaviour = (response) => (methods.push(response.req.method), response.end());
  await file.check();
  expect(methods).toEqual(['HEAD']);
  server.answer(403, '{"detail":"Ask an owner."}');
  await expect(file.check()).rejects.toMatchObject({ status: 403, message: 'Ask an owner.' });
});

it('follows a list to its last page', async () => {
  server.behaviour = (response, { path }) =>
    response.end(
      JSON.stringify(
        path.includes('cursor') ? { items: [2], nextCursor: null } : { items: [1], nextCursor: 'c' },
      ),
    );
  expect(await allPages((query) => client().get('/api/v1/forms', { query }))).toEqual([1, 2]);
  expect(paths()).toEqual(['/waybill/api/v1/forms?limit=200', '/waybill/api/v1/forms?limit=200&cursor=c']);
});
