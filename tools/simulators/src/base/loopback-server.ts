import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { readRequest, writeReply, type Reply, type Request } from './http';

/** As long as real providers keep a connection. With Node's 5 s, a busy machine closes one just as it is reused. */
const KEEP_ALIVE_MS = 60_000;

export abstract class LoopbackServer {
  url = '';

  private readonly server = createServer({ keepAliveTimeout: KEEP_ALIVE_MS }, (incoming, response) => {
    readRequest(incoming)
      .then((request) => this.handle(request))
      .then((reply) => (reply === 'drop' ? response.destroy() : writeReply(response, reply)))
      .catch((error: unknown) =>
        writeReply(response, { status: 500, body: `The simulator failed: ${String(error)}` }),
      );
  });

  /** With `drop`, the connection is cut without an answer. */
  protected abstract handle(request: Request): Promise<Reply | 'drop'>;

  async start(port = 0): Promise<this> {
    await once(this.server.listen(port, '127.0.0.1'), 'listening');
    this.url = `http://127.0.0.1:${(this.server.address() as AddressInfo).port}`;
    return this;
  }

  async stop(): Promise<void> {
    this.server.close().closeAllConnections();
    await once(this.server, 'close');
  }
}
