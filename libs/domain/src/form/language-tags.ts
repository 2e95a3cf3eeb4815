// Which of a form's languages someone gets, and what each is called.
import type { FormDefinition } from './definition';
import { folded } from './text';

type Languages = Pick<FormDefinition, 'language' | 'translations'>;

export interface OfferedLanguage {
  tag: string;
  /** In that language itself, such as `Deutsch`. */
  name: string;
}

/** A form that names no language speaks ours. */
export function ownLanguage({ language }: Languages): string {
  return language || 'en';
}

/** The form's own comes first. */
export function languagesOf(definition: Languages): string[] {
  return [ownLanguage(definition), ...Object.keys(definition.translations ?? {})];
}

export function isTranslated({ translations = {} }: Languages): boolean {
  return Object.keys(translations).length > 0;
}

/** `pt` of `pt-BR`. */
export function baseLanguage(tag: string): string {
  return subtagsOf(tag)[0] ?? '';
}

/** People also write `DE`, `pt_BR` and `de_DE.UTF-8`. Browsers ask for Norwegian as `no` or as `nb`. */
function subtagsOf(tag: string): string[] {
  return folded(tag.slice(0, 100))
    .replace(/^no(?![a-z])/, 'nb')
    .split(/[-_.]/);
}

/** `Hant` for `zh-TW`, which `Intl` knows. */
function scriptOf(subtags: string[]): string | undefined {
  try {
    return new Intl.Locale(subtags.join('-')).maximize().script;
  } catch {
    return undefined;
  }
}

/**
 * The offered tag for the first wanted language that is offered at all. `de-AT` gets `de-AT`, else `de`, else another
 * German, since a neighbour's variety is easier to read than a second choice.
 */
export function bestLanguage(offered: string[], wanted: readonly string[]): string | undefined {
  for (const subtags of wanted.map(subtagsOf)) {
    const related = offered.filter((tag) => baseLanguage(tag) === subtags[0]);
    if (related.length === 0) continue;
    const exact = related.find((tag) => folded(tag) === subtags.join('-'));
    if (exact || related.length === 1) return exact ?? related[0];
    const script = scriptOf(subtags);
    const rank = (tag: string) => {
      const own = subtagsOf(tag);
      const isBroader = own.every((subtag) => subtags.includes(subtag));
      return (scriptOf(own) === script ? 10 : 0) + (isBroader ? own.length : 0);
    };
    return related.reduce((best, tag) => (rank(tag) > rank(best) ? tag : best));
  }
  return undefined;
}

/** As the speakers of `spoken` call it, by default its own. A tag that `Intl` does not know is its own name. */
export function languageName(tag: string, spoken = tag): string {
  try {
    const name = new Intl.DisplayNames([spoken, 'en'], { type: 'language', languageDisplay: 'standard' }).of(
      tag,
    );
    return name && name !== tag
      ? name.replace(/^\p{Script=Latin}|^\p{Script=Cyrillic}/u, (first) => first.toUpperCase())
      : tag;
  } catch {
    return tag;
  }
}

/** What a language switcher lists. */
export function offeredLanguages(definition: Languages): OfferedLanguage[] {
  return languagesOf(definition).map((tag) => ({ tag, name: languageName(tag) }));
}
