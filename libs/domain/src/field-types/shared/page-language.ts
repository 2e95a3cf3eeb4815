import type { Parsed } from '../../form/parsed';
import type { PostedSource } from '../field-type';

/** Whether a posted text would have another meaning, or an unclear one, in a language that its page may be in. */
export function dependsOnPage(
  { language, pageLanguages = [] }: PostedSource,
  parse: (language?: string) => Parsed,
): boolean {
  const taken = parse(language);
  if ('problem' in taken) return false;
  return pageLanguages
    .map((each) => parse(each))
    .some((other) =>
      'value' in other ? other.value !== taken.value : other.problem.startsWith('ambiguous'),
    );
}
