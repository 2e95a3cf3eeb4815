import { once, setMaxListeners } from 'node:events';
import { createServer } from 'node:http';
import { buffer } from 'node:stream/consumers';
import { createFormController } from '@waybill/form-engine';
import { onTestFinished, vi } from 'vitest';

function memoryStorage() {
  const items = new Map();
  return {
    getItem: (key) => items.get(key),
    setItem: (key, value) => items.set(key, value),
    removeItem: (key) => items.delete(key),
  };
}

/**
 * What the engine needs of a browser tab, and its way to the product. While `state` is `down` no submission gets
 * through, and while it is `deaf` only the reply is lost. Nothing is retried until `reconnect`.
 */
export async function browserTab(productUrl) {
  const window = new EventTarget();
  setMaxListeners(0, window);
  const controllers = [];
  let open = 0;
  const proxy = createServer(async (request, response) => {
    const { method, url, headers } = request;
    const body = method === 'POST' ? await buffer(request) : undefined;
    const isCount = url.endsWith('/visits');
    const state = body && !isCount ? tab.state : 'up';
    if (body && !isCount) tab.sent.push(JSON.parse(body));
    const reply =
      state !== 'down' &&
      (await fetch(productUrl + url, {
        method,
        body,
        headers: body && { 'content-type': headers['content-type'] },
      }));
    if (state === 'up') response.writeHead(reply.status).end(await reply.text());
    else response.writeHead(503, { 'retry-after': '3600' }).end();
  }).listen(0, '127.0.0.1');
  await once(proxy, 'listening');

  const realFetch = fetch;
  vi.stubGlobal('fetch', async (...request) => {
    open++;
    try {
      const response = await realFetch(...request);
      return new Response((await response.text()) || null, response);
    } finally {
      open--;
    }
  });
  vi.stubGlobal('sessionStorage', memoryStorage());
  vi.stubGlobal('localStorage', memoryStorage());
  vi.stubGlobal('location', new URL('https://example.com/'));
  vi.stubGlobal('document', { referrer: '' });
  vi.stubGlobal('addEventListener', window.addEventListener.bind(window));
  vi.stubGlobal('removeEventListener', window.removeEventListener.bind(window));
  const warnings = vi.spyOn(console, 'warn').mockImplementation(() => undefined);

  const tab = {
    state: 'up',
    sent: [],
    warnings,
    server: `http://127.0.0.1:${proxy.address().port}`,
    controller(options) {
      controllers.push(createFormController({ server: tab.server, ...options }));
      return controllers.at(-1);
    },
    async show(options) {
      const controller = tab.controller(options);
      controller.start();
      await tab.settled();
      return controller;
    },
    /** No request is under way, and none follows from the last reply. */
    async settled() {
      for (let quiet = 0; quiet < 3; quiet = open === 0 ? quiet + 1 : 0)
        await new Promise((resolve) => setTimeout(resolve, 1));
    },
    async dispatch(type) {
      window.dispatchEvent(new Event(type));
      await tab.settled();
    },
    async reconnect() {
      tab.state = 'up';
      await tab.dispatch('online');
    },
  };
  onTestFinished(async () => {
    await tab.reconnect();
    for (const controller of controllers) controller.stop();
    proxy.close().closeAllConnections();
    warnings.mockRestore();
    vi.unstubAllGlobals();
  });
  return tab;
}
