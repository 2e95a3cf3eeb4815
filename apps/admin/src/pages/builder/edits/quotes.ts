import { withQuotesRenamed, writtenTexts, type Carrier, type FormDefinition } from '@waybill/domain';

type Part = Pick<FormDefinition, 'steps'> & Partial<FormDefinition>;

function renameWithin(holder: unknown, from: string, to: string): void {
  if (typeof holder !== 'object' || holder === null) return;
  for (const [name, member] of Object.entries(holder)) {
    if (typeof member === 'string') Reflect.set(holder, name, withQuotesRenamed(member, from, to));
    else renameWithin(member, from, to);
  }
}

/** Has the quotes within `part` follow a key, in every language. */
export function renameQuotes(part: Part, from: string, to: string): void {
  for (const { text, set } of writtenTexts(part)) set(withQuotesRenamed(text, from, to));
  const carriers = [...part.steps.flatMap((step) => [step, ...step.fields]), ...(part.outcomes ?? [])];
  for (const { translated } of carriers as Carrier[]) renameWithin(translated, from, to);
  renameWithin(part.translations, from, to);
}
