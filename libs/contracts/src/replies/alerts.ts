import type { AlertReason } from '@waybill/domain';
import { z } from 'zod';
import { alertSettingsSchema, setSecondRouteSchema } from '../alerts';
import { timestampSchema } from './common';

const alertReasonSchema = z.toZod<AlertReason>()(
  z.enum(['reconnect', 'failed', 'stalled']).meta({
    id: 'AlertReason',
    description: 'Why a destination is alerted on. Where several hold, the alert is about the first.',
  }),
);

const mailStatusSchema = z
  .object({
    status: z
      .enum(['not_configured', 'unchecked', 'working', 'failing'])
      .describe(
        '`not_configured`: a running worker lacks `SMTP_URL`, or no process has it. `unchecked`: no worker has tried the server since it was set.',
      ),
    configuredOnApi: z
      .boolean()
      .describe(
        'Whether the process that answered has a mail server, as invitations, password resets and tests need.',
      ),
    from: z.string().nullable(),
    checkedAt: timestampSchema.nullable(),
    error: z.string().nullable(),
    advice: z.string().nullable(),
  })
  .meta({ id: 'MailStatus' });
export type MailStatus = z.infer<typeof mailStatusSchema>;

export const secondRouteSchema = z
  .object({
    kind: setSecondRouteSchema.shape.kind,
    host: z.string().describe('Empty when it is damaged.'),
    damaged: z.literal(true).optional().describe('Its stored URL cannot be read, and must be given again.'),
  })
  .meta({ id: 'SecondRoute', description: 'The URL is a secret, so only its host is ever shown.' });
export type SecondRoute = z.infer<typeof secondRouteSchema>;

export const alertStatusSchema = z
  .object({
    mail: mailStatusSchema,
    secondRoute: secondRouteSchema.nullable(),
    unsentMailError: z
      .string()
      .nullable()
      .describe("The latest error among this workspace's alert mails that are still being retried."),
    ...alertSettingsSchema.shape,
  })
  .meta({ id: 'AlertStatus' });
export type AlertStatus = z.infer<typeof alertStatusSchema>;

export const alertTestResultSchema = z
  .object({
    sent: z.boolean(),
    to: z.string().describe("An email address, or the second route's host."),
    error: z.string().nullable(),
    advice: z.string().nullable(),
  })
  .meta({ id: 'AlertTestResult' });
export type AlertTestResult = z.infer<typeof alertTestResultSchema>;

const alertRouteSchema = z.enum(['email', 'second']).meta({ id: 'AlertRoute' });
export type AlertRoute = z.infer<typeof alertRouteSchema>;

const alertMessageSchema = z
  .object({
    route: alertRouteSchema,
    status: z
      .enum(['pending', 'sent', 'cancelled', 'expired'])
      .describe(
        '`cancelled`: its cause or its route went first. `expired`: it could not be sent within its day.',
      ),
    sentTo: z.array(z.string()).describe('The addresses, or the host, that have it.'),
    error: z.string().nullable(),
    sharedWith: z.number().describe('How many other alerts are in the same mail.'),
    heldUntil: timestampSchema.nullable().describe('When the shared mail that it waits for will leave.'),
  })
  .meta({ id: 'AlertMessage' });
export type AlertMessage = z.infer<typeof alertMessageSchema>;

export const alertSchema = z
  .object({
    id: z.string(),
    formId: z.string(),
    formName: z.string(),
    destinationId: z.string(),
    label: z.string(),
    reason: alertReasonSchema,
    day: z.string(),
    raisedAt: timestampSchema,
    messages: z.array(alertMessageSchema),
    arrived: z.boolean().describe('Whether all the deliveries that its mail named have arrived since.'),
  })
  .meta({ id: 'Alert' });
export type Alert = z.infer<typeof alertSchema>;

export const alertEventSchema = z
  .object({
    id: z.string().describe('The same on every attempt.'),
    type: z.literal('destination.alert'),
    reason: alertReasonSchema,
    form: z.object({ id: z.string(), name: z.string() }),
    destination: z.object({
      id: z.string(),
      kind: z.string(),
      label: z.string(),
      detail: z.string().nullable(),
    }),
    failedCount: z.number(),
    waitingCount: z.number(),
    since: timestampSchema,
    error: z.object({ code: z.string(), summary: z.string(), advice: z.string().optional() }).nullable(),
    purgeAt: timestampSchema.nullable().describe('When the oldest failed delivery will be purged.'),
    url: z.string().describe("The page on which to repair it, opened at the destination's card."),
    restricted: z
      .literal(true)
      .optional()
      .describe('The form is restricted, so the names and the error are withheld.'),
  })
  .meta({ id: 'AlertEvent', description: 'What a plain webhook gets as the second route.' });
export type AlertEvent = z.infer<typeof alertEventSchema>;

export const testAlertEventSchema = z
  .object({ test: z.literal(true), ...alertEventSchema.pick({ type: true, url: true, id: true }).shape })
  .meta({ id: 'TestAlertEvent' });
export type TestAlertEvent = z.infer<typeof testAlertEventSchema>;
