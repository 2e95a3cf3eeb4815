import type { FormDefinition } from './definition';
import { someField, usesFreeMail, usesPattern, usesRules } from './field-rules';
import { answerFields, takesFiles } from './fields';
import { takesOther } from './other-choice';
import { isRich } from './rich-text';
import type { Switches } from './switches';
import { asksOneAtATime, isBranded } from './theme';
import { writtenTexts } from './written-texts';

type Uses = (definition: FormDefinition, switches: Partial<Switches>) => unknown;

/** What a browser loads code for only when a form uses it. */
const USES = {
  uploads: (definition) => answerFields(definition).some(takesFiles),
  booking: ({ ending, outcomes = [] }) =>
    ending?.scheduler ?? outcomes.some((each) => each.ending?.scheduler),
  answerRules: (definition) => someField(definition, usesRules),
  freeMail: (definition) => someField(definition, usesFreeMail),
  patterns: (definition) => someField(definition, usesPattern),
  fieldExtras: (definition) =>
    someField(
      definition,
      (field) => takesOther(field) || field.minLabel || field.maxLabel || field.halfWidth,
    ),
  richText: (definition) =>
    [...writtenTexts(definition)].some(({ text, isAddress }) => !isAddress && isRich(text)),
  branding: ({ theme }) => isBranded(theme),
  oneAtATime: ({ theme }) => asksOneAtATime(theme),
  languages: ({ translations = {} }) => Object.keys(translations).length > 0,
  continueLater: (_definition, { continueLater }) => continueLater,
  proofOfWork: (_definition, { proofOfWork }) => proofOfWork,
} satisfies Record<string, Uses>;

export type Feature = keyof typeof USES;

export function featuresOf(definition: FormDefinition, switches: Partial<Switches> = {}): Feature[] {
  return (Object.keys(USES) as Feature[]).filter((name) => USES[name](definition, switches));
}
