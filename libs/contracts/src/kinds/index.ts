import { z } from 'zod';
import { emailConfigSchema, storedEmailConfigSchema } from './email';
import { hubSpotSettingsSchema, storedHubSpotConfigSchema } from './hubspot';
import { notionConfigSchema, storedNotionConfigSchema } from './notion';
import { requestConfigSchema, storedRequestConfigSchema } from './request';
import { existingSpreadsheetSchema, newSpreadsheetSchema, storedSheetsConfigSchema } from './sheets';
import { slackConfigSchema, storedSlackConfigSchema } from './slack';
import { storedWebhookConfigSchema, webhookConfigSchema } from './webhook';

export * from './email';
export * from './hubspot';
export * from './hubspot-mapping';
export * from './hubspot-suggestions';
export * from './notion';
export * from './notion-mapping';
export * from './notion-options';
export * from './receiver';
export * from './request';
export * from './sheets';
export * from './slack';
export * from './webhook';

/** Every kind of destination, with the config that a request gives to add one, and the config that replies show. */
export const CONFIG_SCHEMAS = {
  webhook: { request: webhookConfigSchema, stored: storedWebhookConfigSchema },
  email: { request: emailConfigSchema, stored: storedEmailConfigSchema },
  // The form suggests what is left out.
  hubspot: { request: hubSpotSettingsSchema.partial(), stored: storedHubSpotConfigSchema },
  sheets: {
    request: z.union([existingSpreadsheetSchema, newSpreadsheetSchema]),
    stored: storedSheetsConfigSchema,
  },
  notion: { request: notionConfigSchema, stored: storedNotionConfigSchema },
  slack: { request: slackConfigSchema, stored: storedSlackConfigSchema },
  request: { request: requestConfigSchema, stored: storedRequestConfigSchema },
};

export type DestinationKindName = keyof typeof CONFIG_SCHEMAS;
export const DESTINATION_KINDS = Object.keys(CONFIG_SCHEMAS) as readonly DestinationKindName[];

/** Each kind's settings, as replies show them: secrets are masked. */
export type DestinationConfigs = {
  [Kind in DestinationKindName]: z.infer<(typeof CONFIG_SCHEMAS)[Kind]['stored']>;
};
export * from './respondent';
