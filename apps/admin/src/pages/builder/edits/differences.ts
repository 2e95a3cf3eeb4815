import type { Field, FormDefinition } from '@waybill/domain';
import { fieldName } from '../../../conditions/words';
import { allFields } from './keys';

/** Equal for equal values, whatever order their members were set in. */
function fingerprint(value: unknown): string {
  return JSON.stringify(value, (_, part: unknown) =>
    part && typeof part === 'object' && !Array.isArray(part)
      ? Object.fromEntries(Object.entries(part).sort(([a], [b]) => (a < b ? -1 : 1)))
      : part,
  );
}

/** Where two definitions differ, in a few words each. */
export function differences(one: FormDefinition, other: FormDefinition): string[] {
  const byKey = (definition: FormDefinition) =>
    new Map(allFields(definition).map((field) => [field.key, field]));
  const [ones, others] = [byKey(one), byKey(other)];
  const shared = ({ key }: Field) => ones.has(key) && others.has(key);
  const parts: Record<string, (definition: FormDefinition) => unknown> = {
    'the heading': ({ title, description }) => [title, description],
    'the steps': ({ steps }) =>
      steps.map((step) => ({ ...step, fields: step.fields.filter(shared).map(({ key }) => key) })),
    'the outcomes': ({ outcomes }) => outcomes,
    'the ending': ({ ending }) => ending,
    'the spam trap': ({ honeypotName }) => honeypotName,
    'the design': ({ theme }) => theme,
    'the wording': ({ wording, language, direction }) => [wording, language, direction],
    'the translations': ({ translations }) => translations,
  };
  return [
    ...[...new Map([...ones, ...others]).values()]
      .filter(({ key }) => fingerprint(ones.get(key)) !== fingerprint(others.get(key)))
      .map((field) => `“${fieldName(field)}”`),
    ...Object.entries(parts)
      .filter(([, of]) => fingerprint(of(one)) !== fingerprint(of(other)))
      .map(([name]) => name),
  ];
}
