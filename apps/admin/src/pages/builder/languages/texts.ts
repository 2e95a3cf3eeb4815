// The texts of a form that is being edited, each with the place where its translation is kept.
import {
  carriedTexts,
  DEFAULT_WORDING,
  ENDING_TEXTS,
  FIELD_TEXTS,
  hasOptions,
  hasSetting,
  HEADING_TEXTS,
  isHidden,
  plainLabel,
  takesAnswer,
  THEME_TEXTS,
  type Carrier,
  type Field,
  type FormDefinition,
  type Phrase,
  type Texts,
  type Translation,
} from '@waybill/domain';

export interface Text {
  /** Its path in the stored definition, by which a problem finds it. */
  path: string;
  /** What it belongs to, such as a step. */
  group: string;
  role: string;
  original: string;
  /** The path of the step or question that shows it. */
  shownAt?: string;
  isLong: boolean;
  /** It may well be the same in every language, and so is not counted. */
  isOptional?: boolean;
  read(): string;
  write(text: string): void;
}

const ROLES: Record<string, string> = {
  title: 'Title',
  description: 'Description',
  label: 'Label',
  placeholder: 'Placeholder',
  otherLabel: 'Label of “Other”',
  minLabel: 'Low end of the scale',
  maxLabel: 'High end of the scale',
  patternMessage: 'Message about the format',
  message: 'Message',
  redirectUrl: 'Redirect',
  logoAlt: 'Name in the logo',
};

interface Store {
  read(): Texts;
  write(texts: Texts): void;
}

function carriedBy(part: object, language: string): Store {
  const carrier = part as Carrier;
  return {
    read: () => carriedTexts(part, language),
    write: (texts) => (carrier.translated = { ...carrier.translated, [language]: texts }),
  };
}

function keptIn(translation: Translation, member?: 'ending' | 'theme' | 'wording'): Store {
  return {
    read: () => (member ? (translation[member] ?? {}) : translation) as Texts,
    write: (texts) => Object.assign(translation, member ? { [member]: texts } : texts),
  };
}

function textsOf(
  names: readonly string[],
  originals: object | undefined,
  store: Store,
  { path, ...place }: Pick<Text, 'path' | 'group' | 'shownAt'>,
): Text[] {
  return names.flatMap((name) => {
    const original = (originals as Texts | undefined)?.[name];
    if (!original?.trim()) return [];
    return {
      ...place,
      path: `${path}.${name}`,
      role: ROLES[name] ?? 'Phrase',
      original,
      isLong: name === 'description' || name === 'message' || /^.{70}|\n/.test(original),
      isOptional: name === 'redirectUrl' || name === 'logoAlt',
      read: () => store.read()[name] ?? '',
      write: (text) => store.write({ ...store.read(), [name]: text }),
    };
  });
}

function fieldTexts(field: Field, language: string, place: Pick<Text, 'path' | 'group' | 'shownAt'>): Text[] {
  if (isHidden(field)) return [];
  const path = `${place.path}.fields.${field.key}`;
  // The API takes one for any type.
  const isUnused = (name: string) => name === 'placeholder' && !hasSetting(field, name);
  const roles: Texts = { Label: takesAnswer(field) ? 'Question' : 'Text', Description: 'Help text' };
  const own = textsOf(
    FIELD_TEXTS.filter((name) => !isUnused(name)),
    field,
    carriedBy(field, language),
    { ...place, path },
  ).map((text) => ({ ...text, role: roles[text.role] ?? text.role }));
  const options = (hasOptions(field) ? (field.options ?? []) : []).flatMap((option) =>
    textsOf(['label'], option, carriedBy(option, language), place).map((text) => ({
      ...text,
      path: `${path}.options.${option.value}`,
      role: 'Option',
      // Such as "1–10".
      isOptional: !/\p{L}/u.test(option.label),
    })),
  );
  return [...own, ...options];
}

/** All that the team wrote and a respondent reads, in the form's order. */
export function formTexts(definition: FormDefinition, language: string): Text[] {
  const translation = definition.translations?.[language];
  if (!translation) return [];
  const { steps, outcomes = [], ending, theme, wording = {} } = definition;
  const path = `translations.${language}`;
  const at = (member: string, group: string) => ({ path: `${path}.${member}`, group });
  return [
    ...textsOf(HEADING_TEXTS, definition, keptIn(translation), { path, group: 'Heading' }),
    ...textsOf(THEME_TEXTS, theme, keptIn(translation, 'theme'), at('theme', 'Heading')),
    ...steps.flatMap((step, index) => {
      const place = { path, group: `Step ${index + 1}`, shownAt: `steps.${index}` };
      return [
        ...textsOf(HEADING_TEXTS, step, carriedBy(step, language), {
          ...place,
          path: `${path}.steps.${index}`,
        }),
        ...step.fields.flatMap((field, row) =>
          fieldTexts(field, language, { ...place, shownAt: `${place.shownAt}.fields.${row}` }),
        ),
      ];
    }),
    ...outcomes.flatMap((outcome) =>
      textsOf(
        ENDING_TEXTS,
        outcome.ending,
        carriedBy(outcome, language),
        at(`outcomes.${outcome.id}`, `Ending for “${plainLabel(outcome.name)}”`),
      ),
    ),
    ...textsOf(ENDING_TEXTS, ending, keptIn(translation, 'ending'), at('ending', 'Ending')),
    ...textsOf(Object.keys(wording), wording, keptIn(translation, 'wording'), at('wording', 'Your phrases')),
  ];
}

/** Our phrases that the form has not replaced in its own language. */
export function phraseTexts({ translations, wording = {} }: FormDefinition, language: string): Text[] {
  const translation = translations?.[language];
  const names = (Object.keys(DEFAULT_WORDING) as Phrase[]).filter((name) => !wording[name]?.trim());
  const place = { path: `translations.${language}.wording`, group: '' };
  return translation ? textsOf(names, DEFAULT_WORDING, keptIn(translation, 'wording'), place) : [];
}

export function isUntranslated(text: Text): boolean {
  return !text.isOptional && !text.read().trim();
}
