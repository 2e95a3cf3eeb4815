import { withCarriedTranslations } from '../form/carried-translations';
import type { FormDefinition } from '../form/definition';
import { withShortImageNames } from '../form/images';
import type { DefinitionChange, PacedChanges } from './change';
import { outcomeChanges } from './lists';
import { pairQuestions, pairSteps, questionChanges, stepChanges } from './questions';
import { SettingChanges } from './settings';
import { translationChanges } from './translations';

export const MOST_CHANGES = 500;

function* allChanges(before: FormDefinition, after: FormDefinition): PacedChanges {
  const questions = pairQuestions(before, after);
  const steps = pairSteps(before.steps, after.steps, questions);
  const renamed = new Map(
    questions.after.map(({ field }, place) => [questions.earlier(place)?.field.key ?? '', field.key]),
  );
  renamed.delete('');
  const settings = new SettingChanges(before, after, renamed);

  yield* settings.between(before, after, {
    subject: 'Form',
    except: ['steps', 'outcomes', 'ending', 'theme', 'wording', 'translations'],
    names: { description: 'introduction' },
  });
  yield* stepChanges(steps, settings);
  yield* questionChanges(questions, steps, settings);
  yield* outcomeChanges(settings, before.outcomes, after.outcomes);
  yield* settings.between(before.ending, after.ending, { subject: 'Ending' });
  yield* settings.between(withShortImageNames(before.theme), withShortImageNames(after.theme), {
    subject: 'Design',
    names: { logoAlt: 'name in the logo', pageColor: 'page colour' },
  });
  yield* settings.between(before.wording, after.wording, { subject: 'Wording' });
  yield* translationChanges(settings, before.translations, after.translations);
}

/** As `definitionChanges`, a piece of work at a time. */
export function* pacedChanges(before: FormDefinition, after: FormDefinition): PacedChanges {
  let count = 0;
  // So that a translation which only follows its question or step has not changed.
  for (const change of allChanges(withCarriedTranslations(before), withCarriedTranslations(after))) {
    if (change && ++count > MOST_CHANGES)
      return yield { kind: 'more', subject: `Only the first ${MOST_CHANGES} changes are listed.` };
    yield change;
  }
}

/**
 * What differs, for people to read; `changeText` makes each a line. It is empty when the two mean the same: the order
 * of members does not count, nor does a blank or switched-off one against none. Either may be an unfinished draft.
 */
export function definitionChanges(before: FormDefinition, after: FormDefinition): DefinitionChange[] {
  return [...pacedChanges(before, after)].filter((change) => change !== null);
}
