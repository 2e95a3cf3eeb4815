import { gzipSync } from 'node:zlib';

/**
 * Fails a build whose entry, with all that it imports, is larger than the limit when gzipped.
 * @param {string} entry
 * @param {number} limit In bytes.
 * @returns {import('vite').Plugin}
 */
export function sizeLimit(entry, limit) {
  return {
    name: 'size-limit',
    writeBundle(_options, bundle) {
      const files = new Set([entry]);
      let size = 0;
      for (const name of files) {
        const file = bundle[name];
        if (file?.type !== 'chunk') return this.error(`${entry} needs ${name}, which was not built.`);
        size += gzipSync(file.code).length;
        for (const imported of file.imports) files.add(imported);
      }
      const measured = `${entry} is ${size} bytes gzipped; the limit is ${limit}.`;
      if (size > limit) this.error(measured);
      this.info(measured);
    },
  };
}
