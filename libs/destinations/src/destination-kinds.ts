import { Injectable, type Type } from '@nestjs/common';
import { ModuleRef } from '@nestjs/core';
import { DESTINATION_KINDS, Refusal, type DestinationKindName, type ProviderName } from '@waybill/contracts';
import {
  fromJson,
  LOST,
  sql,
  Vault,
  type DestinationRecord,
  type Json,
  type Queries,
  type Restored,
} from '@waybill/database';
import type { Provider } from './connections/provider';
import { withDistinctLabels } from './distinct-labels';
import { EmailKind } from './email';
import type { DestinationKind } from './kind';
import { HubSpotKind } from './hubspot/hubspot-kind';
import { SheetsKind } from './sheets/sheets-kind';
import { NotionKind } from './notion/notion-kind';
import { RequestKind } from './request/request-kind';
import { SlackKind } from './slack/slack-kind';
import { WebhookKind } from './webhook/webhook-kind';

export const KIND_CLASSES: Record<DestinationKindName, Type<DestinationKind>> = {
  email: EmailKind,
  hubspot: HubSpotKind,
  sheets: SheetsKind,
  notion: NotionKind,
  request: RequestKind,
  slack: SlackKind,
  webhook: WebhookKind,
};

type Stored = Pick<DestinationRecord, 'kind' | 'sealedConfig'>;
type Named = Stored & Pick<DestinationRecord, 'id' | 'name' | 'keyIndex'>;
type Described = Named & Pick<DestinationRecord, 'restored'>;
type Opened = { kind: DestinationKind; config: unknown };
type Description = ReturnType<DestinationKind['describe']>;
type Describe = (destinationId: string) => Description;

const REMOVED: Description = { label: 'A removed destination', detail: null };

/** Followed by a connection's id, it is the origin of all that send through it. */
export const CONNECTION_ORIGIN = 'connection:';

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

  open(destination: Stored): Opened {
    return { kind: this.named(destination.kind), config: this.vault.unseal(destination.sealedConfig) };
  }

  /** Undefined when what is stored cannot be decrypted, or is no config of its kind. */
  openIfIntact(destination: Stored): Opened | undefined {
    try {
      const opened = this.open(destination);
      opened.kind.describe(opened.config);
      opened.kind.present(opened.config, { mayConfigure: true });
      return opened;
    } catch {
      return undefined;
    }
  }

  /**
   * Names what is at the other end, so that destinations which fail and recover together can be told of and paced
   * together: the address's origin, else the connection, else the kind, as all mail goes through one server.
   */
  originOf(destination: Stored & Pick<DestinationRecord, 'connectionId'>): string {
    const opened = this.openIfIntact(destination);
    const { connectionId, kind } = destination;
    return opened?.kind.origin?.(opened.config) ?? (connectionId ? CONNECTION_ORIGIN + connectionId : kind);
  }

  presetOf(destination: Stored & Pick<DestinationRecord, 'restored'>): string | null {
    const left = destination.sealedConfig === LOST && destination.restored?.config;
    if (left) return this.find(destination.kind)?.preset?.(left) ?? null;
    const opened = this.find(destination.kind)?.preset && this.openIfIntact(destination);
    return opened?.kind.preset?.(opened.config) ?? null;
  }

  /** What people call each of a form's destinations, no two alike. It needs all of them, oldest first. */
  describeAll(destinations: Described[]): Describe {
    const described = withDistinctLabels(
      destinations.map((each) => ({ id: each.id, keyIndex: each.keyIndex, ...this.describe(each) })),
    );
    const byId = new Map(described.map(({ id, label, detail }) => [id, { label, detail }]));
    return (id) => byId.get(id) ?? REMOVED;
  }

  /** As `describeAll`, for a caller that has not read these forms' destinations. */
  async describeInForms(queries: Queries, formIds: string[]): Promise<Describe> {
    const byId = new Map<string, Description>();
    for (const formId of new Set(formIds)) {
      const rows = await queries.query<Named & { restored: Json<Restored> | null }>(sql`
        select id, kind, name, key_index as "keyIndex", sealed_config as "sealedConfig", restored
        from destinations where form_id = ${formId} order by created_at, id`);
      const destinations = rows.map((row) => ({ ...row, restored: fromJson(row.restored) }));
      const describe = this.describeAll(destinations);
      for (const { id } of destinations) byId.set(id, describe(id));
    }
    return (id) => byId.get(id) ?? REMOVED;
  }

  private describe(destination: Described): Description {
    const opened = this.openIfIntact(destination);
    // Activity and alerts must still tell of a damaged destination, and of the others beside it.
    const { label, detail } = opened?.kind.describe(opened.config) ?? {
      label: destination.restored?.label ?? destination.kind,
      detail:
        destination.sealedConfig === LOST
          ? 'Restored without its secrets'
          : 'Its stored settings cannot be read',
    };
    return { label: destination.name ?? label, detail };
  }
}
