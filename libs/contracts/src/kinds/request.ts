import type { Trigger } from '@waybill/domain';
import { z } from 'zod';
import { idSchema } from '../common';
import { ESCAPES } from '../templates/escapes';
import { jsonTemplateSchema, storedJsonSchema } from '../templates/json';
import { headersSchema } from './receiver';
import { WEBHOOK_TIMEOUT } from './webhook';

export const REQUEST_METHODS = ['POST', 'PUT', 'PATCH', 'DELETE', 'GET'] as const;
export const REQUEST_FORMATS = ['json', 'form'] as const;
export const REQUEST_TRIGGERS = ['partial', 'complete', 'booking'] as const satisfies Trigger[];

const previewedEventSchema = z.enum([...REQUEST_TRIGGERS, 'abandoned']);

const OUR_HEADERS = /^idempotency-key$/i;

export const requestTriggersSchema = z
  .array(z.enum(REQUEST_TRIGGERS))
  .min(1, 'Tick at least one trigger.')
  .overwrite((triggers) => [...new Set(triggers)])
  .default(['complete']);

const basicAuthSchema = z.object({
  username: z
    .string()
    .trim()
    .max(1000)
    .regex(/^[^:]*$/, 'A user name cannot have a colon in it.'),
  password: z.string().max(1000).default(''),
});

const replyRuleSchema = z.object({
  path: z
    .string()
    .trim()
    .min(1, 'Name a member of the reply, such as "ok" or "result.status".')
    .max(200)
    .describe("A member of the reply's JSON, such as `ok` or `results[0].status`."),
  is: z.enum(['equal', 'not_equal', 'present', 'absent']).default('equal'),
  value: z
    .union(
      [z.string().trim().max(200), z.number(), z.boolean()],
      'Give text, a number, true or false. For null, use "is": "absent".',
    )
    .optional()
    .describe('Compared as text, so `true` and `"true"` are the same.'),
});
export type ReplyRule = z.output<typeof replyRuleSchema>;

export const customRequestConfigSchema = z.object({
  url: z
    .string('Enter the address that should receive the request.')
    .trim()
    .min(1, 'Enter the address that should receive the request.')
    .max(2048, 'Use at most 2,048 characters.')
    .describe("It may have placeholders in its path and in its query's values."),
  method: z
    .string()
    .trim()
    .toUpperCase()
    .pipe(z.enum(REQUEST_METHODS, `Choose one of ${REQUEST_METHODS.join(', ')}.`))
    .default('POST'),
  headers: headersSchema(OUR_HEADERS),
  basicAuth: basicAuthSchema
    .refine(({ username, password }) => username !== '' || password !== '', {
      path: ['username'],
      message: 'Enter the user name or the password.',
    })
    .nullable()
    .default(null),
  format: z.enum(REQUEST_FORMATS).default('json'),
  body: jsonTemplateSchema
    .default(null)
    .describe('JSON whose strings are Liquid templates, or the text of such JSON. Null sends no body.'),
  omitUnanswered: z
    .boolean()
    .default(false)
    .describe('Leaves out a member that is one placeholder without a value, rather than sending null.'),
  escape: z
    .enum(['auto', ...ESCAPES])
    .default('auto')
    .describe('Keeps answers from mentioning anyone in a chat. `auto` goes by the host.'),
  replyRule: replyRuleSchema
    .refine(({ is, value }) => value !== undefined || is === 'present' || is === 'absent', {
      path: ['value'],
      message: 'Enter the value to compare with.',
    })
    .nullable()
    .default(null)
    .describe('What a 2xx reply must also meet to count as delivered.'),
  timeoutSeconds: z
    .number(`Choose 1 to ${WEBHOOK_TIMEOUT.longest} seconds.`)
    .min(1)
    .max(WEBHOOK_TIMEOUT.longest)
    .default(WEBHOOK_TIMEOUT.default),
  redirectIsDelivered: z.boolean().default(false),
  triggerOn: requestTriggersSchema,
});
export type CustomRequestConfig = z.output<typeof customRequestConfigSchema>;

export const presetRequestConfigSchema = z.object({
  preset: z.string().max(100),
  inputs: z.record(z.string(), z.unknown()).describe('What the preset asks for.'),
  triggerOn: requestTriggersSchema,
});
export type PresetRequestConfig = z.output<typeof presetRequestConfigSchema>;

export const requestConfigSchema = z.union([customRequestConfigSchema, presetRequestConfigSchema]);

export const fieldsUsedSchema = z
  .array(z.string())
  .describe('The keys of the questions that its templates name. Ignored when sent back.');

const storedCustomRequestSchema = z
  .object({
    url: z.string(),
    method: z.enum(REQUEST_METHODS),
    headers: z.record(z.string(), z.string()),
    basicAuth: z.object({ username: z.string(), password: z.string() }).nullable(),
    format: z.enum(REQUEST_FORMATS),
    body: storedJsonSchema,
    omitUnanswered: z.boolean(),
    escape: z.enum(['auto', ...ESCAPES]),
    replyRule: z.object({ ...replyRuleSchema.shape, is: replyRuleSchema.shape.is.unwrap() }).nullable(),
    timeoutSeconds: z.number(),
    redirectIsDelivered: z.boolean(),
    triggerOn: z.array(z.enum(REQUEST_TRIGGERS)),
    fieldsUsed: fieldsUsedSchema,
  })
  .meta({ id: 'CustomRequestConfig' });
export type ShownCustomRequest = z.infer<typeof storedCustomRequestSchema>;

const storedPresetRequestSchema = z
  .object({
    preset: z.string(),
    inputs: z.record(z.string(), z.unknown()),
    triggerOn: z.array(z.enum(REQUEST_TRIGGERS)),
    fieldsUsed: fieldsUsedSchema,
  })
  .meta({ id: 'PresetRequestConfig' });
export type ShownPresetRequest = z.infer<typeof storedPresetRequestSchema>;

export const storedRequestConfigSchema = z.union([storedCustomRequestSchema, storedPresetRequestSchema]);
export type RequestConfig = z.infer<typeof storedRequestConfigSchema>;

export const previewDestinationSchema = z.object({
  kind: z.enum(['request', 'slack']),
  config: z.record(z.string(), z.unknown()).describe('As it would be saved.'),
  destinationId: idSchema
    .optional()
    .describe('The destination being edited, whose stored settings fill in what is masked or left out.'),
  connectionId: idSchema.nullable().optional(),
  submissionId: idSchema
    .optional()
    .describe("By default the form's latest response, or else sample answers."),
  event: previewedEventSchema.optional().describe("By default the response's phase."),
});
export type PreviewDestinationRequest = z.output<typeof previewDestinationSchema>;

export const destinationPreviewSchema = z
  .object({
    submissionId: z.string().nullable().describe('Null for sample answers.'),
    event: previewedEventSchema,
    request: z
      .object({
        method: z.string(),
        url: z.string(),
        headers: z.record(z.string(), z.string()),
        body: z.string(),
      })
      .nullable()
      .describe('What would be sent, with secrets masked. Null when this response could not be sent.'),
    error: z.string().nullable().describe('Why this response could not be sent.'),
    warning: z.string().nullable().describe('What would be shortened or left out.'),
  })
  .meta({ id: 'DestinationPreview' });
export type DestinationPreview = z.infer<typeof destinationPreviewSchema>;
