import { readFile } from 'node:fs/promises';
import { extname, resolve } from 'node:path';
import { parseJsonFile, UnreadableFile } from '@waybill/settings';

const MODULES = ['.ts', '.mts', '.cts', '.js', '.mjs', '.cjs'];
const CAUSES: Record<string, string> = {
  ENOENT: 'There is no such file.',
  EISDIR: 'This is a folder. Name the files in it, such as forms/*.json.',
  EACCES: 'You are not allowed to read this file.',
};

const isForm = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && 'format' in value;

async function loaderOf(path: string) {
  const { createJiti } = await import('jiti');
  // The cache would leave a copy of the source in a temporary folder.
  const loader = (tsconfigPaths: boolean) => createJiti(path, { fsCache: false, tsconfigPaths });
  try {
    return loader(true);
  } catch {
    // A tsconfig.json may extend one that only a build writes, as Nuxt's does.
    return loader(false);
  }
}

async function loadModule(path: string): Promise<unknown> {
  const loader = await loaderOf(path);
  try {
    const exported = await loader.import(path, { default: true });
    return isForm(exported) ? JSON.parse(JSON.stringify(exported)) : undefined;
  } catch (error) {
    const cause = (error instanceof Error ? error.message : String(error)).replace(/\nRequire stack:.*/s, '');
    throw new UnreadableFile(`The module could not be loaded: ${cause.replace(/\s+/g, ' ').trim()}`);
  }
}

/** Throws `UnreadableFile`. The server checks what is in it. */
export async function loadFile(path: string): Promise<Record<string, unknown>> {
  const bytes = await readFile(path).catch(({ code = '', message }: NodeJS.ErrnoException) => {
    throw new UnreadableFile(CAUSES[code] ?? message);
  });
  const isModule = MODULES.includes(extname(path).toLowerCase());
  const file = isModule ? await loadModule(resolve(path)) : parseJsonFile(bytes);
  if (isForm(file)) return file;
  throw new UnreadableFile(
    isModule
      ? 'Its default export is not a form. Write: export default defineForm({ … })'
      : 'This is not a form file, which has "format": "waybill-form".',
  );
}
