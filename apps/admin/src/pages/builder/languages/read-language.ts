import { languageSchema } from '@waybill/contracts';
import { folded, languageName } from '@waybill/domain';
import { readBySchema, type ParsedText } from '../../../typed-text/readers';

export const SUGGESTED_LANGUAGES =
  'ar cs da de el en es fi fr he hi hu id it ja ko nb nl pl pt pt-BR ro ru sv th tr uk vi zh zh-TW'.split(
    ' ',
  );

/** `pt-BR` for `PT-br`. */
function spelt(tag: string): string {
  try {
    return Intl.getCanonicalLocales(tag)[0] ?? tag;
  } catch {
    return tag;
  }
}

const LETTERS = [...'abcdefghijklmnopqrstuvwxyz'];

/** `Intl` names languages but does not list them, so it is asked about every tag of two letters. */
function tagNamedInEnglish(name: string): string | undefined {
  const names = new Intl.DisplayNames('en', { type: 'language', fallback: 'none' });
  const wanted = folded(name);
  return LETTERS.flatMap((first) => LETTERS.map((second) => first + second)).find(
    (tag) => names.of(tag)?.toLowerCase() === wanted,
  );
}

/** Takes `pt_BR`, "German" and "Deutsch" as well as a tag. */
export function readLanguage(text: string): ParsedText<string> {
  const named = SUGGESTED_LANGUAGES.find((tag) =>
    [languageName(tag, 'en'), languageName(tag)].some((name) => folded(name) === folded(text)),
  );
  const tag = named ?? tagNamedInEnglish(text) ?? text.trim().replaceAll('_', '-');
  return readBySchema(languageSchema, spelt(tag));
}
