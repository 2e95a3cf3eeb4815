import { defineConfig } from 'vite';
import { sizeLimit } from '../../tools/scripts/size-limit.js';
import { declarations } from './vite.declarations.ts';
import { ENTRIES, packageFiles, PEERS } from './vite.package-files.ts';

export default defineConfig({
  root: import.meta.dirname,
  resolve: { tsconfigPaths: true },
  plugins: [packageFiles(), declarations(ENTRIES, Object.keys(PEERS)), sizeLimit('index.js', 15_000)],
  build: {
    lib: { entry: ENTRIES, formats: ['es'] },
    target: 'es2022',
    sourcemap: true,
    outDir: '../../dist/sdk',
    emptyOutDir: true,
    license: { fileName: 'licences.md' },
    reportCompressedSize: false,
    rolldownOptions: {
      external: Object.keys(PEERS),
      // The declarations take seconds, which is no news.
      checks: { bundlerTimings: false },
      output: {
        minify: true,
        comments: { annotation: false },
        chunkFileNames: 'shared/[name].js',
        // Next.js runs a module's hooks only if it says so.
        banner: ({ name }) => (name === 'react' ? "'use client';" : ''),
      },
    },
  },
});
