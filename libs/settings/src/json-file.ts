import { getBOMEncoding, TextDecoder } from '@exodus/bytes/encoding-lite.js';

/** Its message tells whoever saved the file what is wrong with it. */
export class UnreadableFile extends Error {}

/** PowerShell's `>` saves UTF-16 with a byte order mark. A legacy encoding cannot be told, so it is refused. */
function decode(bytes: Uint8Array): string {
  try {
    return new TextDecoder(getBOMEncoding(bytes) ?? 'utf-8', { fatal: true }).decode(bytes);
  } catch {
    throw new UnreadableFile('The file is not UTF-8 text. Save it with the encoding UTF-8.');
  }
}

/** Reads a JSON file that a person has saved. */
export function parseJsonFile(bytes: Uint8Array): unknown {
  const text = decode(bytes);
  if (!text.trim()) throw new UnreadableFile('The file is empty.');
  try {
    return JSON.parse(text);
  } catch (error) {
    const cause = (error as SyntaxError).message.replace(
      /(?: in JSON)? at position (\d+).*/,
      (_, position: string) => ` on line ${text.slice(0, Number(position)).split(/\r\n?|\n/).length}`,
    );
    throw new UnreadableFile(`The file is not valid JSON: ${cause.replace(/ is not valid JSON$/, '')}.`);
  }
}
