import { createHash } from 'node:crypto';
import type { Plugin } from 'vite';

/** The element's class, which is that of the first `embed.js` that a page ran. */
const ELEMENT = 'customElements.get("waybill-form")';

const EXPORTS = /export\{([^}]*)\};?\s*$/;

/** Each `a as b` of a list, where a lone `a` is `a as a`. */
function pairsIn(list = ''): [string, string][] {
  return [...list.matchAll(/([\w$]+)(?: as ([\w$]+))?/g)].map(([, from = '', to = from]) => [from, to]);
}

/**
 * Pages load `embed.js` as a classic script, and bundlers split only modules. This makes the entry a classic script
 * that leaves its exports on the element's class, and has the parts, which stay modules, take them from there. They
 * are copied once, so the entry must not export a variable that it assigns again.
 */
export function classicScript(entry: string): Plugin {
  return {
    name: 'classic-script',
    generateBundle(_options, bundle) {
      const main = bundle[entry];
      // A list, since names for its members would cost the entry twice the bytes.
      const exported = pairsIn(main?.type === 'chunk' ? EXPORTS.exec(main.code)?.[1] : undefined).sort();
      const byPlace = (list: string) =>
        pairsIn(list).map(([name, local]) => `${exported.findIndex(([, each]) => each === name)}:${local}`);
      const chunks = Object.values(bundle).filter((chunk) => chunk.type === 'chunk');
      // A part fits only the entry that it was built with, so all are named for the whole build.
      const build = createHash('sha256')
        .update(chunks.map(({ code }) => code).join())
        .digest('hex')
        .slice(0, 10);

      for (const chunk of chunks) {
        const code = chunk.code
          .replace(
            /import\(["'`]\.\/(?:parts\/)?([\w-]+)\.js["'`]\)/g,
            `${ELEMENT}.importPart("$1-${build}")`,
          )
          .replace(/(from|import)"\.\/([\w-]+)\.js"/g, `$1"./embed.js?part=$2-${build}"`)
          .replace(`import"../${entry}";`, '')
          .replace(
            new RegExp(`import\\{([^}]*)\\}from"\\.\\./${entry}"`),
            (_import, list: string) => `const{${byPlace(list).join()}}=${ELEMENT}.shared`,
          );
        if (chunk.isEntry) {
          if (chunk.imports.length > 0) this.error(`${entry} cannot import ${chunk.imports.join(', ')}.`);
          const shared = `${ELEMENT}.shared??=[${exported.map(([local]) => local).join()}]`;
          chunk.code = `(()=>{"use strict";${code.replace(EXPORTS, () => shared)}})();\n`;
        } else {
          Reflect.deleteProperty(bundle, chunk.fileName);
          this.emitFile({
            type: 'asset',
            fileName: chunk.fileName.replace(/\.js$/, `-${build}.js`),
            source: code,
          });
        }
      }
    },
  };
}
