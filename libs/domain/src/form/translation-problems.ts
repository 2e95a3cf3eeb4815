// What stops a translation from being published. A text that is not translated never does.
import { httpUrl } from './addresses';
import type { Ending, Field, FormDefinition } from './definition';
import { ownLanguage } from './language-tags';
import { problemAt, under, type DefinitionProblem } from './problems';
import { folded } from './text';
import {
  ENDING_TEXTS,
  FIELD_TEXTS,
  HEADING_TEXTS,
  THEME_TEXTS,
  type EndingTranslation,
  type FieldTranslation,
  type Translation,
} from './translation';

type Problems = Generator<DefinitionProblem>;
type Texts<Name extends string> = Partial<Record<Name, string>>;

/** Such a text would never be shown. */
function withoutOriginal<Name extends string>(
  names: readonly Name[],
  original: Texts<Name> = {},
  texts: Texts<Name> = {},
): DefinitionProblem[] {
  return names
    .filter((name) => texts[name] && !original[name])
    .flatMap((name) =>
      problemAt(name, `The form has no "${name}" here to translate. Give it one in its own language.`),
    );
}

function* fieldProblems(field: Field, texts: FieldTranslation): Problems {
  yield* withoutOriginal(FIELD_TEXTS, field, texts);
  const unknown = new Set(Object.keys(texts.options ?? {}));
  for (const { value } of field.options ?? []) {
    if (unknown.size === 0) break;
    unknown.delete(value);
  }
  for (const value of unknown)
    yield { path: ['options', value], message: `No option has the value "${value}".` };
}

function* endingProblems(ending?: Partial<Ending>, texts?: EndingTranslation): Problems {
  yield* withoutOriginal(ENDING_TEXTS, ending, texts);
  if (texts?.redirectUrl && !httpUrl(texts.redirectUrl))
    yield* problemAt('redirectUrl', 'Enter a whole address that starts with https:// or http://.');
}

function* problemsOf(definition: FormDefinition, translation: Translation): Problems {
  const { steps, outcomes = [] } = definition;
  yield* withoutOriginal(HEADING_TEXTS, definition, translation);
  for (const [index, texts] of (translation.steps ?? []).entries()) {
    if (steps[index]) yield* under(['steps', index], withoutOriginal(HEADING_TEXTS, steps[index], texts));
    else yield { path: ['steps', index], message: `The form has no step ${index + 1}.` };
  }
  const fields = new Map(steps.flatMap((step) => step.fields).map((field) => [field.key, field]));
  for (const [key, texts] of Object.entries(translation.fields ?? {})) {
    const field = fields.get(key);
    if (field) yield* under(['fields', key], [...fieldProblems(field, texts)]);
    else yield { path: ['fields', key], message: `No field has the key "${key}".` };
  }
  for (const [id, texts] of Object.entries(translation.outcomes ?? {})) {
    const outcome = outcomes.find((each) => each.id === id);
    if (outcome) yield* under(['outcomes', id], [...endingProblems(outcome.ending, texts)]);
    else yield { path: ['outcomes', id], message: `No outcome has the id "${id}".` };
  }
  yield* under(['ending'], [...endingProblems(definition.ending, translation.ending)]);
  yield* under(['theme'], withoutOriginal(THEME_TEXTS, definition.theme, translation.theme));
}

export function* translationProblems(definition: FormDefinition): Problems {
  const own = folded(ownLanguage(definition));
  const seen = new Set<string>();
  for (const [language, translation] of Object.entries(definition.translations ?? {})) {
    const path = ['translations', language];
    if (folded(language) === own)
      yield {
        path,
        message: `The form's own language is "${own}". Change that, or remove this translation.`,
      };
    else if (seen.has(folded(language))) yield { path, message: `Another translation is in "${language}".` };
    seen.add(folded(language));
    yield* under(path, [...problemsOf(definition, translation)]);
  }
}
