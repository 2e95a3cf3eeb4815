import { once } from 'node:events';
import { createServer } from 'node:http';
import { expect, it } from 'vitest';
import { Server } from './server';

it('names what is wrong with the address, and follows no redirect', async () => {
  const answers = [
    (response) => response.writeHead(308, { location: '/forms/api/v1/forms/push' }).end(),
    (response) => response.writeHead(200, { 'content-type': 'text/html' }).end('<p>Sign in</p>'),
    (response) => response.destroy(),
  ];
  const other = createServer((_, response) => answers.shift()(response.setHeader('connection', 'close')));
  await once(other.listen(0, '127.0.0.1'), 'listening');
  const server = new Server({ WAYBILL_URL: `127.0.0.1:${other.address().port}`, WAYBILL_TOKEN: 'token' });
  const call = () => server.call('/forms/push', 'obstacles', {});

  await expect(call()).rejects.toThrow(`redirects to ${server.address}/forms.`);
  await expect(call()).rejects.toThrow('a web page');
  await expect(call()).rejects.toThrow('may have been stored or not');
  await once(other.close(), 'close');
  await expect(call()).rejects.toThrow('the connection was refused');
});
