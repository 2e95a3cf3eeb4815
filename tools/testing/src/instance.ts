import { join } from 'node:path';
import { AdminClient } from './admin-client';
import { newPostgresDatabase, type Mode } from './databases';
import { freePort } from './free-port';
import { ProductProcess } from './product-process';
import { startRedis, type RedisServer } from './redis-server';
import { runEach } from './run-sql';
import { scratchFolder } from './scratch-folder';

export const OWNER = { email: 'owner@example.com', password: 'correct horse battery' };

export type Environment = Record<string, string>;
export type Role = 'serve' | 'api' | 'worker';

/** Concurrent tests take turns to start: a dozen starts at once starve every other test's servers. */
let lastStart: Promise<void> = Promise.resolve();

/** A throwaway Waybill, run from the build: its data, its servers and its processes. */
export class Instance<Server = ProductProcess> {
  readonly folder = scratchFolder();
  readonly processes: ProductProcess[] = [];
  /** The process that answers HTTP, and the one that delivers. When embedded they are the same. */
  api!: Server | ProductProcess;
  worker!: Server | ProductProcess;
  redis?: RedisServer;
  /** The `waybill` command of another build. */
  command?: string;

  constructor(
    readonly mode: Mode,
    readonly env: Environment,
  ) {}

  /** Everything but the product's own processes. A setting given as '' is unset. */
  static async prepare(mode: Mode = 'embedded', env: Environment = {}): Promise<Instance> {
    const redis = mode === 'scaled' ? await startRedis() : undefined;
    const instance = new this<ProductProcess>(mode, {
      PORT: String(await freePort()),
      WAYBILL_OWNER_EMAIL: OWNER.email,
      WAYBILL_OWNER_PASSWORD: OWNER.password,
      WAYBILL_ALLOW_PRIVATE_HOSTS: '127.0.0.1',
      WAYBILL_SUBMIT_RATE_LIMIT: '0',
      ...(redis && {
        DATABASE_URL: env.DATABASE_URL ?? (await newPostgresDatabase()),
        REDIS_URL: redis.url,
        WAYBILL_SECRET_KEY: 'a key for tests only, 32 characters or more',
      }),
      ...env,
    });
    instance.redis = redis;
    return instance;
  }

  static async start(mode: Mode = 'embedded', env: Environment = {}): Promise<Instance> {
    const instance = await this.prepare(mode, env);
    await instance.startProcesses();
    return instance;
  }

  get url(): string {
    return `http://127.0.0.1:${this.env.PORT}`;
  }

  /** Everything that its processes have printed. */
  get output(): string {
    return this.processes.map(({ output }) => output).join('');
  }

  /** Runs any `waybill` command on this instance's data. */
  run(args: string[], env: Environment = {}): ProductProcess {
    const started = new ProductProcess(args, { ...this.env, ...env }, this.folder.path, this.command);
    this.processes.push(started);
    return started;
  }

  /** Starts a server, and waits until it is running. */
  launch(role: Role, env: Environment = {}): Promise<Server | ProductProcess> {
    return this.run([role], env).ready();
  }

  /** A further server, on a port of its own. */
  async add(role: 'api' | 'worker', env: Environment = {}): Promise<Server | ProductProcess> {
    return this.launch(role, { WAYBILL_PUBLIC_URL: this.url, ...env, PORT: String(await freePort()) });
  }

  startProcesses(): Promise<void> {
    const started = lastStart.then(async () => {
      if (this.mode === 'embedded') this.api = this.worker = await this.launch('serve');
      else [this.api, this.worker] = await Promise.all([this.launch('api'), this.add('worker')]);
    });
    lastStart = started.catch(() => undefined);
    return started;
  }

  async stopProcesses(signal: NodeJS.Signals = 'SIGTERM'): Promise<void> {
    await Promise.all(this.processes.map((started) => started.stop(signal)));
  }

  async restart(signal: NodeJS.Signals = 'SIGTERM', env: Environment = {}): Promise<void> {
    await this.stopProcesses(signal);
    Object.assign(this.env, env);
    await this.startProcesses();
  }

  async sql(text: string): Promise<unknown[]> {
    return (await this.sqlEach([text])).flat();
  }

  sqlEach(texts: string[]): Promise<unknown[][]> {
    return runEach({ databaseUrl: this.env.DATABASE_URL, dataDir: join(this.folder.path, 'data') }, texts);
  }

  signIn(credentials = OWNER): Promise<AdminClient> {
    return AdminClient.signIn(this.url, credentials);
  }

  async dispose(): Promise<void> {
    await this.stopProcesses('SIGKILL');
    await this.redis?.stop();
    this.folder.remove();
  }
}
