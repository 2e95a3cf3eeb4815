import type { FormDefinition } from './definition';
import { answerOf } from './fields';
import type { DefinitionProblem } from './problems';

/** A text that may hold links, emphasis or quotes. */
export interface WrittenText {
  path: DefinitionProblem['path'];
  text: string;
  /** How many of the form's fields come before it. */
  after: number;
  isAddress: boolean;
  set: (text: string) => void;
}

const OF_ENDING = ['title', 'message', 'redirectUrl'] as const;

function* membersOf<Name extends string>(
  owner: Partial<Record<Name, string>> | undefined,
  names: readonly Name[],
  path: WrittenText['path'],
  after: number,
): Generator<WrittenText> {
  for (const name of names) {
    const text = owner?.[name];
    if (!owner || !text) continue;
    const set = (changed: string) => void (owner[name] = changed);
    yield { path: [...path, name], text, after, isAddress: name === 'redirectUrl', set };
  }
}

/** Those of the form's own language. */
export function* writtenTexts(definition: Pick<FormDefinition, 'steps'> & Partial<FormDefinition>) {
  const { steps, ending, outcomes = [] } = definition;
  let after = 0;
  yield* membersOf(definition, ['description'], [], after);
  for (const [stepIndex, step] of steps.entries()) {
    yield* membersOf(step, ['title', 'description'], ['steps', stepIndex], after);
    for (const [index, field] of step.fields.entries())
      yield* membersOf(field, ['label', 'description'], ['steps', stepIndex, 'fields', index], after++);
  }
  yield* membersOf(ending, OF_ENDING, ['ending'], after);
  for (const [index, outcome] of outcomes.entries())
    yield* membersOf(outcome.ending, OF_ENDING, ['outcomes', index, 'ending'], after);
}

export function* textsInAllLanguages(definition: FormDefinition): Generator<WrittenText> {
  yield* writtenTexts(definition);
  for (const [language, translation] of Object.entries(definition.translations ?? {})) {
    const root = ['translations', language];
    let after = 0;
    yield* membersOf(translation, ['description'], root, after);
    for (const [index, { fields }] of definition.steps.entries()) {
      yield* membersOf(
        translation.steps?.[index],
        ['title', 'description'],
        [...root, 'steps', index],
        after,
      );
      for (const { key } of fields)
        yield* membersOf(
          answerOf(translation.fields ?? {}, key),
          ['label', 'description'],
          [...root, 'fields', key],
          after++,
        );
    }
    yield* membersOf(translation.ending, OF_ENDING, [...root, 'ending'], after);
    for (const [id, ending] of Object.entries(translation.outcomes ?? {}))
      yield* membersOf(ending, OF_ENDING, [...root, 'outcomes', id], after);
  }
}
