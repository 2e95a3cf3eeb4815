// Puts a translation's texts into a form, and leaves what the form means as it is.
import { ruleValue, searchesText } from './answer-conditions';
import type { Condition, Conditional, Field, FormDefinition } from './definition';
import { answerFields, answerOf, asksForNumber, canBePreset, hasOptions } from './fields';
import { baseLanguage, ownLanguage } from './language-tags';
import { parseAnswer } from './parse-answer';
import { ourPhrases, speaksOurs } from './phrases';
import { scalarsIn } from './text';
import {
  ENDING_TEXTS,
  FIELD_TEXTS,
  HEADING_TEXTS,
  THEME_TEXTS,
  type FieldTranslation,
  type Translation,
} from './translation';
import { writeNumber } from './typed-number';
import type { Wording } from './wording';

type Texts<Name extends string> = Partial<Record<Name, string>>;

/** Only a text that the original has is replaced, so no language gets another ending or more help. */
function withTexts<Name extends string, Holder extends Texts<Name>>(
  holder: Holder,
  names: readonly Name[],
  texts: Texts<Name> = {},
): Holder {
  const replaced = names.filter((name) => holder[name] && texts[name]);
  return { ...holder, ...Object.fromEntries(replaced.map((name) => [name, texts[name]])) };
}

/** A default may name an option by its label, or be a number or date as the form's own language writes it. */
function defaultIn(language: string, field: Field, own?: string): string | undefined {
  const { defaultValue } = field;
  const parsed = canBePreset(field) ? parseAnswer(field, defaultValue, own) : undefined;
  if (!parsed || 'problem' in parsed) return defaultValue;
  if (asksForNumber(field)) return writeNumber(Number(parsed.value), language);
  return scalarsIn(parsed.value).join(',');
}

function translatedField(field: Field, texts: FieldTranslation = {}): Field {
  const shown = withTexts(field, FIELD_TEXTS, texts);
  const labels = texts.options;
  if (labels && field.options)
    shown.options = field.options.map((option) => {
      const label = answerOf(labels, option.value);
      return label ? { ...option, label } : option;
    });
  return shown;
}

/** A rule may name an option by its label, which the translated form no longer has. */
function byValues(condition: Condition, fields: Map<string, Field>): Condition {
  if ('conditions' in condition)
    return { ...condition, conditions: condition.conditions.map((part) => byValues(part, fields)) };
  if (condition.type !== 'answer' || condition.value === undefined) return condition;
  const field = fields.get(condition.key);
  if (!field || searchesText(field, condition.operator)) return condition;
  return { ...condition, value: ruleValue(field, condition.value) ?? condition.value };
}

/**
 * The form's own phrases are in its own language, so ours in the reader's language come before them. Where we have
 * none, or the two are varieties of one language, they stay.
 */
function wordingIn(language: string, definition: FormDefinition, { wording }: Translation): Partial<Wording> {
  const own = ownLanguage(definition);
  const keepsOwn = !speaksOurs(language) || baseLanguage(language) === baseLanguage(own);
  const layers = keepsOwn ? [ourPhrases(own), definition.wording, wording] : [ourPhrases(language), wording];
  return Object.fromEntries(
    layers.flatMap((layer) => Object.entries(layer ?? {})).filter(([, text]) => text),
  );
}

export function translated(
  definition: FormDefinition,
  language: string,
  translation: Translation,
): FormDefinition {
  const { steps, outcomes, ending, theme } = definition;
  const choices = new Map(
    answerFields(definition).flatMap((field) => (hasOptions(field) ? [[field.key, field]] : [])),
  );
  const logicOf = ({ showIf, hideIf }: Conditional): Conditional => ({
    ...(showIf && { showIf: byValues(showIf, choices) }),
    ...(hideIf && { hideIf: byValues(hideIf, choices) }),
  });
  return {
    ...withTexts(definition, HEADING_TEXTS, translation),
    steps: steps.map((step, index) => ({
      ...withTexts(step, HEADING_TEXTS, translation.steps?.[index]),
      ...logicOf(step),
      fields: step.fields.map((field) => ({
        ...translatedField(field, answerOf(translation.fields ?? {}, field.key)),
        ...logicOf(field),
        ...(field.defaultValue && { defaultValue: defaultIn(language, field, definition.language) }),
      })),
    })),
    outcomes: outcomes?.map((outcome) => ({
      ...outcome,
      when: outcome.when && byValues(outcome.when, choices),
      ending:
        outcome.ending &&
        withTexts(outcome.ending, ENDING_TEXTS, answerOf(translation.outcomes ?? {}, outcome.id)),
    })),
    ending: ending && withTexts(ending, ENDING_TEXTS, translation.ending),
    theme: theme && withTexts(theme, THEME_TEXTS, translation.theme),
    wording: wordingIn(language, definition, translation),
    language,
    direction: translation.direction,
  };
}
