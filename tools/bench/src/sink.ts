import { EventEmitter, once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';

/** A receiver that costs as little as one can. The path says how long it takes to answer. */
export class Sink {
  count = 0;
  lastBody = '';
  private readonly arrivals = new EventEmitter();

  private readonly server = createServer((request, response) => {
    const delayMs = Number(request.url?.slice(1));
    let body = '';
    request.setEncoding('utf8').on('data', (text: string) => body.length < 10_000 && (body += text));
    request.on('end', () => {
      if (delayMs === 0) response.end('ok');
      else if (delayMs !== Infinity) setTimeout(() => response.end('ok'), delayMs);
      this.lastBody = body;
      this.arrivals.emit(`count ${++this.count}`, performance.now());
      this.arrivals.emit(/"sessionId":"([^"]+)/.exec(body)?.[1] ?? '', performance.now());
    });
  });

  static async start(): Promise<Sink> {
    const sink = new Sink();
    await once(sink.server.listen({ port: 0, host: '127.0.0.1', backlog: 8192 }), 'listening');
    return sink;
  }

  urlFor(answerAfterMs: number): string {
    return `http://127.0.0.1:${(this.server.address() as AddressInfo).port}/${answerAfterMs}`;
  }

  /** When that session's delivery arrives, on `performance.now()`. */
  async arrivalOf(sessionId: string): Promise<number> {
    const [at] = (await once(this.arrivals, sessionId)) as [number];
    return at;
  }

  /** Requests a second, from the next one to arrive until that many have. */
  async rateOfNext(count: number): Promise<number> {
    const [first, last] = await Promise.all([
      this.arrivalOf(`count ${this.count + 1}`),
      this.arrivalOf(`count ${this.count + count}`),
    ]);
    return ((count - 1) * 1000) / (last - first);
  }

  stop(): void {
    this.server.close().closeAllConnections();
  }
}
