import { SlackSimulator } from '@waybill/simulators';
import { Receiver } from '@waybill/testing';
import { afterAll } from 'vitest';
import { ROUTES } from './routes.fixture';

export const SCOPES = ['read', 'forms', 'deliveries'];

export const routes = Object.entries(ROUTES).map(([name, [needs, body]]) => {
  const [method, path] = name.split(' ');
  return { name, method, path, needs, body: method === 'GET' ? undefined : (body ?? {}) };
});
export const needing = (...wanted) => routes.filter(({ needs }) => wanted.includes(needs));
export const guarded = routes.filter(({ needs }) => needs !== 'guest');
export const inWorkspace = guarded.filter(({ needs }) => needs !== 'user');
export const isWrite = ({ method }) => method !== 'GET';

/** A reply as text, but for the ids in it: a refusal may name the id that it was given. */
export const told = ({ status, body }) => `${status} ${JSON.stringify(body).replace(/[\da-f-]{36}/g, 'ID')}`;

/** Starts what the routes talk to. `call` fills a route's path and body with ids by kind, as `furnish` gives them. */
export async function routeCaller() {
  const receiver = await Receiver.start();
  const slack = await new SlackSimulator().start();
  afterAll(() => Promise.all([receiver.stop(), slack.stop()]));
  const notIds = {
    receiver: receiver.url,
    slackToken: slack.addAccount().issueToken(),
    list: 'channels',
    number: 1,
  };

  function call(client, { method, path, body }, inPath, inBody = inPath) {
    const fill = (text, ids) => text.replace(/\{(\w+)\}/g, (_, kind) => notIds[kind] ?? ids[kind]);
    return client.request(method, fill(path, inPath), body && JSON.parse(fill(JSON.stringify(body), inBody)));
  }
  return { receiver, slack, call };
}
