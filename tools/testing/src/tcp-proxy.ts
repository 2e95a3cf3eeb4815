import { once } from 'node:events';
import { connect, createServer, type AddressInfo, type Socket } from 'node:net';

/** Stands between the product and one of our loopback servers, so that a test can slow, cut or silence the line. */
export class TcpProxy {
  /** The server's URL, with this proxy's port. */
  url = '';
  private state: 'open' | 'cut' | 'blackholed' = 'open';
  private readonly sockets = new Set<Socket>();
  /** The other end of each socket that still has one. */
  private readonly peers = new Map<Socket, Socket>();
  private readonly server = createServer((client) => {
    if (this.state === 'cut') return void client.resetAndDestroy();
    this.track(client);
    if (this.state === 'blackholed') return this.silence(client);
    const upstream = this.track(connect(this.port, '127.0.0.1'));
    this.peers.set(client, upstream).set(upstream, client);
    client.pipe(upstream);
    if (this.roundTripMs === 0) upstream.pipe(client);
    else upstream.on('data', (chunk) => setTimeout(() => client.write(chunk), this.roundTripMs));
  });

  private constructor(
    private port: number,
    private readonly roundTripMs: number,
  ) {}

  static async before(serverUrl: string, { roundTripMs = 0 } = {}): Promise<TcpProxy> {
    const url = new URL(serverUrl);
    const proxy = new TcpProxy(Number(url.port), roundTripMs);
    await once(proxy.server.listen(0, '127.0.0.1'), 'listening');
    url.port = String((proxy.server.address() as AddressInfo).port);
    proxy.url = url.href;
    return proxy;
  }

  /** For new connections. */
  leadTo(serverUrl: string): void {
    this.port = Number(new URL(serverUrl).port);
  }

  cut(): void {
    this.state = 'cut';
    for (const socket of this.sockets) socket.destroy();
  }

  /** Swallows every byte and tells neither side. As after a failover, `mend` helps only new connections. */
  blackhole(): void {
    this.state = 'blackholed';
    for (const socket of this.sockets) this.silence(socket);
  }

  mend(): void {
    this.state = 'open';
  }

  stop(): void {
    this.cut();
    this.server.close();
  }

  private track(socket: Socket): Socket {
    this.sockets.add(socket);
    return socket
      .setNoDelay()
      .on('error', () => undefined)
      .on('close', () => {
        this.peers.get(socket)?.destroy();
        this.peers.delete(socket);
        this.sockets.delete(socket);
      });
  }

  private silence(socket: Socket): void {
    this.peers.delete(socket);
    socket.allowHalfOpen = true;
    socket.unpipe().resume();
  }
}
