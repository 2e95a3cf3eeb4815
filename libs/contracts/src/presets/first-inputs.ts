import {
  answerFields,
  hasOptions,
  takesFiles,
  plainLabel,
  type Field,
  type FormDefinition,
} from '@waybill/domain';
import { answerName } from '../templates/names';
import type { MappingInput, Preset, PresetInputs } from './preset';

const bare = (name: string) => name.toLowerCase().replace(/[^a-z]/g, '');

/** A choice goes by its label, which is what the target's readers know it by. */
function placeholderOf(field: Field): string {
  return `{{ ${answerName(field.key, hasOptions(field) || takesFiles(field) ? 'texts' : 'answers')} }}`;
}

function suggestedMapping(
  { usual, required = [] }: MappingInput,
  questions: Field[],
): Record<string, string> {
  if (!usual) {
    const isOnly = ({ label }: Field) =>
      questions.filter((other) => plainLabel(other.label) === plainLabel(label)).length === 1;
    return Object.fromEntries(
      questions.map((field) => [
        (isOnly(field) && plainLabel(field.label)) || field.key,
        placeholderOf(field),
      ]),
    );
  }
  const named = (name: string) =>
    questions.find(({ key, autocomplete = '', type }) =>
      [key, autocomplete, type].map(bare).includes(bare(name)),
    );
  const rows = Object.entries(usual).flatMap(([column, names]): [string, string][] => {
    const field = names.map(named).find(Boolean);
    if (!required.some(({ columns }) => columns.includes(column)))
      return field ? [[column, placeholderOf(field)]] : [];
    // The target would refuse a response that leaves this question unanswered.
    return [[column, field ? placeholderOf(field).replace(/ }}$/, ' | default: "Unknown" }}') : 'Unknown']];
  });
  return Object.fromEntries(rows);
}

/** The inputs with which a new destination's settings begin. */
export function firstPresetInputs(preset: Preset, definition: Pick<FormDefinition, 'steps'>): PresetInputs {
  return Object.fromEntries(
    preset.inputs.map((input): [string, PresetInputs[string]] => {
      if (input.type === 'mapping') return [input.name, suggestedMapping(input, answerFields(definition))];
      return [input.name, input.type === 'message' ? '' : (input.default ?? '')];
    }),
  );
}
