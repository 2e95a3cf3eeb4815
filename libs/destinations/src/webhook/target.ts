import type { ReceivedResponse, WebhookConfig } from '@waybill/contracts';
import { loginHeader } from '../http/url-login';
import { echoMask, maskHeaders, maskUrl, secretsInHeader, secretsInUrl } from '../receivers/masking';
import { withoutPrefix, type SigningSecrets } from './signing';

/** Where a webhook's requests go, and what its transcripts may show of that. */
interface Target {
  url: URL;
  secret: Record<string, string>;
  masked: { url: string; headers: Record<string, string> };
  /** All that must not be shown when it comes back. */
  secrets: string[];
  maskEchoes: (response: ReceivedResponse) => ReceivedResponse;
}

/** The custom headers, and the URL's user and password as Basic authentication. */
function secretHeaders(url: URL, custom: Record<string, string>): Record<string, string> {
  return {
    ...loginHeader(url),
    ...Object.fromEntries(Object.entries(custom).map(([name, value]) => [name.toLowerCase(), value])),
  };
}

/** A window of requests shares one reading of the settings. */
const targets = new WeakMap<WebhookConfig, Target>();

export function targetOf(config: WebhookConfig & { secrets: SigningSecrets }): Target {
  const known = targets.get(config);
  if (known) return known;
  const url = new URL(config.url);
  const secret = secretHeaders(url, config.headers);
  const { current, retired } = config.secrets;
  const secrets = [
    ...[current, ...retired.map((each) => each.secret)].flatMap((each) => [each, withoutPrefix(each)]),
    ...Object.values(secret).flatMap(secretsInHeader),
    ...secretsInUrl(url),
  ];
  const target = {
    url,
    secret,
    masked: { url: maskUrl(config.url), headers: maskHeaders(secret) },
    secrets,
    maskEchoes: echoMask(secrets),
  };
  targets.set(config, target);
  return target;
}
