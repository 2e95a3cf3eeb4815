import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Plugin } from 'vite';
import waybill from '../../package.json' with { type: 'json' };

const read = (path: string) => readFileSync(join(import.meta.dirname, path), 'utf8');

export const ENTRIES = {
  index: 'src/index.ts',
  vue: 'src/vue/index.ts',
  react: 'src/react/index.ts',
  server: 'src/server/index.ts',
};

/** Both are the first with `useId`. */
export const PEERS = { react: '>=18', vue: '>=3.5' };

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
      Object.keys(ENTRIES).map((name) => [
        name === 'index' ? '.' : `./${name}`,
        { types: `./${name}.d.ts`, default: `./${name}.js` },
      ]),
    ),
    './package.json': './package.json',
  },
  peerDependencies: PEERS,
  peerDependenciesMeta: Object.fromEntries(Object.keys(PEERS).map((name) => [name, { optional: true }])),
};

/** Makes the output folder a package that `npm pack` takes as it is. */
export function packageFiles(): Plugin {
  return {
    name: 'package-files',
    generateBundle() {
      const emit = (fileName: string, source: string) => this.emitFile({ type: 'asset', fileName, source });
      emit('package.json', `${JSON.stringify(manifest, null, 2)}\n`);
      emit('README.md', read('README.md'));
      emit('LICENSE', read('../../LICENSE'));
    },
  };
}
