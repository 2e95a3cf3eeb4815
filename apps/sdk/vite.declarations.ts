import { execFileSync } from 'node:child_process';
import { copyFileSync, mkdtempSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { rollup } from 'rollup';
import { dts } from 'rollup-plugin-dts';
import type { Plugin } from 'vite';

const ROOT = join(import.meta.dirname, '../..');
const TSC = join(ROOT, 'node_modules/@typescript/native/bin/tsc');
const API_TYPES = 'libs/api-client/src/schema.d.ts';

/** Writes a declaration file for each entry, which imports no package but the peers. */
export function declarations(entries: Record<string, string>, peers: string[]): Plugin {
  return {
    name: 'declarations',
    async writeBundle({ dir }) {
      // Inside the checkout, so that the libraries' own types are found from there.
      const emitted = mkdtempSync(join(ROOT, 'dist/declarations-'));
      try {
        const project = join(import.meta.dirname, 'tsconfig.declarations.json');
        execFileSync(process.execPath, [TSC, '-p', project, '--outDir', emitted], { stdio: 'inherit' });
        copyFileSync(join(ROOT, API_TYPES), join(emitted, API_TYPES));
        const declarationOf = (source: string) => join(emitted, 'apps/sdk', source.replace(/ts$/, 'd.ts'));
        const bundle = await rollup({
          input: Object.fromEntries(
            Object.entries(entries).map(([name, source]) => [name, declarationOf(source)]),
          ),
          external: peers,
          plugins: [
            dts({
              includeExternal: ['openapi-fetch', 'openapi-typescript-helpers'],
              compilerOptions: { paths: { '@waybill/*': [join(emitted, 'libs/*/src/index.d.ts')] } },
            }),
          ],
        });
        await bundle.write({ dir, chunkFileNames: 'shared/[name].ts', hoistTransitiveImports: false });
      } finally {
        rmSync(emitted, { recursive: true });
      }
    },
  };
}
