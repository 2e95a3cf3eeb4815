import { MASK, type DestinationKindName } from '@waybill/contracts';
import type { DestinationRecord } from '@waybill/database';
import type { DestinationKinds, Reader, StoredWebhook } from '@waybill/destinations';
import type { AbandonedTrigger, Condition, RetrySchedule, SendRate } from '@waybill/domain';
import { fileConfigOf, type Config } from './file-configs';
import { membersOf, type Members } from './members';

/** All that a file decides about a destination. */
export interface DestinationState {
  name: string;
  kind: DestinationKindName;
  connectionId: string | null;
  enabled: boolean;
  retry: RetrySchedule;
  concurrency: number;
  ordered: boolean;
  rateLimit: SendRate | null;
  abandoned: AbandonedTrigger | null;
  condition: Condition | null;
  /** Null when what is stored is damaged. */
  config: Config | null;
  secret: string | null;
}

export const VIEWER: Reader = { mayConfigure: false };
export const MANAGER: Reader = { mayConfigure: true };

export function configState(
  kind: DestinationKindName,
  stored: unknown,
): Pick<DestinationState, 'config' | 'secret'> {
  if (!stored) return { config: null, secret: null };
  const secret = kind === 'webhook' ? (stored as StoredWebhook).secrets.current : null;
  return { config: fileConfigOf(kind, stored), secret };
}

export function stateOf(record: DestinationRecord, name: string, stored: unknown): DestinationState {
  const { kind, connectionId = null, enabled, retry, concurrency, ordered } = record;
  const { rateLimit = null, abandoned = null, condition = null } = record;
  const settings = { name, kind, connectionId, enabled, retry, concurrency, ordered, rateLimit, condition };
  return { ...settings, abandoned, ...configState(kind, stored) };
}

/** With its secrets masked, as the API shows it to that reader. */
export function shownTo(kinds: DestinationKinds, state: DestinationState, reader: Reader): DestinationState {
  const kind = kinds.named(state.kind);
  // A provider's secrets are in its connection.
  if (!state.config || kind.provider) return state;
  const config = fileConfigOf(state.kind, kind.present(state.config, reader));
  return { ...state, config, secret: state.secret && MASK };
}

/** A reader who may not change it compares only what it is shown, or a diff would confirm a guess at a secret. */
export function comparedBy(kinds: DestinationKinds, state: DestinationState, reader: Reader): Members {
  return membersOf(reader.mayConfigure ? state : { ...shownTo(kinds, state, reader), secret: null });
}

export const isMasked = (shown: unknown) => JSON.stringify(shown ?? null).includes(MASK);
