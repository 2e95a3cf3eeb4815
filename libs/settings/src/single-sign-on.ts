import { z } from 'zod';
import { isHostName, list, url } from './values';

/** The operator's client at an OpenID Connect provider. */
export interface SingleSignOnSettings {
  issuer: string;
  clientId: string;
  clientSecret: string;
  /** What people call the provider, as in "Continue with Okta". */
  label: string;
  /** Addresses here count as verified when the provider does not say whether they are. */
  trustedDomains: string[];
}

const LOOPBACK = /^(localhost|127(\.\d+){3}|\[::1\])$/;
/** These stand for all of Microsoft's customers, so they are nobody's issuer. */
const ANY_TENANT = /^https:\/\/login\.microsoftonline\.com\/(common|organizations|consumers)(\/|$)/i;

const issuer = url(/^https?$/, 'https://login.example.com')
  .transform((text) => new URL(text))
  .refine(
    ({ protocol, hostname }) => protocol === 'https:' || LOOPBACK.test(hostname),
    'must begin with https://, unless the provider is on this machine',
  )
  .refine(
    ({ href, origin, pathname }) => href === origin + pathname && !pathname.includes('/.well-known/'),
    'must be the issuer alone, without /.well-known/…, a login or a query',
  )
  .refine(({ href }) => !ANY_TENANT.test(href), 'must name your own Directory (tenant) ID')
  .transform(({ href }) => href);

export const singleSignOnVariables = {
  WAYBILL_OIDC_ISSUER: issuer.optional(),
  WAYBILL_OIDC_CLIENT_ID: z.string().optional(),
  WAYBILL_OIDC_CLIENT_SECRET: z.string().optional(),
  WAYBILL_OIDC_LABEL: z.string().max(30, 'must be 30 characters or fewer').default('single sign-on'),
  WAYBILL_OIDC_TRUSTED_DOMAINS: list(
    (entry) => isHostName(entry) && entry.includes('.'),
    'a domain such as example.com',
  ),
};
type Variable = keyof typeof singleSignOnVariables;

export const SINGLE_SIGN_ON_PAIRS: [Variable, Variable][] = [
  ['WAYBILL_OIDC_ISSUER', 'WAYBILL_OIDC_CLIENT_ID'],
  ['WAYBILL_OIDC_CLIENT_ID', 'WAYBILL_OIDC_CLIENT_SECRET'],
];

export function singleSignOnSettings({
  WAYBILL_OIDC_ISSUER: issuer,
  WAYBILL_OIDC_CLIENT_ID: clientId,
  WAYBILL_OIDC_CLIENT_SECRET: clientSecret,
  WAYBILL_OIDC_LABEL: label,
  WAYBILL_OIDC_TRUSTED_DOMAINS: trustedDomains,
}: z.output<z.ZodObject<typeof singleSignOnVariables>>): SingleSignOnSettings | undefined {
  if (!issuer || !clientId || !clientSecret) return undefined;
  return { issuer, clientId, clientSecret, label, trustedDomains };
}
