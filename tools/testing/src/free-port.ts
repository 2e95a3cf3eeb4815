import { randomInt } from 'node:crypto';
import { createSocket } from 'node:dgram';
import { createServer } from 'node:net';

/** Holds the UDP port of that number until this process ends, which keeps parallel tests from choosing it too. */
function reserve(port: number): Promise<boolean> {
  return new Promise((resolve) => {
    const lock = createSocket('udp4').unref();
    lock.once('error', () => lock.close(() => resolve(false)));
    lock.bind(port, '127.0.0.1', () => resolve(true));
  });
}

function canListen(port: number): Promise<boolean> {
  return new Promise((resolve) => {
    const probe = createServer().once('error', () => resolve(false));
    probe.listen(port, '127.0.0.1', () => probe.close(() => resolve(true)));
  });
}

/** Below the range that the system gives to outgoing connections, so the port is still free after a restart. */
export async function freePort(): Promise<number> {
  for (;;) {
    // Above 10080, the highest port that browsers and `fetch` refuse.
    const port = randomInt(10_081, 32_000);
    if ((await reserve(port)) && (await canListen(port))) return port;
  }
}
