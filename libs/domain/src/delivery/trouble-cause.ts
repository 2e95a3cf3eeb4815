/** Why deliveries are not arriving, broadly enough that one outage has one cause however its errors vary. */
export const TROUBLE_CAUSES = [
  'unavailable',
  'rate_limited',
  'access',
  'certificate',
  'not_found',
  'rejected',
  'other',
  'stalled',
  'paused',
] as const;
export type TroubleCause = (typeof TROUBLE_CAUSES)[number];

/** By a problem's code; the first match wins. */
const CAUSE_OF_CODES: [TroubleCause, RegExp][] = [
  ['unavailable', /^(http_(5\d\d|408)|(mail_)?(timed_out|name_not_found|connection_\w+))$/],
  ['unavailable', /^(unreachable|network_error|not_http|unreadable_reply|proxy_not_passed)$/],
  ['unavailable', /^(service_unavailable|request_timeout|fatal_error|conflict_error)$/],
  ['unavailable', /^mail_(unconfirmed|server_fault|turned_away|deferred)$/],
  ['rate_limited', /^(http_429|rate_limited|mail_throttled|mail_sending_limit)$/],
  ['access', /^(http_40[137]|oauth_client|not_shared|restricted_resource)$/],
  ['access', /^mail_(login_\w+|token_unavailable|account_refused|relay_refused|sender_refused)$/],
  ['certificate', /^(certificate_\w+|(mail_)?tls_failed)$/],
  ['not_found', /^(http_(404|405|410)|redirected|(object_|channel_)?not_found|tab_gone|in_trash)$/],
  ['rejected', /^(http_4\d\d|\w+_(refused|rejected)|validation_error|invalid_\w+)$/],
];

export function causeOfCode(code: string): TroubleCause {
  return CAUSE_OF_CODES.find(([, codes]) => codes.test(code))?.[0] ?? 'other';
}

const TITLES: Record<TroubleCause, (target: string) => string> = {
  unavailable: (target) => `Outage at ${target}`,
  rate_limited: (target) => `Rate limit at ${target}`,
  access: (target) => `No access to ${target}`,
  certificate: (target) => `No secure connection to ${target}`,
  not_found: (target) => `Moved or missing at ${target}`,
  rejected: (target) => `Turned down by ${target}`,
  other: (target) => `Not arriving at ${target}`,
  stalled: (target) => `Stalled on the way to ${target}`,
  paused: (target) => `Paused for ${target}`,
};

/** A group's heading, on the page and in a mail. It stays true after the other side has recovered. */
export function troubleTitle(cause: TroubleCause, target: string): string {
  return TITLES[cause](target);
}
