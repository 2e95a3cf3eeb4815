import { gzipSync } from 'node:zlib';
import { defineConfig, type Plugin } from 'vite';

const GZIPPED_BYTES_LIMIT = 40_000;

const sizeLimit: Plugin = {
  name: 'size-limit',
  generateBundle(_options, bundle) {
    for (const file of Object.values(bundle)) {
      const size = file.type === 'chunk' ? gzipSync(file.code).length : 0;
      if (size > GZIPPED_BYTES_LIMIT) {
        this.error(`${file.fileName} is ${size} bytes gzipped; the limit is ${GZIPPED_BYTES_LIMIT}.`);
      }
    }
  },
};

export default defineConfig({
  root: import.meta.dirname,
  cacheDir: '../../node_modules/.vite/widget',
  resolve: { tsconfigPaths: true },
  plugins: [sizeLimit],
  server: {
    port: 4300,
    strictPort: true,
    proxy: {
      '/public/': { target: process.env.WAYBILL_API_URL || 'http://127.0.0.1:3000', changeOrigin: true },
    },
  },
  build: {
    lib: { entry: 'src/main.ts', formats: ['iife'], name: 'waybill', fileName: () => 'embed.js' },
    // The first versions with <dialog>. Respondents do not choose their browser for us.
    target: ['chrome98', 'firefox98', 'safari15.4'],
    outDir: '../../dist/widget',
    emptyOutDir: true,
  },
});
