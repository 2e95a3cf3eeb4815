import type { DestinationConfigs, DestinationKindName } from '@waybill/contracts';
import type { DestinationKind } from './destination-kind';
import { emailKind } from './email/kind';
import { hubspotKind } from './hubspot/kind';
import { notionKind } from './notion/kind';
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
};

export function isKind(name: string): name is DestinationKindName {
  return Object.hasOwn(KINDS, name);
}

/** The destination's kind, typed to take that destination's config. */
export function kindOf<Name extends DestinationKindName>(destination: {
  kind: Name;
}): DestinationKind<DestinationConfigs[Name]> {
  return KINDS[destination.kind];
}
