import type { Plugin } from 'vite';

/** The element's class, which is that of the first `embed.js` that a page ran. */
const ELEMENT = 'customElements.get("waybill-form")';

/** `a as b` as an object writes it, with the name that is shared first. */
function members(list: string, sharedName: 'first' | 'last'): string {
  return list.replace(/([\w$]+) as ([\w$]+)/g, sharedName === 'first' ? '$1:$2' : '$2:$1');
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
      for (const chunk of Object.values(bundle)) {
        if (chunk.type !== 'chunk') continue;
        const code = chunk.code
          .replace(/import\(["'`]\.\/(?:parts\/)?([\w-]+)\.js["'`]\)/g, `${ELEMENT}.importPart("$1")`)
          .replace(/(from|import)"\.\/([\w-]+)\.js"/g, '$1"./embed.js?part=$2"')
          .replace(`import"../${entry}";`, '')
          .replace(
            new RegExp(`import\\{([^}]*)\\}from"\\.\\./${entry}"`),
            (_import, list: string) => `const{${members(list, 'first')}}=${ELEMENT}.shared`,
          );
        if (!chunk.isEntry) {
          chunk.code = code;
          continue;
        }
        if (chunk.imports.length > 0) this.error(`${entry} cannot import ${chunk.imports.join(', ')}.`);
        const shared = code.replace(
          /export\{([^}]*)\};?\s*$/,
          (_export, list: string) => `${ELEMENT}.shared??={${members(list, 'last')}}`,
        );
        chunk.code = `(()=>{"use strict";${shared}})();\n`;
      }
    },
  };
}
