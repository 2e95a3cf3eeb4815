import { isDeepStrictEqual } from 'node:util';
import {
  hubSpotSettingsSchema,
  mayHoldAddress,
  misfit,
  pairingsOf,
  Refusal,
  suggestHubSpotMapping,
  VERIFIED_EMAIL,
  type HubSpotConfig,
  type HubSpotPairing,
  type HubSpotProperty,
  type HubSpotSettings,
} from '@waybill/contracts';
import { answerFields, type FormDefinition } from '@waybill/domain';
import { CallFailed } from '../connections/failures';
import type { ProviderClient } from '../connections/provider-client';
import type { ConfigChange } from '../kind';
import { parseConfig } from '../parse-config';
import { keepMirrorForm } from './mirror-form';
import { writableProperties } from './properties';

const NO_QUESTION = 'The form has no such question. If it is new, publish the form first.';
const NO_ACCOUNT_ID =
  "This needs the account's ID, which HubSpot does not tell this key. Connect with a key that has the oauth scope, or turn this off.";

function problemOf(
  { property: name, source }: HubSpotPairing,
  property?: HubSpotProperty,
): string | undefined {
  if (!source) return NO_QUESTION;
  if (name === 'email') return 'The email question already fills “email”. Choose another property.';
  return property
    ? misfit(source, property)
    : `HubSpot has no contact property “${name}” that can be written.`;
}

/** The properties that the settings use. Refuses settings that the form or the account cannot meet. */
function checkedProperties(
  settings: HubSpotSettings,
  definition: FormDefinition,
  all: HubSpotProperty[],
): HubSpotProperty[] {
  const problems = [];
  const question = answerFields(definition).find(({ key }) => key === settings.emailField);
  if (settings.emailField !== VERIFIED_EMAIL && !(question && mayHoldAddress(question)))
    problems.push({
      field: 'config.emailField',
      message: 'Choose a question that asks for an email address.',
    });

  const used = new Map<string, HubSpotProperty>();
  for (const pairing of pairingsOf(settings, definition, all)) {
    const property = all.find(({ id }) => id === pairing.property);
    const twice = used.get(pairing.property);
    const message = twice
      ? `“${twice.label}” is chosen twice, and holds one value.`
      : problemOf(pairing, property);
    if (message) problems.push({ field: `config.${pairing.path}`, message });
    else if (property) used.set(property.id, property);
  }
  if (problems.length > 0) throw Refusal.invalid(problems);
  return [...used.values()];
}

async function checkedConfig(
  client: ProviderClient,
  change: ConfigChange<HubSpotConfig>,
): Promise<HubSpotConfig> {
  const { given, stored, definition, form, connectionChanged } = change;
  const all = await writableProperties(client);
  const settings = stored
    ? parseConfig(hubSpotSettingsSchema, { ...stored, ...given })
    : newSettings(change, all);
  const properties = checkedProperties(settings, definition, all);
  const formId = connectionChanged ? null : (stored?.formId ?? null);
  const config = { ...settings, accountId: client.account.id, properties, formId };
  if (settings.formActivity && !config.accountId)
    throw Refusal.invalidField('config.formActivity', NO_ACCOUNT_ID);
  return settings.formActivity
    ? { ...config, formId: await keepMirrorForm(client, form.name, config) }
    : config;
}

/** What was given, and for the rest the suggestions that leave its properties alone. */
function newSettings(
  { given, definition }: ConfigChange<HubSpotConfig>,
  all: HubSpotProperty[],
): HubSpotSettings {
  const { emailField } = suggestHubSpotMapping(definition, []);
  const chosen = parseConfig(hubSpotSettingsSchema, { emailField, fields: {}, utm: {}, ...given });
  const taken = new Set(pairingsOf(chosen, definition, all).map(({ property }) => property));
  const { fields, utm } = suggestHubSpotMapping(
    definition,
    all.filter(({ id }) => !taken.has(id)),
  );
  return { ...chosen, ...(!given.fields && { fields }), ...(!given.utm && { utm }) };
}

function changesNothing({ given, stored, connectionChanged }: ConfigChange<HubSpotConfig>): boolean {
  return !connectionChanged && isDeepStrictEqual({ ...stored, ...given }, stored);
}

/** Checks settings against the account. While HubSpot is down, unchanged ones pass, so that the rest can be saved. */
export async function configureHubSpot(
  client: ProviderClient,
  change: ConfigChange<HubSpotConfig>,
): Promise<HubSpotConfig> {
  try {
    return await checkedConfig(client, change);
  } catch (error) {
    const down = error instanceof CallFailed && (error.reply?.status ?? 500) >= 500;
    if (down && change.stored && changesNothing(change)) return change.stored;
    throw error;
  }
}
