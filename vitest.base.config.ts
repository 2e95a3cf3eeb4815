import vue from '@vitejs/plugin-vue';
import { defineConfig } from 'vitest/config';

// This is enough for the projects whose tests need no database server.
export default defineConfig({
  plugins: [vue()],
  resolve: { tsconfigPaths: true },
  test: {
    include: ['{apps,libs,tools}/**/*.spec.ts'],
    setupFiles: 'tools/testing/src/seed-properties.ts',
    // Tests wait on real servers and real retry schedules; none of them measures speed.
    testTimeout: 180_000,
    hookTimeout: 180_000,
    // Dozens of tests poll at once, and a shorter interval would spend most of the processor on that.
    expect: { poll: { timeout: 45_000, interval: 250 } },
    // No test replaces a module, so a worker loads each once for all its files.
    isolate: false,
    // The workers keep every core busy, so fewer collections on fewer threads save about a tenth of their time.
    execArgv: ['--min-semi-space-size=64', '--max-semi-space-size=64', '--single-threaded-gc'],
  },
});
