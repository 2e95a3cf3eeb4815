import { gzipSync } from 'node:zlib';

/**
 * Fails a build in CI whose entry, with all that it imports, is larger than the limit when gzipped. Elsewhere it only
 * warns: versions of zlib differ by some bytes, which must not keep anyone from running the product.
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
      if (size <= limit) this.info(measured);
      else if (process.env.CI === 'true') this.error(measured);
      else this.warn(measured);
    },
  };
}
