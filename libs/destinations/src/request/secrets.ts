// What in a request counts as a secret.
import { MASK, type JsonValue } from '@waybill/contracts';
import { loginHeader } from '../http/url-login';
import { secretsInHeader, secretsInUrl } from '../receivers/masking';
import { hasLiquid } from '../templates/liquid';
import { fixedParts, hidden } from './address';
import { mapStrings } from './body';
import type { RequestPlan } from './plan';

const OPEN_HEADERS = /^(accept|content-type|user-agent)$/i;
const ONE_NAME = /^\{\{\s*[a-z][\w.]*\s*\}\}$/i;
const SECRET_MEMBER = /(token|secret|password|passwd|(api|access|auth|private|routing|secret)[_-]?key)$/i;
const SIGNING_KEY = /(\|\s*hmac_sha256\s*:\s*)(?:'(?:\\.|[^'\\])*'|"(?:\\.|[^"\\])*")/gs;

export function isSecretHeader(name: string, value: string): boolean {
  return !OPEN_HEADERS.test(name) && !ONE_NAME.test(value);
}

/** Some APIs take their key in the body. A short `key` is more likely a name, such as that of a project. */
export function isSecretMember(path: string[], text: string): boolean {
  const name = path.at(-1) ?? '';
  if (text === '' || hasLiquid(text)) return false;
  return SECRET_MEMBER.test(name) || (/^key$/i.test(name) && /^(?=.*\d)\S{20,}$/.test(text));
}

export function secretsInBody(body: JsonValue): string[] {
  const secrets: string[] = [];
  mapStrings(body, (text, path) => {
    if (isSecretMember(path, text)) secrets.push(text);
    return text;
  });
  return secrets;
}

/** The key that a template signs with, for someone who may not change it. */
export function withoutSigningKeys(template: string): string {
  return template.replace(SIGNING_KEY, `$1'${MASK}'`);
}

export function maskedIn(text: string, secrets: string[] = []): string {
  const spellings = secrets
    .filter(Boolean)
    .flatMap((secret) => [secret, encodeURIComponent(secret.toWellFormed())]);
  return spellings.reduce((masked, secret) => masked.replaceAll(secret, MASK), text);
}

/** All that must not be shown when it comes back. */
export function secretsOf({
  url,
  atConnection,
  headers,
  secrets = [],
  bodySecrets = [],
}: RequestPlan): string[] {
  const address = atConnection ? undefined : new URL(hidden(url));
  const values = Object.values({ ...(address && loginHeader(address)), ...headers });
  return [
    ...secrets,
    ...bodySecrets,
    ...values.flatMap((value) => fixedParts(hidden(value))).flatMap(secretsInHeader),
    ...(address ? secretsInUrl(address).flatMap(fixedParts) : []),
  ];
}
