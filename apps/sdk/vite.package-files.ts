import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { generateDtsBundle } from 'dts-bundle-generator';
import type { Plugin } from 'vite';
import waybill from '../../package.json' with { type: 'json' };

const here = (path: string) => join(import.meta.dirname, path);

export const ENTRIES = {
  index: here('src/index.ts'),
  server: here('src/server/index.ts'),
};

/** Both are the first with `useId`. */
export const PEERS = { react: '>=18', vue: '>=3.5' };

const NAMES = Object.keys(ENTRIES);

const manifest = {
  name: '@waybill/sdk',
  version: waybill.version,
  description: "Typed forms, Vue and React bindings and backend helpers for Waybill's self-hosted forms",
  license: waybill.license,
  type: 'module',
  sideEffects: false,
  engines: waybill.engines,
  exports: {
    ...Object.fromEntries(
      NAMES.map((name) => [
        name === 'index' ? '.' : `./${name}`,
        { types: `./${name}.d.ts`, default: `./${name}.js` },
      ]),
    ),
    './package.json': './package.json',
  },
  peerDependencies: PEERS,
  peerDependenciesMeta: Object.fromEntries(Object.keys(PEERS).map((name) => [name, { optional: true }])),
};

/** One file for each entry, which imports nothing but the peers. */
function declarations(): string[] {
  return generateDtsBundle(
    Object.values(ENTRIES).map((filePath) => ({
      filePath,
      libraries: { inlinedLibraries: ['openapi-fetch', 'openapi-typescript-helpers'] },
      output: { noBanner: true, exportReferencedTypes: false },
    })),
    { preferredConfigPath: here('tsconfig.typecheck.json') },
  );
}

/** Makes the output folder a package that `npm pack` takes as it is. */
export function packageFiles(): Plugin {
  return {
    name: 'package-files',
    generateBundle() {
      const emit = (fileName: string, source: string) => this.emitFile({ type: 'asset', fileName, source });
      emit('package.json', `${JSON.stringify(manifest, null, 2)}\n`);
      emit('README.md', readFileSync(here('README.md'), 'utf8'));
      emit('LICENSE', readFileSync(here('../../LICENSE'), 'utf8'));
      declarations().forEach((source, index) => emit(`${NAMES[index]}.d.ts`, source));
    },
  };
}
