import type { FormDefinition } from '../form/definition';
import { answerOf } from '../form/fields';
import { languageName } from '../form/language-tags';
import type { Changes } from './change';
import type { SettingChanges } from './settings';

/** Languages that came or went, and their texts for the form as a whole. Other texts are listed with their parts. */
export function* translationChanges(
  settings: SettingChanges,
  before: FormDefinition['translations'] = {},
  after: FormDefinition['translations'] = {},
): Changes {
  for (const language of Object.keys({ ...before, ...after })) {
    const subject = `Translation into ${languageName(language, 'en')}`;
    const [was, is] = [answerOf(before, language), answerOf(after, language)];
    if (!was || !is) yield { kind: is ? 'added' : 'removed', subject };
    if (is)
      yield* settings.between(was, is, { subject, names: { description: 'introduction', theme: 'design' } });
  }
}
