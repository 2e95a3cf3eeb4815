import { z } from 'zod';
import { emailConfigSchema } from './email';
import { hubSpotSettingsSchema } from './hubspot';
import { notionConfigSchema } from './notion';
import { storedEmailConfigSchema } from './replies/email';
import { storedHubSpotConfigSchema } from './replies/hubspot';
import { storedNotionConfigSchema } from './replies/notion';
import { storedSheetsConfigSchema } from './replies/sheets';
import { storedSlackConfigSchema } from './replies/slack';
import { storedWebhookConfigSchema } from './replies/webhook';
import { existingSpreadsheetSchema, newSpreadsheetSchema } from './sheets';
import { slackChannelSchema } from './slack';
import { webhookConfigSchema } from './webhook';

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
  // An incoming webhook has its own channel.
  slack: { request: slackChannelSchema.partial(), stored: storedSlackConfigSchema },
};

export type DestinationKindName = keyof typeof CONFIG_SCHEMAS;
export const DESTINATION_KINDS = Object.keys(CONFIG_SCHEMAS) as readonly DestinationKindName[];

/** Each kind's settings, as replies show them: secrets are masked. */
export type DestinationConfigs = {
  [Kind in DestinationKindName]: z.infer<(typeof CONFIG_SCHEMAS)[Kind]['stored']>;
};
