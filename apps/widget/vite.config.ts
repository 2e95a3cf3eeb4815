import { defineConfig } from 'vite';
import { sizeLimit } from '../../tools/scripts/size-limit.js';

export default defineConfig({
  root: import.meta.dirname,
  cacheDir: '../../node_modules/.vite/widget',
  resolve: { tsconfigPaths: true },
  plugins: [sizeLimit('embed.js', 40_000)],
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
