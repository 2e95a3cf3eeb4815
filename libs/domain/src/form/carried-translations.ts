// A translation names steps by place, fields by key and options by value, all of which can change. While a form is
// edited or compared, each of those parts therefore carries its own texts, which move, are copied and go with it.
import type { ChoiceOption, FormDefinition } from './definition';
import { answerOf } from './fields';
import { isTranslated } from './language-tags';
import { ENDING_TEXTS, FIELD_TEXTS, HEADING_TEXTS, THEME_TEXTS, type Translation } from './translation';

export type Texts = Partial<Record<string, string>>;

/** A step, field, option or outcome. An outcome carries its ending's texts. */
export interface Carrier {
  /** By language tag. */
  translated?: Record<string, Texts>;
}

export function carriedTexts(part: object, language: string): Texts {
  return answerOf((part as Carrier).translated ?? {}, language) ?? {};
}

/** Goes through the labels and not through each option in each language, of which there can be millions. */
function carryingLabels(
  options: ChoiceOption[],
  labels: (readonly [string, Record<string, string>])[],
): ChoiceOption[] {
  const byValue = new Map<string, Carrier['translated']>();
  for (const [language, all] of labels)
    for (const [value, label] of Object.entries(all))
      byValue.set(value, { ...byValue.get(value), [language]: { label } });
  if (byValue.size === 0) return options;
  return options.map((option) =>
    byValue.has(option.value) ? { ...option, translated: byValue.get(option.value) } : option,
  );
}

/** Leaves in `translations` only what belongs to the form as a whole. */
export function withCarriedTranslations<Definition extends FormDefinition>(
  definition: Definition,
): Definition {
  if (!isTranslated(definition)) return definition;
  const translations = Object.entries(definition.translations ?? {});
  function carrying<Part extends object>(
    part: Part,
    textsIn: (translation: Translation) => object | undefined,
  ): Part {
    const found = translations.flatMap(([language, translation]) => {
      const texts = Object.entries(textsIn(translation) ?? {}).filter(([, text]) => typeof text === 'string');
      return texts.length > 0 ? [[language, Object.fromEntries(texts)] as const] : [];
    });
    return found.length > 0 ? { ...part, translated: Object.fromEntries(found) } : part;
  }
  const steps = definition.steps.map((step, index) => ({
    ...carrying(step, (translation) => translation.steps?.[index]),
    fields: step.fields.map((field) => {
      const textsIn = ({ fields = {} }: Translation) => answerOf(fields, field.key);
      const labels = translations.map(
        ([language, each]) => [language, textsIn(each)?.options ?? {}] as const,
      );
      const options = field.options && carryingLabels(field.options, labels);
      return { ...carrying(field, textsIn), ...(options && { options }) };
    }),
  }));
  const outcomes = definition.outcomes?.map((outcome) =>
    carrying(outcome, (translation) => answerOf(translation.outcomes ?? {}, outcome.id)),
  );
  const rest = translations.map(
    ([language, { steps: _steps, fields: _fields, outcomes: _outcomes, ...own }]) => [language, own] as const,
  );
  return { ...definition, steps, ...(outcomes && { outcomes }), translations: Object.fromEntries(rest) };
}

/** Undefined when no member says anything. */
function present<Value>(
  members: (readonly [string, Value | undefined])[],
): Record<string, Value> | undefined {
  const kept = members.filter((member): member is [string, Value] => Boolean(member[1]));
  return kept.length > 0 ? Object.fromEntries(kept) : undefined;
}

/** A text is dropped along with its original, which the server takes for gone when only spaces are left. */
function textsOf(names: readonly string[], original: object = {}, texts: object = {}) {
  return present(names.map((name) => [name, (original as Texts)[name]?.trim() && (texts as Texts)[name]]));
}

function gathered(definition: FormDefinition, language: string, own: Translation): Translation {
  const { steps, outcomes = [] } = definition;
  const carried = (names: readonly string[], part: object, original = part) =>
    textsOf(names, original, carriedTexts(part, language));
  const headings = steps.map((step) => carried(HEADING_TEXTS, step));
  while (headings.length > 0 && !headings.at(-1)) headings.pop();
  const fields = steps
    .flatMap((step) => step.fields)
    .map((field) => {
      const labels = (field.options ?? [])
        .filter((option) => 'translated' in option)
        .map((option) => [option.value, carriedTexts(option, language).label] as const);
      const [texts, options] = [carried(FIELD_TEXTS, field), present(labels)];
      return [field.key, options ? { ...texts, options } : texts] as const;
    });
  const parts = {
    ...textsOf(HEADING_TEXTS, definition, own),
    steps: headings.length > 0 && headings.map((texts) => texts ?? {}),
    fields: present(fields),
    outcomes: present(
      outcomes.map((outcome) => [outcome.id, carried(ENDING_TEXTS, outcome, outcome.ending ?? {})]),
    ),
    ending: textsOf(ENDING_TEXTS, definition.ending, own.ending),
    theme: textsOf(THEME_TEXTS, definition.theme, own.theme),
    wording: present(Object.entries(own.wording ?? {})),
    direction: own.direction,
  };
  return present<unknown>(Object.entries(parts)) ?? {};
}

function bare<Part extends object>(part: Part): Part {
  if (!('translated' in part)) return part;
  const { translated: _carried, ...rest } = part;
  return rest as Part;
}

/** The form as it is stored, whether or not its parts carry their translations. */
export function withGatheredTranslations(given: FormDefinition): FormDefinition {
  const definition = withCarriedTranslations(given);
  const { steps, outcomes, translations = {} } = definition;
  return {
    ...definition,
    steps: steps.map((step) => ({
      ...bare(step),
      fields: step.fields.map((field) => ({ ...bare(field), options: field.options?.map(bare) })),
    })),
    outcomes: outcomes?.map(bare),
    translations: present(
      Object.entries(translations).map(([language, own]) => [language, gathered(definition, language, own)]),
    ),
  };
}
