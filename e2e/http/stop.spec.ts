import { once } from 'node:events';
import { connect } from 'node:net';
import { startWithOwner } from '@waybill/testing';
import { expect, it } from 'vitest';

it('stops while a client holds a connection on which it has sent nothing', async () => {
  const instance = await startWithOwner('embedded');
  const { hostname, port } = new URL(instance.url);
  const unused = connect(Number(port), hostname).resume();
  await once(unused, 'connect');
  // Connections are accepted in order, so after this reply the server has the unused one.
  await fetch(`${instance.url}/healthz`);

  await instance.dispose();
  await expect.poll(() => unused.destroyed).toBe(true);
});
