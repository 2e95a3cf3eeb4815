// A kind's config as a file has it: whole, with its defaults, and without what Waybill or a provider adds.
import {
  customRequestConfigSchema,
  emailConfigSchema,
  existingSpreadsheetSchema,
  hubSpotSettingsSchema,
  newSpreadsheetSchema,
  notionConfigSchema,
  PRESET_NAMES,
  presetRequestConfigSchema,
  PRESETS,
  Refusal,
  slackConfigSchema,
  webhookConfigSchema,
  type DestinationKindName,
} from '@waybill/contracts';
import { parseConfig } from '@waybill/destinations';
import { refuseUnknownMembers } from '@waybill/forms';
import type { z } from 'zod';

export type Config = Record<string, unknown>;

interface FileConfig {
  /** Checks it without calling out, and spells its defaults out, so that no stored value is kept in their place. */
  read(given: Config): Config;
  /** Members of the stored config that a file does not have. */
  derived: string[];
  /** The members that, with the connection, say where it sends to. */
  place: string[];
  /** Members that are chosen with the provider's help when they are left out. */
  suggested?: string[];
  /** For a config that was stored before it had these. */
  defaults?(stored: Config): Config;
}

function parsed<Schema extends z.ZodType>(schema: Schema, given: Config): z.output<Schema> {
  const data = parseConfig(schema, given);
  refuseUnknownMembers(given, data, ['config']);
  return data;
}

function readRequest(given: Config): Config {
  if (given.preset === undefined) {
    const config = parsed(customRequestConfigSchema, given);
    if (given.body === undefined && !['GET', 'DELETE'].includes(config.method))
      throw Refusal.invalidField('config.body', 'Give the body, or null to send none.');
    return config;
  }
  const config = parsed(presetRequestConfigSchema, given);
  const name = PRESET_NAMES.find((each) => each === config.preset);
  const blanks = (name ? PRESETS[name].inputs : []).map((input) => [input.name, null] as const);
  return { ...config, inputs: { ...Object.fromEntries(blanks), ...config.inputs } };
}

function readSheets(given: Config): Config {
  if (given.newSpreadsheet !== undefined && given.spreadsheetId === undefined)
    return parsed(newSpreadsheetSchema, given);
  const { spreadsheetId: link, tabId } = parsed(existingSpreadsheetSchema, given);
  return { spreadsheetId: link.id, tabId: tabId ?? link.tabId };
}

const mailDefaults = ({ type }: Config) => (type === 'notice' ? { attachFiles: true } : {});

export const FILE_CONFIGS: Record<DestinationKindName, FileConfig> = {
  webhook: {
    read: (given) => parsed(webhookConfigSchema, given),
    derived: ['secrets', 'formerUrls'],
    place: ['url'],
  },
  request: { read: readRequest, derived: ['fieldsUsed', 'formerUrls'], place: ['url', 'preset', 'inputs'] },
  email: {
    read(given) {
      const config = parsed(emailConfigSchema, { type: 'notice', ...given });
      return {
        ...mailDefaults(config),
        ...(config.type === 'confirmation' && { translations: {} }),
        ...config,
      };
    },
    derived: [],
    place: ['to', 'toField'],
    defaults: mailDefaults,
  },
  slack: {
    read(given) {
      const config = parsed(slackConfigSchema, { ...given, channelId: given.channelId ?? undefined });
      return { ...config, channelId: config.channelId ?? null };
    },
    derived: ['channelName', 'fieldsUsed'],
    place: ['channelId'],
    defaults: () => ({ triggerOn: ['complete'], message: null }),
  },
  sheets: {
    read: readSheets,
    derived: ['spreadsheetTitle', 'tabTitle'],
    place: ['spreadsheetId', 'tabId', 'newSpreadsheet'],
    suggested: ['tabId'],
  },
  notion: {
    read: (given) => ({ pageContent: true, ...parsed(notionConfigSchema, given) }),
    derived: ['databaseName', 'keyPropertyId', 'properties'],
    place: ['dataSourceId'],
    suggested: ['titleField', 'fields', 'details'],
  },
  hubspot: {
    read: (given) => ({
      respondent: {},
      attribution: {},
      ...parsed(hubSpotSettingsSchema.partial({ emailField: true, fields: true, utm: true }), given),
    }),
    derived: ['accountId', 'properties', 'formId'],
    place: [],
    suggested: ['emailField', 'fields', 'utm'],
    defaults: () => ({ respondent: {}, attribution: {} }),
  },
};

/** As JSON, which has no undefined members, so that it compares equal to a copy that has been stored. */
export const asStored = <Value>(value: Value) => JSON.parse(JSON.stringify(value)) as Value;

/** From a stored config, or from one that replies show. */
export function fileConfigOf(kind: DestinationKindName, stored: unknown): Config {
  const own = Object.entries(stored as Config).filter(([name]) => !FILE_CONFIGS[kind].derived.includes(name));
  const config = asStored(Object.fromEntries(own));
  return { ...config, ...FILE_CONFIGS[kind].defaults?.(config), ...config };
}
