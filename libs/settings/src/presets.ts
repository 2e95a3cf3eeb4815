import type { z } from 'zod';
import { url } from './values';

/** Those with a fixed host. Salesforce's comes from its connection. */
const PRESETS = ['DISCORD', 'TEAMS', 'GOOGLE_CHAT', 'TELEGRAM', 'AIRTABLE'] as const;
type Variable = `WAYBILL_${(typeof PRESETS)[number]}_BASE_URL`;

export const presetVariables = Object.fromEntries(
  PRESETS.map((preset) => [
    `WAYBILL_${preset}_BASE_URL`,
    url(/^https?$/, 'https://gateway.example.com').optional(),
  ]),
) as Record<Variable, z.ZodOptional<z.ZodURL>>;

/** The origin in place of each preset's own, by the preset's name. */
export function presetOrigins(env: Partial<Record<Variable, string>>): Record<string, string | undefined> {
  return Object.fromEntries(
    PRESETS.map((preset) => {
      const baseUrl = env[`WAYBILL_${preset}_BASE_URL`];
      return [preset.toLowerCase(), baseUrl && new URL(baseUrl).origin];
    }),
  );
}
