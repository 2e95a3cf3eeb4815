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
    /** While a worker holds the lease token, this is when its claim runs out. */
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
