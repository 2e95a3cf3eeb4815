import { plainLetters } from '@waybill/domain';

/** A file name, without its extension, that is safe in a header and on any disk. */
export function downloadName(formName: string, ...suffixes: string[]): string {
  const words = plainLetters(formName).match(/[a-z\d]+/g) ?? [];
  return [...words.slice(0, 10), ...suffixes].join('-');
}
