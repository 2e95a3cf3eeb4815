import { defineEntity, p, type InferEntity } from '@mikro-orm/core';
import type { Device, SigningScheduler, SpamReason } from '@waybill/contracts';
import type { Phase } from '@waybill/domain';
import { id, instant, text } from './columns';

/** Its answers are in `revisions`. */
export const SubmissionEntity = defineEntity({
  name: 'Submission',
  tableName: 'submissions',
  properties: {
    id: id().primary(),
    formId: id(),
    sessionId: id(),
    phase: text<Phase>(),
    revisionId: id(),
    spam: p.boolean(),
    spamReason: text<SpamReason>().nullable(),
    /** What the spam trap's field held. */
    honeypot: text().nullable(),
    /** A plain post has no session, so a repeat of it is known by this digest. */
    postKey: text().nullable(),
    /** Of a signed submission. The rest of its respondent is in `revisions`. */
    respondentId: text().nullable(),
    /** Null while the form's counting is off. */
    device: text<Device>().nullable(),
    /** It came from a visit that was counted, unlike a plain post or a script's. */
    visited: p.boolean().nullable(),
    /** The revision that someone took from a link to continue, and finished as another response. */
    continuedRevisionId: id().nullable(),
    createdAt: instant(),
    completedAt: instant().nullable(),
    importedAt: instant().nullable(),
    /** With `importSecond`, tells a later import that it has this row already. */
    importKey: id().nullable(),
    importSecond: p.integer().nullable(),
  },
});
export type SubmissionRecord = InferEntity<typeof SubmissionEntity>;

export const SchedulerWebhookEntity = defineEntity({
  name: 'SchedulerWebhook',
  tableName: 'scheduler_webhooks',
  properties: {
    id: id().primary(),
    workspaceId: id(),
    provider: text<SigningScheduler>(),
    label: text(),
    sealedSecret: text(),
    createdAt: instant(),
    lastEventAt: instant().nullable(),
    lastRefusedAt: instant().nullable(),
  },
});
export type SchedulerWebhookRecord = InferEntity<typeof SchedulerWebhookEntity>;

export const IdentityKeyEntity = defineEntity({
  name: 'IdentityKey',
  tableName: 'identity_keys',
  properties: {
    id: id().primary(),
    workspaceId: id(),
    name: text().nullable(),
    sealedSecret: text(),
    lastFour: text(),
    createdAt: instant(),
    lastUsedAt: instant().nullable(),
  },
});
export type IdentityKeyRecord = InferEntity<typeof IdentityKeyEntity>;
