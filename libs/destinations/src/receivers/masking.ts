import { unescape } from 'node:querystring';
import { MASK, type ReceivedResponse } from '@waybill/contracts';
import { textMask, type TextMask } from '../echoes/text-mask';

/** Its first group is the name, with the `?` or `&` before it and the `=` after; its second is the value. */
export const SECRET_PARAMETER =
  /([?&][^=&#]*?(?:token|secret|key|sig|signature|password|pass|auth|code)=)([^&#]+)/gi;
export const MASKED_PATH = `/${MASK}`;

/** Hides the password, and query values whose names say that they are secret. */
export function maskUrl(address: string, isSecret: (value: string) => boolean = () => true): string {
  const url = new URL(address);
  if (url.password) url.password = MASK;
  else if (url.username) url.username = MASK;
  return url.href.replace(SECRET_PARAMETER, (whole, name: string, value: string) =>
    isSecret(value) ? name + MASK : whole,
  );
}

/** Leaves only the origin. At Zapier, Make, n8n and their like, whoever knows the path can post to it. */
export function maskAllButOrigin(address: string): string {
  const { origin, href } = new URL(address);
  return href === `${origin}/` ? href : origin + MASKED_PATH;
}

export function maskHeaders(headers: Record<string, string>): Record<string, string> {
  return Object.fromEntries(Object.keys(headers).map((name) => [name, MASK]));
}

export function secretsInUrl(url: URL): string[] {
  const values = [...url.href.matchAll(SECRET_PARAMETER)].map(([, , value = '']) => value);
  return [url.password || url.username, ...values].flatMap((secret) => [secret, unescape(secret)]);
}

/** The value and the parts that may come back alone: a token without its scheme, one of a list, a cookie, a decoded login. */
export function secretsInHeader(value: string): string[] {
  const credentials = value.split(' ').at(-1) ?? '';
  const listed = value.split(/[,;:]/).map((part) => part.trim().split(' ').at(-1) ?? '');
  const assigned = [...value.matchAll(/=\s*"?([^\s",;]+)/g)].map(([, each = '']) => each);
  const login = /^basic /i.test(value) ? Buffer.from(credentials, 'base64').toString() : '';
  const [user = '', ...rest] = login.split(':');
  const password = rest.join(':');
  // Some services take their key as the user, with a dummy for the password.
  return [value, credentials, ...listed, ...assigned, login, password.length > 1 ? password : user];
}

export function maskResponse(response: ReceivedResponse, mask: TextMask): ReceivedResponse {
  const headers = Object.entries(response.headers).map(
    ([name, value]) => [name, name === 'set-cookie' ? MASK : mask(value)] as const,
  );
  return { ...response, headers: Object.fromEntries(headers), body: mask(response.body, response.truncated) };
}

export function echoMask(secrets: string[]): (response: ReceivedResponse) => ReceivedResponse {
  const mask = textMask(secrets);
  return (response) => maskResponse(response, mask);
}
