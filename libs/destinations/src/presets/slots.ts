import type { JsonValue, Preset, PresetInputs } from '@waybill/contracts';

/** What each `$name` of a target stands for. */
export type Slots = Record<string, JsonValue | undefined>;

const SLOT = /\$([a-z]\w*)/gi;
const ONLY_SLOT = /^\$([a-z]\w*)$/i;

/** Each typed or pasted input, and the named groups of its pattern. */
export function lineSlots(
  { inputs: asked }: Preset,
  inputs: PresetInputs,
): Record<string, string | undefined> {
  const slots = asked.flatMap((input) => {
    const line = inputs[input.name];
    if (!('pattern' in input) || typeof line !== 'string') return [];
    return Object.entries({ [input.name]: line, ...input.pattern.exec(line)?.groups });
  });
  return Object.fromEntries(slots);
}

/** What is put in is not searched again, so a `$` in it stays. */
export function filledText(text: string, slots: Slots): string {
  return text.replace(SLOT, (_, name: string) => {
    const value = slots[name];
    return typeof value === 'string' ? value : '';
  });
}

/** Those texts whose slots are all given. */
export function filledTexts(texts: string[] = [], slots: Slots): string[] {
  return texts
    .filter((text) => [...text.matchAll(SLOT)].every(([, name = '']) => slots[name] !== undefined))
    .map((text) => filledText(text, slots));
}

export function filledJson(json: JsonValue, slots: Slots): JsonValue | undefined {
  if (typeof json === 'string') {
    const only = ONLY_SLOT.exec(json)?.[1];
    return only ? slots[only] : filledText(json, slots);
  }
  if (Array.isArray(json)) return json.map((item) => filledJson(item, slots) ?? null);
  if (typeof json !== 'object' || json === null) return json;
  return Object.fromEntries(
    Object.entries(json).flatMap(([key, member]) => {
      const value = filledJson(member, slots);
      return value === undefined ? [] : [[key, value]];
    }),
  );
}
