import type { FormDefinition } from './definition';
import type { DefinitionProblem } from './problems';
import { textsInAllLanguages } from './written-texts';

/** An address that was left as the builder inserts it, or typed without its start, as in `acme.com/terms`. */
const UNFINISHED = /\]\((?:https?:\/\/|[\p{L}\d-]+\.\p{L}{2}[^\s():]*|\/[^\s()]*)\)/iu;

/** Links that would be shown as they are written. Only the builder objects, since the API has always taken such a text. */
export function* unfinishedLinks(definition: FormDefinition): Generator<DefinitionProblem> {
  for (const { path, text, isAddress } of textsInAllLanguages(definition))
    if (!isAddress && UNFINISHED.test(text))
      yield { path, message: 'Give the link a whole address, like [terms](https://acme.com/terms).' };
}
