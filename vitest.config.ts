import vue from '@vitejs/plugin-vue';
import { defineConfig } from 'vitest/config';
import { BaseSequencer, type TestSpecification } from 'vitest/node';

const LONGEST_FIRST = ['e2e/http/faults-', 'e2e/http/', ''];
const rank = ({ moduleId }: TestSpecification) => LONGEST_FIRST.findIndex((path) => moduleId.includes(path));

/** Vitest guesses a file's time by its size, and would leave the long waits for last. */
class LongestFirst extends BaseSequencer {
  override async sort(files: TestSpecification[]): Promise<TestSpecification[]> {
    return (await super.sort(files)).sort((a, b) => rank(a) - rank(b));
  }
}

export default defineConfig({
  plugins: [vue()],
  resolve: { tsconfigPaths: true },
  test: {
    include: ['{apps,libs,tools}/**/*.spec.ts', 'e2e/http/**/*.spec.ts'],
    globalSetup: 'tools/testing/src/global-setup.ts',
    setupFiles: 'tools/testing/src/seed-properties.ts',
    // Tests wait on real servers and real retry schedules; none of them measures speed.
    testTimeout: 180_000,
    hookTimeout: 180_000,
    // Dozens of tests poll at once, and a shorter interval would spend most of the processor on that.
    expect: { poll: { timeout: 45_000, interval: 250 } },
    maxWorkers: 5,
    // No test replaces a module, so a worker loads each once for all its files.
    isolate: false,
    server: { deps: { external: [/\/dist\/cli\//] } },
    sequence: { sequencer: LongestFirst },
  },
});
