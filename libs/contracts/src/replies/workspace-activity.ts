import { TROUBLE_CAUSES } from '@waybill/domain';
import { z } from 'zod';
import { destinationCardSchema } from './activity';
import { timestampSchema } from './common';

const namedFormSchema = z.object({ id: z.string(), name: z.string() });

export const workspaceCardSchema = destinationCardSchema
  .extend({
    form: namedFormSchema,
    groupId: z.string().nullable().describe('Its group in `GET /activity/summary`, while it is in trouble.'),
  })
  .meta({ id: 'WorkspaceCard' });
export type WorkspaceCard = z.infer<typeof workspaceCardSchema>;

const tallySchema = z.object({
  destinationCount: z.number(),
  formCount: z.number(),
  failedCount: z.number().describe('Failed deliveries whose response still exists.'),
  waitingCount: z.number(),
  pausedCount: z.number().describe('Destinations that are paused.'),
  standardCount: z.number().describe('Destinations on the Standard retry schedule.'),
});
export type Tally = z.infer<typeof tallySchema>;

const troubleGroupSchema = z
  .object({
    id: z.string().describe('The same for as long as its target and cause are.'),
    cause: z.enum(TROUBLE_CAUSES),
    target: z.string().describe('The host, the connection or the mail server.'),
    title: z.string(),
    ...tallySchema.shape,
    forms: z.array(namedFormSchema).describe('The first three of its forms.'),
    reconnectId: z.string().nullable().describe('The connection that must be reconnected first, if any.'),
    since: timestampSchema
      .nullable()
      .describe('When its oldest undelivered row was queued, or its connection broke.'),
    lastError: z.string().nullable(),
    advice: z.string().nullable(),
    lastErrorAt: timestampSchema.nullable(),
    latest: z
      .object({ deliveryId: z.string(), destinationId: z.string(), formId: z.string() })
      .nullable()
      .describe('The delivery that met the latest error.'),
    answeredAt: timestampSchema
      .nullable()
      .describe('The latest success there, if it came after the latest error. A test counts.'),
  })
  .meta({
    id: 'TroubleGroup',
    description: 'Destinations that are in trouble with one target, for one cause.',
  });
export type TroubleGroup = z.infer<typeof troubleGroupSchema>;

export const activitySummarySchema = z
  .object({
    totals: z
      .object({
        ...tallySchema.shape,
        deliveredCount: z.number().describe('In the period of `days`.'),
        troubledCount: z.number().describe('Destinations that are in a group.'),
        offCount: z.number().describe('Destinations that are turned off.'),
      })
      .describe('Of the destinations that are on, apart from `deliveredCount` and `offCount`.'),
    days: destinationCardSchema.shape.days,
    groups: z.array(troubleGroupSchema).describe('The 50 most pressing at most.'),
    groupCount: z.number(),
    destination: workspaceCardSchema
      .nullable()
      .describe('The card that was asked for. Null if the workspace has no such destination.'),
    workerRunning: z.boolean(),
    mailNotSent: z
      .boolean()
      .describe('An email destination is on, but a running worker has no mail server and skips its mail.'),
  })
  .meta({ id: 'ActivitySummary' });
export type ActivitySummary = z.infer<typeof activitySummarySchema>;
