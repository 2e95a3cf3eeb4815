import { build, type Plugin, type Rolldown } from 'vite';

/** Adds `first-touch.js`. It runs without `embed.js`, so it is built apart and shares no file with it. */
export function firstTouchScript(): Plugin {
  return {
    name: 'first-touch-script',
    apply: 'build',
    async generateBundle() {
      const [built] = (await build({
        configFile: false,
        logLevel: 'warn',
        root: import.meta.dirname,
        resolve: { tsconfigPaths: true },
        build: {
          lib: { entry: 'src/first-touch.ts', formats: ['es'] },
          rolldownOptions: { output: { minify: true, comments: false } },
          target: 'es2022',
          write: false,
        },
      })) as [Rolldown.RolldownOutput];
      // Built as a module, since for a classic script the bundler keeps a trace of every lazy part.
      const source = `(()=>{${built.output[0].code.trim()}})();\n`;
      this.emitFile({ type: 'asset', fileName: 'first-touch.js', source });
    },
  };
}
