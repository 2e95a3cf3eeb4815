import { Injectable, type Type } from '@nestjs/common';
import { ModuleRef } from '@nestjs/core';
import { DESTINATION_KINDS, Refusal, type DestinationKindName, type ProviderName } from '@waybill/contracts';
import { Vault, type DestinationRecord } from '@waybill/database';
import type { Provider } from './connections/provider';
import { EmailKind } from './email';
import type { DestinationKind } from './kind';
import { HubSpotKind } from './hubspot/hubspot-kind';
import { SheetsKind } from './sheets/sheets-kind';
import { NotionKind } from './notion/notion-kind';
import { SlackKind } from './slack/slack-kind';
import { WebhookKind } from './webhook/webhook-kind';

export const KIND_CLASSES: Record<DestinationKindName, Type<DestinationKind>> = {
  email: EmailKind,
  hubspot: HubSpotKind,
  sheets: SheetsKind,
  notion: NotionKind,
  slack: SlackKind,
  webhook: WebhookKind,
};

type Stored = Pick<DestinationRecord, 'kind' | 'sealedConfig'>;

/** The registry of kinds, and the way from a stored destination to its kind and decrypted config. */
@Injectable()
export class DestinationKinds {
  constructor(
    private readonly vault: Vault,
    private readonly module: ModuleRef,
  ) {}

  named(name: DestinationKindName): DestinationKind {
    return this.module.get(KIND_CLASSES[name]);
  }

  /** Undefined for a stored name that this release has no kind for. */
  find(name: DestinationKindName): DestinationKind | undefined {
    return Object.hasOwn(KIND_CLASSES, name) ? this.named(name) : undefined;
  }

  get providers(): Provider[] {
    return DESTINATION_KINDS.flatMap((name) => this.named(name).provider ?? []);
  }

  provider(name: ProviderName): Provider {
    const provider = this.providers.find((each) => each.name === name);
    if (!provider) throw Refusal.invalidField('provider', 'No kind of destination uses this provider.');
    return provider;
  }

  open(destination: Stored): { kind: DestinationKind; config: unknown } {
    return { kind: this.named(destination.kind), config: this.vault.unseal(destination.sealedConfig) };
  }

  describe(destination: Stored & { name?: string | null }): { label: string; detail: string | null } {
    try {
      const { kind, config } = this.open(destination);
      const { label, detail } = kind.describe(config);
      return { label: destination.name ?? label, detail };
    } catch {
      // Activity and alerts must still tell of this destination, and of the others beside it.
      return { label: destination.name ?? destination.kind, detail: 'Its stored settings cannot be read' };
    }
  }
}
