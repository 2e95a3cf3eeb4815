import type { DestinationConfigs, DestinationKindName, PresetName } from '@waybill/contracts';
import type { DestinationKind } from './destination-kind';
import { emailKind } from './email/kind';
import { hubspotKind } from './hubspot/kind';
import { notionKind } from './notion/kind';
import { isPreset, PRESET_KINDS } from './presets/kinds';
import { requestKind } from './request/kind';
import { sheetsKind } from './sheets/kind';
import { slackKind } from './slack/kind';
import { webhookKind } from './webhook/kind';

/** A kind that the API has and this list lacks fails the type check. */
export const KINDS: { [Name in DestinationKindName]: DestinationKind<DestinationConfigs[Name]> } = {
  email: emailKind,
  webhook: webhookKind,
  hubspot: hubspotKind,
  sheets: sheetsKind,
  notion: notionKind,
  slack: slackKind,
  request: requestKind,
};

/** What can be added: a kind, or a preset of the request kind. */
export type ChoiceName = DestinationKindName | PresetName;
export const CHOICES = { ...KINDS, ...PRESET_KINDS };

export function isChoice(name: string): name is ChoiceName {
  return Object.hasOwn(CHOICES, name);
}

/** The destination's kind or preset, typed to take that destination's config. */
export function kindOf<Name extends DestinationKindName>(destination: {
  kind: Name;
  config?: object | null;
  /** Of a card in Activity, which has no config. */
  preset?: string | null;
  restored?: { config: object };
}): DestinationKind<DestinationConfigs[Name]> {
  const { kind } = destination;
  const config = destination.config ?? destination.restored?.config;
  const preset = config && 'preset' in config ? config.preset : destination.preset;
  return isPreset(preset) ? (PRESET_KINDS[preset] as (typeof KINDS)[Name]) : KINDS[kind];
}
