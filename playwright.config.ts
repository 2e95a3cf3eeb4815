import { defineConfig } from '@playwright/test';
import { findPrograms } from './tools/testing/src/programs.js';

const { chromium, headlessShell = chromium } = findPrograms();
const launching = (executablePath?: string) => ({
  launchOptions: { executablePath, args: ['--disable-gpu', '--disable-quic'] },
});

export default defineConfig({
  testDir: 'e2e/browser',
  timeout: 150_000,
  expect: { timeout: 30_000 },
  workers: 4,
  forbidOnly: true,
  reporter: 'list',
  // Transitions are drawn without a GPU here, and every click would wait for them to end.
  use: { screenshot: 'only-on-failure', reducedMotion: 'reduce' },
  // The built server runs inside each worker, as it is.
  build: { external: ['**/dist/cli/**'] },
  // The headless shell is the same engine at half the cost, but has no autofill.
  projects: [
    { name: 'shell', grepInvert: /autofill/, use: launching(headlessShell) },
    { name: 'browser', grep: /autofill/, use: launching(chromium) },
  ],
});
