import { defineConfig } from 'vitest/config';

// Apart from `npm test`, since it needs the npm registry.
export default defineConfig({
  resolve: { tsconfigPaths: true },
  test: {
    // `npm start` rebuilds dist, which the others run.
    fileParallelism: false,
    include: ['e2e/package/*.spec.ts'],
    globalSetup: ['tools/testing/src/global-setup.ts', 'e2e/package/pack.fixture.ts'],
    testTimeout: 180_000,
    hookTimeout: 600_000,
    expect: { poll: { timeout: 45_000, interval: 50 } },
  },
});
