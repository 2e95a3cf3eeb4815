import { defineConfig } from 'vite';
import manifest from '../../package.json' with { type: 'json' };

/** Knex names a driver for every database that it knows, and msgpackr a native helper that it can do without. */
const NEVER_LOADED = [
  'better-sqlite3',
  'mysql',
  'mysql2',
  'oracledb',
  'sqlite3',
  'tedious',
  'msgpackr-extract',
];

// Libraries are bundled: loading their thousands of files was nearly half of a start, and an install runs
// the very versions that were tested. Only the native `dependencies` stay outside.
export default defineConfig({
  root: import.meta.dirname,
  resolve: { tsconfigPaths: true },
  ssr: { noExternal: true },
  // In a bundle, MikroORM would take Waybill's version for its own.
  define: { 'process.env.MIKRO_ORM_ALLOW_VERSION_MISMATCH': 'true' },
  build: {
    ssr: true,
    target: 'node20',
    outDir: '../../dist/cli',
    emptyOutDir: true,
    license: { fileName: 'licences.md' },
    reportCompressedSize: false,
    rolldownOptions: {
      input: ['src/main.ts', 'src/server.ts'],
      external: [...Object.keys(manifest.dependencies), ...NEVER_LOADED],
      output: { chunkFileNames: '[name].js', keepNames: true, comments: false },
    },
  },
});
