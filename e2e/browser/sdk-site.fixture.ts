import vue from '@vitejs/plugin-vue';
import { scratchFolder } from '@waybill/testing';
import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { build } from 'vite';
import { expect } from './widget.fixture';

export const FRAMEWORKS = ['vue', 'react'];

/** Playwright spends seconds on compiling a bundle that is imported from anywhere else. */
const builtIn = (folder, ...path) => join(folder, 'node_modules', ...path);

/** From the SDK's source, with the frameworks' development builds, since only those warn of a mismatch. */
function bundle(side, folder) {
  const input = FRAMEWORKS.map((name) => [name, `e2e/browser/sdk-site/${name}/${side}.ts`]);
  return build({
    configFile: false,
    logLevel: 'error',
    plugins: [vue()],
    define: { 'process.env.NODE_ENV': '"development"' },
    resolve: {
      tsconfigPaths: true,
      alias: FRAMEWORKS.map((name) => ({
        find: `@waybill/sdk/${name}`,
        replacement: resolve(`apps/sdk/src/${name}/index.ts`),
      })),
    },
    ssr: { noExternal: true },
    build: {
      ssr: side === 'server',
      minify: false,
      outDir: builtIn(folder, side),
      rolldownOptions: {
        input: Object.fromEntries(input),
        preserveEntrySignatures: 'strict',
        output: { entryFileNames: '[name].mjs', chunkFileNames: 'shared-[hash].mjs' },
      },
    },
  });
}

/** A team's site on another origin, which renders each page on the server. */
export async function startSite() {
  const folder = scratchFolder();
  await Promise.all(['server', 'browser'].map((side) => bundle(side, folder.path)));
  let html = '';
  const server = createServer(async ({ url }, response) => {
    const isScript = /^\/[\w-]+\.mjs$/.test(url);
    response.setHeader('content-type', `text/${isScript ? 'javascript' : 'html'}; charset=utf-8`);
    response.end(isScript ? await readFile(builtIn(folder.path, 'browser', url)) : html);
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');

  return {
    url: `http://127.0.0.1:${server.address().port}/`,
    async render(framework, settings) {
      const { render } = await import(pathToFileURL(builtIn(folder.path, 'server', `${framework}.mjs`)).href);
      html = `<!doctype html><html lang="en"><title>Customer</title><meta name="viewport" content="width=device-width">
        <style>input, select, textarea, button { display: block; min-width: 24px; min-height: 24px }</style>
        <main><h1>Customer</h1><div id="app">${await render(settings)}</div></main>`;
      return html;
    },
    stop() {
      server.close().closeAllConnections();
      folder.remove();
    },
  };
}

/** One test's visits to that site. The test says when the page hydrates. */
export function visitor(site, framework, page) {
  const complaints = [];
  page.on('pageerror', (error) => complaints.push(error.message));
  page.on('console', (message) => {
    const isComplaint = ['warning', 'error'].includes(message.type());
    // Tests cause failed requests and refused tokens on purpose.
    if (isComplaint && !/^Failed to load|The identity token is not valid/.test(message.text()))
      complaints.push(message.text());
  });
  let settings;
  return {
    complaints,
    /** Gives the server's HTML. */
    async load(given, query = '') {
      settings = given;
      const html = await site.render(framework, settings);
      await page.goto(site.url + query);
      return html;
    },
    hydrate: () =>
      page.evaluate(
        async ([script, first]) => {
          window.change = await (await import(script)).hydrate(document.querySelector('#app'), first);
        },
        [`/${framework}.mjs`, settings],
      ),
    async open(given, query) {
      await this.load(given, query);
      await this.hydrate();
    },
    change: (changes) => page.evaluate((given) => window.change(given), changes),
    expectReported: (events) => expect.poll(() => page.evaluate(() => window.reported)).toEqual(events),
  };
}
