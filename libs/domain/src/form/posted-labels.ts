// A page's own HTML may be in any of the form's languages, whichever one its post is answered in.
import { optionFinder } from '../field-types/shared/options';
import type { Field, FormDefinition } from './definition';
import { answerFields, hasOptions } from './fields';
import { isTranslated, languagesOf } from './language-tags';
import { inLanguage, originalOf } from './languages';

/** The posted values, with an option's value in place of its label in another language. */
export function withOptionValues(
  shown: FormDefinition,
  field: Field | undefined,
  values: unknown[],
): unknown[] {
  if (!field || !hasOptions(field) || !isTranslated(shown)) return values;
  const findShown = optionFinder(field);
  let finders: (typeof findShown)[] | undefined;
  const findElsewhere = (text: string) => {
    finders ??= languagesOf(originalOf(shown))
      .flatMap(
        (language) => answerFields(inLanguage(shown, language)).find(({ key }) => key === field.key) ?? [],
      )
      .map(optionFinder);
    return finders.map((find) => find(text)).find((value) => value !== undefined);
  };
  const settled = (value: unknown) =>
    typeof value === 'string' && value && findShown(value) === undefined
      ? (findElsewhere(value) ?? value)
      : value;
  return values.map((value) => (Array.isArray(value) ? value.map(settled) : settled(value)));
}
