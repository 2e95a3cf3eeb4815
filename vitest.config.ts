import { defineConfig, mergeConfig } from 'vitest/config';
import { BaseSequencer, type TestSpecification } from 'vitest/node';
import base from './vitest.base.config.ts';

const LONGEST_FIRST = ['e2e/http/faults-', 'e2e/http/', ''];
const rank = ({ moduleId }: TestSpecification) => LONGEST_FIRST.findIndex((path) => moduleId.includes(path));

/** Vitest guesses a file's time by its size, and would leave the long waits for last. */
class LongestFirst extends BaseSequencer {
  override async sort(files: TestSpecification[]): Promise<TestSpecification[]> {
    return (await super.sort(files)).sort((a, b) => rank(a) - rank(b));
  }
}

export default mergeConfig(
  base,
  defineConfig({
    test: {
      include: ['e2e/http/**/*.spec.ts'],
      globalSetup: 'tools/testing/src/global-setup.ts',
      maxWorkers: 5,
      server: { deps: { external: [/\/dist\/cli\//] } },
      sequence: { sequencer: LongestFirst },
    },
  }),
);
