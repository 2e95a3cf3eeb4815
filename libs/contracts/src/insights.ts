import { z } from 'zod';
import { submissionFilterSchema } from './submissions';

export const visitSchema = z.object({
  event: z.enum(['view', 'start', 'step']),
  step: z.number().int().min(0).nullish().describe("For `step`: its place in that version's steps, from 0."),
  formVersion: z.number().int().min(1).max(1_000_000).nullish().describe('By default the latest.'),
  language: z.string().nullish().describe("By default the form's own."),
  campaign: z.string().nullish().describe("The visit's `utm_campaign`."),
});
export type Visit = z.output<typeof visitSchema>;

export const insightsQuerySchema = submissionFilterSchema.pick({
  from: true,
  to: true,
  campaign: true,
  language: true,
  device: true,
});
export type InsightsQuery = z.output<typeof insightsQuerySchema>;
