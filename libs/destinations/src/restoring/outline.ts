// What of a destination's config a backup may hold in the clear: no more than a viewer is shown.
import {
  MASK,
  PRESETS,
  type CustomRequestConfig,
  type DestinationKindName,
  type JsonValue,
  type PresetInputs,
} from '@waybill/contracts';
import type { StoredPreset } from '../presets/preset-source';
import { maskAllButOrigin, maskHeaders } from '../receivers/masking';
import { hidden } from '../request/address';
import { mapStrings } from '../request/body';
import { customSource } from '../request/custom-source';
import type { StoredRequest } from '../request/request-kind';
import { withoutSigningKeys } from '../request/secrets';
import type { StoredWebhook } from '../webhook/webhook-kind';

export interface Outline {
  /** With a mask for each secret. */
  config: object;
  /** Those secrets, in words. With none, the config is whole. */
  missing: string[];
  /** For one that may not be whole, and so cannot describe itself. */
  label?: string;
}

const ASSIGNED_TEXT = /(assign\s+[\w-]+\s*=\s*)(?:'(?:\\.|[^'\\])*'|"(?:\\.|[^"\\])*")/gs;
const KEY_IN_VARIABLE = /hmac_sha256\s*:\s*[^\s'"]/;

const whole = (config: object): Outline => ({ config, missing: [] });

function withoutKeysInTemplates({ config, missing, label }: Outline, stored: object): Outline {
  const withoutKeys = (text: string) =>
    withoutSigningKeys(KEY_IN_VARIABLE.test(text) ? text.replace(ASSIGNED_TEXT, `$1'${MASK}'`) : text);
  const hasKeys = JSON.stringify(mapStrings(stored as JsonValue, withoutKeys)) !== JSON.stringify(stored);
  return {
    config: mapStrings(config as JsonValue, withoutKeys) as object,
    missing: hasKeys ? [...missing, 'the key that its template signs with'] : missing,
    label,
  };
}

function maskedOf({ url, headers }: { url: string; headers: Record<string, string> }): string[] {
  const names = Object.keys(headers).filter((name) => headers[name] === MASK);
  return [...(url.includes(MASK) ? ['the whole address'] : []), ...names.map((name) => `the header ${name}`)];
}

function ofWebhook({ url, headers, triggerOn, timeoutSeconds, redirectIsDelivered }: StoredWebhook): Outline {
  const masked = { url: maskAllButOrigin(url), headers: maskHeaders(headers) };
  return {
    config: { ...masked, triggerOn, timeoutSeconds, redirectIsDelivered },
    missing: [...maskedOf(masked), 'the signing secret'],
    label: new URL(url).host,
  };
}

function ofCustomRequest(stored: CustomRequestConfig): Outline {
  const config = customSource.present(stored, { mayConfigure: false });
  const missing = maskedOf(config);
  if (config.basicAuth) missing.push('the user name and password');
  mapStrings(config.body, (text, path) => {
    if (text === MASK) missing.push(`${path.join('.')} in the body`);
    return text;
  });
  return { config, missing, label: new URL(hidden(stored.url)).host };
}

function ofPreset(stored: StoredPreset): Outline {
  const { title, inputs: declared } = PRESETS[stored.preset];
  const secrets = declared.filter(({ type }) => type === 'secret');
  const inputs: PresetInputs = { ...stored.inputs };
  for (const { name } of secrets) inputs[name] = MASK;
  return { config: { ...stored, inputs }, missing: secrets.map(({ label }) => `“${label}”`), label: title };
}

function ofRequest({ formerUrls, ...stored }: StoredRequest): Outline {
  const outline = 'preset' in stored ? ofPreset(stored as StoredPreset) : ofCustomRequest(stored);
  return withoutKeysInTemplates(outline, stored);
}

/** A new kind fails the type check until it is listed. A provider's secrets are in its connection. */
const OUTLINES: Record<DestinationKindName, (config: never) => Outline> = {
  email: whole,
  hubspot: whole,
  sheets: whole,
  notion: whole,
  slack: (config: object) => withoutKeysInTemplates({ ...whole(config), label: 'Slack' }, config),
  request: ofRequest,
  webhook: ofWebhook,
};

/** Undefined for what is no config of that kind. */
export function outlineOf(kind: DestinationKindName, config: unknown): Outline | undefined {
  try {
    return OUTLINES[kind](config as never);
  } catch {
    return undefined;
  }
}
