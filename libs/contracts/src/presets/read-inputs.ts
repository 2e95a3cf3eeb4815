import { cleanText, FORM_LIMITS } from '@waybill/domain';
import { MASK } from '../kinds/webhook';
import type { FieldProblem } from '../replies/problems';
import type { LineInput, MappingInput, MessageInput, Preset, PresetInputs } from './preset';

export const PRESET_LIMITS = { line: 2048, template: 4000, column: 255, columns: FORM_LIMITS.fields };

type Reading<Value> = { value: Value; problem?: undefined } | { problem: string };

/** Copying from a chat or a document brings these along unseen. */
const INVISIBLE = /[\u200b\u200e\u200f\u202a-\u202e\u2060\ufeff]/g;

const tooLong = (limit: number) => `Use at most ${limit.toLocaleString('en')} characters.`;
const isSame = (one: unknown, other: string) =>
  typeof one === 'string' && one.toLowerCase() === other.toLowerCase();

/** The clean form of a line as it was pasted, or why it cannot be used. */
export function readLine(input: LineInput, given: unknown): Reading<string> {
  if (typeof given !== 'string' && typeof given !== 'number') return { problem: input.expected };
  if (String(given).length > PRESET_LIMITS.line) return { problem: tooLong(PRESET_LIMITS.line) };
  const typed = cleanText(String(given)).replace(INVISIBLE, '').trim();
  const value = (input.rewrites ?? []).reduce((text, [from, to]) => text.replace(from, to), typed);
  const mistake = input.mistakes?.find(({ when }) => when.test(value));
  if (mistake) return { problem: mistake.message };
  return input.pattern.test(value) ? { value } : { problem: input.expected };
}

function readTemplate(given: unknown): Reading<string> {
  if (typeof given !== 'string' && typeof given !== 'number' && typeof given !== 'boolean')
    return { problem: 'Give a text, which may have placeholders such as {{ answers.name }}.' };
  const value = cleanText(String(given)).trim();
  return value.length > PRESET_LIMITS.template ? { problem: tooLong(PRESET_LIMITS.template) } : { value };
}

function columnProblem(input: MappingInput, column: string, before: string[], others: PresetInputs) {
  if (column === '') return `Name the ${input.column}.`;
  if (column.length > PRESET_LIMITS.column) return tooLong(PRESET_LIMITS.column);
  if (input.columnPattern?.pattern.test(column) === false) return input.columnPattern.expected;
  if (isSame(others[input.keyInput], column))
    return `Waybill fills ${column} itself, with the response's ID.`;
  return before.some((each) => isSame(each, column)) ? `${column} is listed twice.` : undefined;
}

type Report = (message: string, column?: string) => void;

function readMapping(input: MappingInput, given: unknown, others: PresetInputs, report: Report) {
  const rows = typeof given === 'object' && given && !Array.isArray(given) ? Object.entries(given) : [];
  if (rows.length === 0 || rows.length > PRESET_LIMITS.columns) {
    report(`Fill 1 to ${PRESET_LIMITS.columns} ${input.column}s, each given by its name.`);
    return {};
  }
  const mapping = new Map<string, string>();
  for (const [typed, template] of rows) {
    const column = cleanText(typed).replace(INVISIBLE, '').trim();
    const reading = readTemplate(template);
    const value = reading.problem === undefined ? reading.value : '';
    const problem =
      columnProblem(input, column, [...mapping.keys()], others) ??
      reading.problem ??
      (value === '' ? `Choose an answer for ${column}, or type a fixed value.` : undefined);
    if (problem) report(problem, typed);
    mapping.set(column, value);
  }
  for (const { input: other, is, columns } of input.required ?? []) {
    const missing = columns.filter((column) => ![...mapping.keys()].some((each) => isSame(each, column)));
    if (isSame(others[other], is) && missing.length > 0) report(`A ${is} needs ${missing.join(' and ')}.`);
  }
  return Object.fromEntries(mapping);
}

function readText(input: LineInput | MessageInput, given: unknown, stored: unknown): Reading<string> {
  if (input.type === 'message') return readTemplate(given ?? '');
  if (input.type !== 'secret' || given !== MASK) return readLine(input, given ?? input.default);
  return typeof stored === 'string'
    ? { value: stored }
    : { problem: `There is no stored value behind ${MASK}. ${input.expected}` };
}

/**
 * Checks and cleans a preset's inputs. One that is left out keeps its stored value, and so does a masked secret. No
 * input names a host for another's secret, so a kept secret cannot be sent anywhere new.
 */
export function readPresetInputs(
  preset: Preset,
  given: Record<string, unknown>,
  stored: PresetInputs = {},
): { inputs: PresetInputs; problems: FieldProblem[] } {
  const inputs: PresetInputs = {};
  const problems: FieldProblem[] = [];
  const names = preset.inputs.map(({ name }) => name);
  const reportAt =
    (name: string): Report =>
    (message, column) =>
      problems.push({ field: `config.inputs.${name}${column === undefined ? '' : `.${column}`}`, message });

  for (const input of preset.inputs) {
    const { name } = input;
    const typed = given[name] === undefined ? stored[name] : given[name];
    if (input.type === 'mapping') {
      inputs[name] = readMapping(input, typed, inputs, reportAt(name));
      continue;
    }
    const reading = readText(input, typed, stored[name]);
    if (reading.problem === undefined) inputs[name] = reading.value;
    else reportAt(name)(reading.problem);
  }
  for (const name of Object.keys(given).filter((each) => !names.includes(each)))
    reportAt(name)(`${preset.title} has no such input. It takes ${names.join(', ')}.`);
  return { inputs, problems };
}
