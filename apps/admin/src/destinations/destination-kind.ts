import type { DeliveryEvent, FormDefinition } from '@waybill/domain';
import type { Component } from 'vue';
import type { ProviderGuide } from './connections/provider-guide';

/** Where the chooser lists a kind: with what people read, what keeps records, or what reaches any system. */
export type KindGroup = 'chat' | 'records' | 'own';

/** Everything that the admin knows about one kind of destination. */
export interface DestinationKind<Config> {
  name: string;
  icon: Component;
  group: KindGroup;
  historyTitle: string;
  /** One sentence, where a kind is chosen. */
  description: string;
  /**
   * Edits a `DestinationDraft` through `v-model`, and wraps its fields in `DestinationFields`. When
   * editing, it also gets the stored `destination`.
   */
  settings: Component;
  /** Its settings have a preview beside them. */
  wide?: boolean;
  /** Its settings hold Liquid templates, whose questions `fieldsUsed` gives. */
  templated?: boolean;
  newConfig(definition: FormDefinition): Config;
  /** A few words on how it is set up, for its card in Settings. */
  summary(config: Config): string[];
  /** The keys of the questions that it depends on, so that the builder can warn before one goes. */
  fieldsUsed?(config: Config): string[];
  /** The keys of those that the form still has, but in a shape that their mapping cannot take. */
  fieldsUnfit?(config: Config, definition: FormDefinition): string[];
  /** Whether it is set to receive partial responses, so that the builder can warn when a form stops sending them. */
  takesPartials?(config: Config): boolean;
  /** What a delivery does, for its row in the history. */
  action?(config: Config, event: DeliveryEvent): string;
  /** Set by a kind that sends through a connection. */
  provider?: ProviderGuide;
  /** Has a signing secret to rotate. */
  signed?: boolean;
}
