import type { Mode } from './databases';
import { HostedServer } from './hosted-server';
import { Instance, type Environment, type Role } from './instance';
import type { ProductProcess } from './product-process';

/** They act on a whole process. */
const PROCESS_SETTINGS = ['NODE_OPTIONS', 'TZ'];

/** An instance whose servers run in the test's own process, unless it is told to `separate` one. */
export class HostedInstance extends Instance<ProductProcess | HostedServer> {
  private readonly hosted: HostedServer[] = [];
  private readonly isSeparate: boolean;

  constructor(mode: Mode, env: Environment) {
    super(mode, env);
    this.isSeparate = PROCESS_SETTINGS.some((name) => name in env);
  }

  override get output(): string {
    return this.hosted.map(({ output }) => output).join('') + super.output;
  }

  /** Restarts one of its servers as a process, for a test that sends it a signal. Later starts are hosted again. */
  async separate(part: 'api' | 'worker'): Promise<void> {
    await this[part].stop();
    if (this.mode === 'embedded') this.api = this.worker = await super.launch('serve');
    else this[part] = await super.launch(part, this[part].env);
  }

  override async stopProcesses(signal: NodeJS.Signals = 'SIGTERM'): Promise<void> {
    await Promise.all([super.stopProcesses(signal), ...this.hosted.map((server) => server.stop(signal))]);
  }

  override async dispose(): Promise<void> {
    await Promise.all(this.hosted.map((server) => server.stop()));
    await super.dispose();
  }

  override async launch(role: Role, env: Environment = {}): Promise<ProductProcess | HostedServer> {
    if (this.isSeparate) return super.launch(role, env);
    const server = await HostedServer.start(role, { ...this.env, ...env }, this.folder.path);
    this.hosted.push(server);
    return server;
  }
}
