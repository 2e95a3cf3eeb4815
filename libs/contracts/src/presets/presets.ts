import { discord, googleChat, teams, telegram } from './chat-presets';
import type { Preset, PresetName } from './preset';
import { readLine } from './read-inputs';
import { airtable, salesforce } from './record-presets';

export const PRESETS: Record<PresetName, Preset> = {
  discord,
  teams,
  google_chat: googleChat,
  telegram,
  airtable,
  salesforce,
};

export interface PresetOffer {
  preset: Preset;
  /** Those that the address holds. */
  inputs: Record<string, string>;
  /** Why the preset cannot take the address either, as when it is a retired one. */
  problem: string | null;
}

/** The preset for the target that an address belongs to, which would refuse a webhook's body. */
export function presetFor(address: string): PresetOffer | null {
  const withoutScheme = address.trim().replace(/^[<"']?(?:https?:\/\/)?/i, '');
  const preset = Object.values(PRESETS).find(({ recognises }) => recognises.test(withoutScheme));
  if (!preset) return null;
  const readings = preset.inputs.flatMap((input) =>
    'inAddress' in input ? [{ name: input.name, reading: readLine(input, address) }] : [],
  );
  const inputs = readings.flatMap(({ name, reading }): [string, string][] =>
    reading.problem === undefined ? [[name, reading.value]] : [],
  );
  return { preset, inputs: Object.fromEntries(inputs), problem: readings[0]?.reading.problem ?? null };
}
