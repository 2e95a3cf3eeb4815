import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { Logger } from 'pino';

const ENTRY = pathToFileURL(join(import.meta.dirname, '../../../dist/cli/server.js')).href;

interface Server {
  listen(): Promise<string>;
  close(): Promise<void>;
}

interface Build {
  log: Logger;
  PASSWORD_COST: { N: number };
  Settings: new (environment: Record<string, string>) => object;
  createServer(role: string, settings: object): Promise<Server>;
}

const running = new Set<HostedServer>();
let loading: Promise<Build> | undefined;

async function loadBuild(): Promise<Build> {
  const build = (await import(/* @vite-ignore */ ENTRY)) as Build;
  // The real cost is a third of a second for each hash. Separate processes keep it.
  build.PASSWORD_COST.N = 16;
  const write = (line: string) => running.forEach((server) => (server.output += line));
  // The build has its own copy of pino, and so its own symbols.
  const stream = Object.getOwnPropertySymbols(build.log).find(
    ({ description }) => description === 'pino.stream',
  );
  if (!stream) throw new Error("The build's log cannot be captured.");
  Object.assign(build.log, { level: 'info', [stream]: { write } });
  return build;
}

/**
 * The built server, inside the test's own process. A process of its own spends seconds loading and compiling the
 * same code again, which is worth it only where the process is what is being tested.
 */
export class HostedServer {
  /** With the log of every other server that ran in this process at the same time. */
  output = '';
  private server?: Server;

  constructor(readonly env: Record<string, string>) {}

  static async start(role: string, env: Record<string, string>, folder: string): Promise<HostedServer> {
    const build = await (loading ??= loadBuild());
    const hosted = new HostedServer(env);
    running.add(hosted);
    const own = { WAYBILL_DATA_DIR: join(folder, 'data'), WAYBILL_SHUTDOWN_SECONDS: '1' };
    hosted.server = await build.createServer(role, new build.Settings({ ...own, ...env }));
    const greeting = await hosted.server.listen();
    hosted.output += `${greeting}\n`;
    return hosted;
  }

  get url(): string {
    return `http://127.0.0.1:${this.env.PORT}`;
  }

  async stop(signal: NodeJS.Signals = 'SIGTERM'): Promise<void> {
    const { server } = this;
    if (server && signal !== 'SIGTERM') throw new Error(`Only a separate process can be sent ${signal}.`);
    this.server = undefined;
    await server?.close();
    running.delete(this);
  }
}
