import {
  COMPARISONS,
  DEFAULT_WORDING,
  FIELD_TYPES,
  FORM_LIMITS,
  OPERATORS,
  RULE_LIMITS,
  SCHEDULER_NAMES,
  definitionProblems,
  definitionSizeProblems,
  domainsIn,
  loadToolsForProblems,
  optionProblems,
  type ChoiceOption,
  type Condition,
  type DefinitionProblem,
  type Field,
  type FormDefinition,
  type Phrase,
} from '@waybill/domain';
import { z } from 'zod';
import { MOST_FIELD_PROBLEMS } from './common';
import { key, line, list, orderedObject, paragraph, text } from './definition-parts';
import { themeSchema } from './theme';
import { languageSchema, translationsSchema } from './translations';

const bound = z.number().min(Number.MIN_SAFE_INTEGER).max(Number.MAX_SAFE_INTEGER);
const points = z.number().min(-1_000_000).max(1_000_000);

const RULES = [
  z.object({
    type: z.literal('answer'),
    key,
    operator: z.enum(OPERATORS),
    value: z.union([line, z.number(), z.boolean()]).optional(),
  }),
  z.object({ type: z.literal('score'), operator: z.enum(COMPARISONS), value: z.number() }),
  z.object({ type: z.literal('outcome'), operator: z.enum(['is', 'is_not']), value: key }),
] as const;

/** Unrolled, not recursive, so that no input can make the parser go deeper than the limit. */
function nestedCondition(groupsLeft: number, fewestInGroup: number): z.ZodType<Condition> {
  if (groupsLeft === 0) {
    const error = `Use "answer", "score" or "outcome": groups nest at most ${FORM_LIMITS.conditionDepth} deep.`;
    return z.discriminatedUnion('type', RULES, { error });
  }
  const parts = list(
    nestedCondition(groupsLeft - 1, fewestInGroup),
    FORM_LIMITS.conditionsInGroup,
    'conditions in a group',
    (all) => all.min(fewestInGroup, 'Add a rule, or remove this group.'),
  );
  const group = z.object({
    type: z.enum(['all', 'any']),
    conditions: parts,
  });
  return z.discriminatedUnion('type', [...RULES, group]);
}

/** The shape alone; `conditionProblems` checks a condition against its form. */
export const conditionSchema = nestedCondition(FORM_LIMITS.conditionDepth, 1);

export const draftConditionSchema = nestedCondition(FORM_LIMITS.conditionDepth, 0);
const draftCondition = draftConditionSchema.optional();
const logic = { showIf: draftCondition, hideIf: draftCondition };

export const optionSchema = z.preprocess(
  (option) => (typeof option === 'string' ? { value: option, label: option } : option),
  z.object({ value: line, label: line, points: points.optional() }),
);

/** Found as each list is parsed, which for a large form is spread over many turns of the event loop. */
const problemsOfOptions = new WeakMap<ChoiceOption[], DefinitionProblem[]>();

const optionsSchema = list(optionSchema, FORM_LIMITS.options, 'options').check(
  ({ value }) => void problemsOfOptions.set(value, optionProblems(value)),
);

/** People also write `PDF` and `*.pdf`. */
const acceptedType = text(200)
  .toLowerCase()
  .overwrite((type) => type.replace(/^\*?\.?(?=[a-z\d.]+$)/, '.'));

/** People also write `@Acme.com`, a web address, or several in one text. */
const domains = list(text(1000), RULE_LIMITS.domains, 'domains', (all) =>
  all.overwrite((texts) => [...new Set(texts.flatMap(domainsIn))]),
);

const fieldSchema = orderedObject({
  key,
  type: z.enum(FIELD_TYPES),
  label: paragraph,
  required: z.boolean().optional(),
  description: paragraph.optional(),
  placeholder: line.optional(),
  autocomplete: text(100).optional(),
  options: optionsSchema.optional(),
  min: bound.optional(),
  max: bound.optional(),
  defaultValue: paragraph.optional(),
  prefill: z.union([key, z.literal(false)]).optional(),
  points: points.optional(),
  ranges: list(z.object({ min: bound.optional(), max: bound.optional(), points }), 50, 'ranges').optional(),
  inputNames: list(text(200), FORM_LIMITS.inputNames, 'input names').optional(),
  maxFiles: bound.optional(),
  maxMegabytes: bound.optional(),
  accept: list(acceptedType, FORM_LIMITS.acceptedTypes, 'file types').optional(),
  workEmail: z.boolean().optional(),
  allowedDomains: domains.optional(),
  refusedDomains: domains.optional(),
  minLength: bound.optional(),
  maxLength: bound.optional(),
  pattern: line.optional(),
  patternMessage: line.optional(),
  other: z.boolean().optional(),
  otherLabel: line.optional(),
  minLabel: line.optional(),
  maxLabel: line.optional(),
  halfWidth: z.boolean().optional(),
  ...logic,
} satisfies Record<keyof Field, z.ZodType>);

const heading = { title: line.optional(), description: paragraph.optional() };

const stepSchema = orderedObject({
  ...heading,
  partialSubmit: z.boolean().optional(),
  fields: list(fieldSchema, FORM_LIMITS.fields, 'fields in a form'),
  ...logic,
});

const schedulerSchema = z.object({ provider: z.enum(SCHEDULER_NAMES), url: text(2000) });

const endingSchema = z
  .object({ title: line, message: paragraph, redirectUrl: text(2000), scheduler: schedulerSchema })
  .partial();

const outcomeSchema = z.object({
  id: key,
  name: text(200),
  when: draftCondition,
  ending: endingSchema.optional(),
});

const definitionShape = {
  ...heading,
  steps: list(stepSchema, FORM_LIMITS.steps, 'steps'),
  outcomes: list(outcomeSchema, FORM_LIMITS.outcomes, 'outcomes').optional(),
  ending: endingSchema.optional(),
  theme: themeSchema.optional(),
  wording: z.partialRecord(z.enum(Object.keys(DEFAULT_WORDING) as Phrase[]), line).optional(),
  language: languageSchema.optional(),
  direction: z.enum(['ltr', 'rtl']).optional(),
  honeypotName: text(200).optional(),
  translations: translationsSchema.optional(),
};

function definitionSchema(
  problemsOf: (definition: FormDefinition) => DefinitionProblem[],
  prepare?: typeof loadToolsForProblems,
) {
  return orderedObject(definitionShape).superRefine((definition, context) => {
    const check = () => {
      for (const problem of problemsOf(definition).slice(0, MOST_FIELD_PROBLEMS))
        context.addIssue({ code: 'custom', ...problem });
    };
    // The first form with a pattern makes the parse asynchronous.
    return prepare?.(definition)?.then(check) ?? check();
  });
}

/** A form that can be published. Add members with `safeExtend`, which keeps the checks. */
export const formDefinitionSchema = definitionSchema(
  (definition) =>
    definitionProblems(definition, (options) => problemsOfOptions.get(options) ?? optionProblems(options)),
  loadToolsForProblems,
);

/** Whatever a builder may save half-way: the same shape and sizes, with no further checks. */
export const draftDefinitionSchema = definitionSchema(definitionSizeProblems);
