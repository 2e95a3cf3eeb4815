import type { DeliveryEvent, FormDefinition } from '@waybill/domain';
import type { Component } from 'vue';
import type { ProviderGuide } from './connections/provider-guide';

/** Everything that the admin knows about one kind of destination. */
export interface DestinationKind<Config> {
  name: string;
  icon: Component;
  historyTitle: string;
  /** One sentence, where a kind is chosen. */
  description: string;
  /**
   * Edits a `DestinationDraft` through `v-model`, and wraps its fields in `DestinationFields`. When
   * editing, it also gets the stored `destination`.
   */
  settings: Component;
  newConfig(): Config;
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
