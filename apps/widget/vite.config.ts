import { defineConfig } from 'vite';
import { sizeLimit } from '../../tools/scripts/size-limit.js';
import { classicScript } from './vite.classic-script.ts';
import { firstTouchScript } from './vite.first-touch.ts';

export default defineConfig({
  root: import.meta.dirname,
  cacheDir: '../../node_modules/.vite/widget',
  resolve: { tsconfigPaths: true },
  plugins: [classicScript('embed.js'), firstTouchScript(), sizeLimit('embed.js', 25_000)],
  server: {
    port: 4300,
    strictPort: true,
    proxy: {
      '/public/': { target: process.env.WAYBILL_API_URL || 'http://127.0.0.1:3000', changeOrigin: true },
    },
  },
  build: {
    lib: { entry: 'src/main.ts', formats: ['es'], fileName: () => 'embed.js' },
    rolldownOptions: {
      // Lets the entry hold what it shares with the parts, which would otherwise be a file of its own.
      preserveEntrySignatures: 'allow-extension',
      // This and `topLevelVar` each save about 50 bytes.
      optimization: { inlineConst: { mode: 'all', pass: 2 } },
      output: { topLevelVar: false, minify: true, comments: false, chunkFileNames: 'parts/[name].js' },
    },
    // The first versions with <dialog>, since respondents do not choose their browser for us. They have all of ES2022
    // but static blocks, for whose sake naming them here would have every private member rewritten.
    target: 'es2022',
    cssTarget: ['chrome98', 'firefox98', 'safari15.4'],
    outDir: '../../dist/widget',
    emptyOutDir: true,
  },
});
