import { spawn } from 'node:child_process';
import { buildWhatIsMissing, waybillCommand, withTools } from './workspace.js';

buildWhatIsMissing();

const builders = ['cli', 'admin', 'widget'].map((app) =>
  spawn(
    'vite',
    ['build', '--no-emptyOutDir', '--sourcemap', '--watch', '--config', `apps/${app}/vite.config.ts`],
    withTools,
  ),
);
const server = spawn('node', ['--watch', '--enable-source-maps', waybillCommand, 'serve'], withTools);

for (const signal of /** @type {const} */ (['SIGINT', 'SIGTERM'])) {
  process.on(signal, () => [...builders, server].forEach((child) => child.kill(signal)));
}
