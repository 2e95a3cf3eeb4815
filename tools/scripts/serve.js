// Runs `waybill api` or `waybill worker` from source, and restarts it on every change: `node serve.js api`.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { build } from 'vite';
import { root, run } from './workspace.js';

/** Data of its own, so that this well-known password never opens what `npm start` serves. */
const DEVELOPMENT_DATA = {
  WAYBILL_DATA_DIR: 'data/development',
  WAYBILL_OWNER_EMAIL: 'owner@example.com',
  WAYBILL_OWNER_PASSWORD: 'development',
};

const { env } = process;
const role = process.argv[2] === 'worker' ? 'worker' : 'api';
const isScaledOut = Boolean(env.DATABASE_URL && env.REDIS_URL);

if (role === 'worker' && !isScaledOut) {
  console.log("Without DATABASE_URL and REDIS_URL, the worker runs in the API's process.");
  // Nx starts that task, or joins it if another terminal already has.
  run('nx', 'serve', 'api');
  process.exit(0);
}

// Not by `dependsOn`: two terminals that start this task together would both build, and Vite refuses the second.
if (role === 'api') run('nx', 'run-many', '--target=build', '--projects=widget,reference');

function serverEnvironment() {
  if (role === 'worker') {
    const apiPort = Number(env.PORT || 3000);
    const WAYBILL_PUBLIC_URL = env.WAYBILL_PUBLIC_URL || `http://127.0.0.1:${apiPort}`;
    return { ...env, WAYBILL_PUBLIC_URL, PORT: String(apiPort + 1) };
  }
  if (env.DATABASE_URL || env.WAYBILL_DATA_DIR || env.WAYBILL_OWNER_EMAIL) return env;
  console.log(
    `Sign in as ${DEVELOPMENT_DATA.WAYBILL_OWNER_EMAIL} with the password "${DEVELOPMENT_DATA.WAYBILL_OWNER_PASSWORD}".`,
  );
  return { ...env, ...DEVELOPMENT_DATA };
}

// Beside dist/cli, where the server finds its pages, but never over the build that the tests and the package use.
const outDir = join(root, 'dist', `${role}-dev`);
const args = ['--enable-source-maps', join(outDir, 'main.js'), isScaledOut ? role : 'serve'];
const options = { cwd: root, env: serverEnvironment(), stdio: /** @type {const} */ ('inherit') };

/** @type {import('node:child_process').ChildProcess | undefined} */
let server;

async function stopServer() {
  // Nothing is sent to a process that has already ended.
  if (server?.kill()) await once(server, 'exit');
}

for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'])
  process.on(signal, () => void stopServer().then(() => process.exit(0)));

await build({
  configFile: join(root, 'apps/cli/vite.config.ts'),
  logLevel: 'warn',
  build: { outDir, emptyOutDir: false, watch: {}, sourcemap: true, license: false },
  plugins: [
    {
      name: 'restart-server',
      // Only a build that succeeded gets here, so a syntax error leaves the last server running.
      generateBundle: stopServer,
      writeBundle() {
        server = spawn(process.execPath, args, options);
      },
    },
  ],
});
