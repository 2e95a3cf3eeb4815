import { z } from 'zod';
import { webhookConfigSchema } from './kinds/webhook';

export const setSecondRouteSchema = z
  .object({ kind: z.enum(['slack', 'webhook']), url: webhookConfigSchema.shape.url })
  .refine(({ kind, url }) => kind === 'slack' || !url.startsWith('https://hooks.slack.com/services/'), {
    path: ['url'],
    error: 'This is a Slack incoming webhook. Choose Slack, which needs a message of its own shape.',
  });
export type SecondRouteRequest = z.output<typeof setSecondRouteSchema>;

export const alertSettingsSchema = z.object({
  allClear: z
    .boolean()
    .describe('Whether one short mail follows when all the deliveries that an alert named have arrived.'),
});
export type AlertSettings = z.output<typeof alertSettingsSchema>;
