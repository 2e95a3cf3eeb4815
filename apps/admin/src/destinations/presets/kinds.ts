import { Cloud, Gamepad2, LayoutGrid, MessagesSquare, Send, UsersRound } from '@lucide/vue';
import {
  firstPresetInputs,
  PRESET_NAMES,
  PRESETS,
  type PresetName,
  type RequestConfig,
} from '@waybill/contracts';
import type { Component } from 'vue';
import type { DestinationKind } from '../destination-kind';
import { requestKind } from '../request/kind';
import PresetSettings from './PresetSettings.vue';

const ICONS: Record<PresetName, Component> = {
  discord: Gamepad2,
  teams: UsersRound,
  google_chat: MessagesSquare,
  telegram: Send,
  airtable: LayoutGrid,
  salesforce: Cloud,
};

function presetKind(name: PresetName): DestinationKind<RequestConfig> {
  const preset = PRESETS[name];
  return {
    ...requestKind,
    name: preset.title,
    icon: ICONS[name],
    group: preset.group,
    historyTitle: `${preset.title} history`,
    description: preset.summary,
    settings: PresetSettings,
    wide: preset.inputs.some(({ type }) => type === 'mapping'),
    newConfig: (definition) => ({
      preset: name,
      inputs: firstPresetInputs(preset, definition),
      triggerOn: ['complete'],
      fieldsUsed: [],
    }),
  };
}

/** The API stores each of these as a request. In the admin, each looks like a kind of its own. */
export const PRESET_KINDS = Object.fromEntries(
  PRESET_NAMES.map((name) => [name, presetKind(name)]),
) as Record<PresetName, DestinationKind<RequestConfig>>;

export function isPreset(name: unknown): name is PresetName {
  return PRESET_NAMES.some((each) => each === name);
}
