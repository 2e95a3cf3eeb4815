import { once } from 'node:events';
import type { Server, Socket } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { setFlagsFromString } from 'node:v8';
import type { INestApplication } from '@nestjs/common';
import { SetupService } from '@waybill/accounts';
import { createHttpApp, servePages } from '@waybill/api';
import { unlockVault } from '@waybill/database';
import { SECOND } from '@waybill/domain';
import { checkStore, FileStore } from '@waybill/files';
import { log, StartupError, type Settings } from '@waybill/settings';
import { openMigrated } from './open-database';
import { RootModule, type Role } from './root.module';
import { watchKey } from './watch-key';

/** On top of the wait for attempts: time to hand back claims and finish requests. */
const CLOSING_MS = 6 * SECOND;
const LAST_HOOKS_MS = 500;

function requireSettingsFor(role: Role, settings: Settings): void {
  if (role === 'serve') return;
  const needed = {
    DATABASE_URL: settings.databaseUrl,
    REDIS_URL: settings.redisUrl,
    WAYBILL_SECRET_KEY: settings.secretKey,
  };
  const missing = Object.entries(needed).flatMap(([name, value]) => (value ? [] : [name]));
  if (missing.length > 0)
    throw new StartupError(`"waybill ${role}" needs ${missing.join(', ')}. "waybill serve" runs without.`);
}

async function listen(app: INestApplication, { port, host }: Settings): Promise<void> {
  try {
    await app.listen(port, host);
  } catch (error) {
    const { code, syscall } = error as NodeJS.ErrnoException;
    if (syscall !== 'listen' && syscall !== 'getaddrinfo') throw error;
    await app.close();
    throw new StartupError(
      code === 'EADDRINUSE'
        ? `Port ${port} is in use. Stop what uses it, or set another PORT.`
        : `Cannot listen on HOST ${host}, PORT ${port} (${code}).`,
    );
  }
}

/** Gives a function that ends the connections on which nothing has come, such as a browser's spare one. */
function watchUnusedConnections(server: Server): () => void {
  const sockets = new Set<Socket>();
  server.on('connection', (socket) => sockets.add(socket.once('close', () => sockets.delete(socket))));
  return () => sockets.forEach((socket) => socket.bytesRead === 0 && socket.destroy());
}

interface RunningServer {
  /** Starts to take requests, and returns what to tell the operator. */
  listen(): Promise<string>;
  close(): Promise<void>;
}

/** A server that leaves its process alone, so that tests can run several in their own. */
export async function createServer(
  role: Role,
  settings: Settings,
  onKeyChange?: () => void,
): Promise<RunningServer> {
  requireSettingsFor(role, settings);
  const { database, close: closeDatabase } = await openMigrated(settings);
  database.stayConnected();
  const { vault, notice } = await unlockVault(database, settings);
  if (notice) console.error(`Warning: ${notice}`);
  const app = await createHttpApp(RootModule.for(role, settings, database, vault), settings);

  const setup = role === 'worker' ? null : app.get(SetupService);
  if (setup) {
    await setup.completeFromSettings();
    await servePages(app);
  }
  const setupLink = (await setup?.isNeeded()) && setup?.link;
  const greeting = setup
    ? `Waybill is running at ${settings.publicUrl}`
    : `Waybill worker is running; health on port ${settings.port}`;
  const closeUnusedConnections = watchUnusedConnections(app.getHttpServer());
  const stopWatchingKey = onKeyChange && watchKey(database, vault, onKeyChange);
  return {
    async listen() {
      await listen(app, settings);
      // Answers are taken whether or not files can be, so this only tells the operator.
      if (settings.s3) void checkStore(app.get(FileStore));
      return setupLink
        ? `${greeting}\n\nCreate the first owner with this one-time link:\n  ${setupLink}\n`
        : greeting;
    },
    async close() {
      stopWatchingKey?.();
      // Closing waits for every connection, and one whose request ends after that would be kept alive.
      const server = app.getHttpServer();
      const closing = setInterval(() => {
        if (server.listening) return;
        server.closeIdleConnections();
        // Node does not count these as idle.
        closeUnusedConnections();
      }, 100);
      // After the last request only connections are left to close, and Bull can wait for good for a Redis that is down.
      const longEnough = once(server, 'close').then(() => sleep(LAST_HOOKS_MS, undefined, { ref: false }));
      await Promise.race([app.close(), longEnough]).finally(() => clearInterval(closing));
      await closeDatabase();
    },
  };
}

function stopOnSignals(server: RunningServer, settings: Settings): void {
  let stopping = false;
  const stop = () => {
    // A terminal and the parent process may both pass the same Ctrl-C on.
    if (stopping) return;
    stopping = true;
    log.info('stopping');
    setTimeout(() => process.exit(1), settings.shutdownSeconds * SECOND + CLOSING_MS);
    void server
      .close()
      .catch((error: unknown) => log.warn({ err: error }, 'did not close cleanly'))
      .then(() => process.exit(0));
  };
  process.on('SIGINT', stop).on('SIGTERM', stop);
}

/** At once: an orderly stop would finish requests, and store their secrets under the old key. */
function exitForNewKey(): never {
  console.error("waybill: The database's key has been changed. Start this process again with the new key.");
  process.exit(1);
}

export async function runServer(role: Role, settings: Settings): Promise<void> {
  // On a machine with much memory, V8 lets a busy heap grow to four times what is live.
  setFlagsFromString('--heap-growing-percent=30');
  // Libraries leave some promises unawaited, as Bull does when it names a connection. That is no reason to stop.
  process.on('unhandledRejection', (error) => log.error({ err: error }, 'unhandled rejection'));
  if (!settings.outboundProxy && (process.env.HTTPS_PROXY ?? process.env.https_proxy))
    log.warn('HTTPS_PROXY is not used. To deliver through a proxy, set WAYBILL_OUTBOUND_PROXY.');
  const server = await createServer(role, settings, exitForNewKey);
  stopOnSignals(server, settings);
  console.log(await server.listen());
}
