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

/** Takes `pt_BR`, "German" and "Deutsch" as well as a tag. */
export function readLanguage(text: string): ParsedText<string> {
  const named = SUGGESTED_LANGUAGES.find((tag) =>
    [languageName(tag, 'en'), languageName(tag)].some((name) => folded(name) === folded(text)),
  );
  return readBySchema(languageSchema, named ?? spelt(text.trim().replaceAll('_', '-')));
}
