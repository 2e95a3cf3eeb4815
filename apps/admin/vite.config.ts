import vue from '@vitejs/plugin-vue';
import { defineConfig } from 'vite';
import { devServer } from './vite.dev-server.ts';

export default defineConfig({
  root: import.meta.dirname,
  cacheDir: '../../node_modules/.vite/admin',
  // The server gives the page a base element, since only it knows its path.
  base: './',
  plugins: [vue(), devServer()],
  resolve: { tsconfigPaths: true },
  build: {
    outDir: '../../dist/admin',
    emptyOutDir: true,
    // The content security policy need not allow data: URLs.
    assetsInlineLimit: 0,
    // One small sheet keeps the cascade in a fixed order, whichever page loads first.
    cssCodeSplit: false,
    rolldownOptions: {
      // A page that imports one constant from the shared libraries should not get all their schemas.
      treeshake: {
        manualPureFunctions: ['z'],
        moduleSideEffects: [{ test: /[\\/]libs[\\/](contracts|domain)[\\/]/, sideEffects: false }],
      },
    },
  },
});
