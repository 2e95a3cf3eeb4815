import { createHash } from 'node:crypto';
import type { StoredDestination } from '@waybill/contracts';
import { toTimestamp, type DestinationRecord } from '@waybill/database';
import type { DestinationKinds, Reader } from '@waybill/destinations';

/** Each save seals the config with a new nonce, so this tells nothing of what is in it. */
export function configVersionOf({ sealedConfig }: DestinationRecord): string {
  return createHash('sha256').update(sealedConfig).digest('base64url').slice(0, 16);
}

export function presentDestination(
  kinds: DestinationKinds,
  destination: DestinationRecord,
  { label, detail }: Pick<StoredDestination, 'label' | 'detail'>,
  reader: Reader,
): StoredDestination {
  const { id, formId, kind, enabled, paused, retry, concurrency, restored } = destination;
  const opened = kinds.openIfIntact(destination);
  return {
    id,
    formId,
    kind,
    connectionId: destination.connectionId ?? null,
    index: destination.keyIndex,
    name: destination.name ?? null,
    label,
    detail,
    enabled,
    paused,
    retry,
    concurrency,
    ordered: destination.ordered,
    rateLimit: destination.rateLimit ?? null,
    abandoned: destination.abandoned ?? null,
    condition: destination.condition ?? null,
    config: opened ? opened.kind.present(opened.config, reader) : null,
    ...(!opened && restored && { restored: { config: restored.config, missing: restored.missing } }),
    configVersion: configVersionOf(destination),
    createdAt: toTimestamp(destination.createdAt),
  } as StoredDestination;
}
