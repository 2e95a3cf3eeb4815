import { defineEntity, p, type InferEntity } from '@mikro-orm/core';
import type { AlertMessage, AlertRoute, SecondRoute } from '@waybill/contracts';
import type { AlertReason, Problem } from '@waybill/domain';
import { id, instant, json, text } from './columns';

export const AlertEntity = defineEntity({
  name: 'Alert',
  tableName: 'alerts',
  properties: {
    id: id().primary(),
    workspaceId: id(),
    formId: id(),
    destinationId: id(),
    day: text(),
    reason: text<AlertReason>(),
    raisedAt: instant(),
    /** When its first mail was written. */
    namedAt: instant().nullable(),
    oldestFailureAt: instant().nullable(),
    /** What became of the deliveries that it named, once none of them is owed any more. */
    ending: text<'arrived' | 'incomplete'>().nullable(),
  },
});

export const AlertMessageEntity = defineEntity({
  name: 'AlertMessage',
  tableName: 'alert_messages',
  properties: {
    id: id().primary(),
    alertId: id(),
    route: text<AlertRoute>(),
    state: text<AlertMessage['status']>(),
    attempts: p.integer(),
    /** While a worker holds the lease token, this is when its claim runs out. Null while it waits in a mail. */
    dueAt: instant().nullable(),
    leaseToken: id().nullable(),
    sentTo: json<string[]>(),
    problem: json<Problem>().nullable(),
  },
});
export type AlertMessageRecord = InferEntity<typeof AlertMessageEntity>;

export const SecondRouteEntity = defineEntity({
  name: 'SecondRoute',
  tableName: 'second_routes',
  properties: { workspaceId: id().primary(), kind: text<SecondRoute['kind']>(), sealedUrl: text() },
});

export const AlertSettingsEntity = defineEntity({
  name: 'AlertSettings',
  tableName: 'alert_settings',
  properties: { workspaceId: id().primary(), allClear: p.boolean() },
});
