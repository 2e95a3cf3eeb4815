import { defineEntity, p, type InferEntity } from '@mikro-orm/core';
import type { DestinationKindName, RepairProgress } from '@waybill/contracts';
import type { AbandonedTrigger, Condition, RetrySchedule, SendRate, Trigger } from '@waybill/domain';
import { id, instant, json, text } from './columns';

/** What a restore without the key left of a destination, until it can send again. */
export interface Restored {
  /** With a mask for each secret. */
  config: object;
  /** Those secrets, in words. Null where the backup did not hold its settings either. */
  missing: string[] | null;
  label?: string;
  /** Someone else than the restore has paused it, and so it stays. */
  wasPaused: boolean;
}

export const DestinationEntity = defineEntity({
  name: 'Destination',
  tableName: 'destinations',
  properties: {
    id: id().primary(),
    formId: id(),
    kind: text<DestinationKindName>(),
    connectionId: id().nullable(),
    keyIndex: p.integer(),
    name: text().nullable(),
    enabled: p.boolean(),
    paused: p.boolean(),
    retry: text<RetrySchedule>(),
    concurrency: p.integer(),
    ordered: p.boolean(),
    rateLimit: json<SendRate>().nullable(),
    abandoned: json<AbandonedTrigger>().nullable(),
    /** Copied out of the config and `abandoned`, so that intake need not decrypt it. */
    triggers: json<Trigger[]>(),
    condition: json<Condition>().nullable(),
    sealedConfig: text(),
    restored: json<Restored>().nullable(),
    /** A rate limit holds every attempt back until then. */
    heldUntil: instant().nullable(),
    heldSince: instant().nullable(),
    /** Rate limits since any other answer. Each holds it back for longer. */
    holdStreak: p.integer(),
    /** It has had all that its own rate limit or its target's allows, and waits until then. */
    throttledUntil: instant().nullable(),
    throttledSince: instant().nullable(),
    throttledBy: text().nullable(),
    /** Its last attempt timed out, so it gets one at a time until it answers again. */
    hanging: p.boolean(),
    createdAt: instant(),
  },
});
export type DestinationRecord = InferEntity<typeof DestinationEntity>;

/** A repair of a whole destination that has batches left to do. */
export const RepairEntity = defineEntity({
  name: 'Repair',
  tableName: 'repairs',
  properties: {
    destinationId: id().primary(),
    action: text<RepairProgress['action']>().primary(),
    /** JSON that says where its next batch begins. */
    position: text(),
    done: p.integer(),
    total: p.integer(),
    startedAt: instant(),
  },
});
