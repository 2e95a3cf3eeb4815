import { MASK, Refusal, type FieldProblem, type WebhookConfig } from '@waybill/contracts';
import { MASKED_PATH, SECRET_PARAMETER } from './masking';

type Secrets = Pick<WebhookConfig, 'url' | 'headers'>;
/** Gives the stored value that stands behind a mask, or notes why it cannot. */
type Restore = (what: string, stored: string | undefined) => string;

function restoreUrl(address: string, stored: string | undefined, restore: Restore): string {
  const url = new URL(address);
  const before = stored ? new URL(stored) : undefined;
  if (url.href === url.origin + MASKED_PATH) return restore('the whole address', stored);
  if (url.password === MASK) url.password = restore("the address's password", before?.password || undefined);
  // With a password beside it, the user would be shown.
  if (url.username === MASK)
    url.username = restore("the address's user", (!url.password && before?.username) || undefined);

  const values = new Map<string, string[]>();
  for (const [, name = '', value = ''] of stored?.matchAll(SECRET_PARAMETER) ?? [])
    values.set(name.slice(1), [...(values.get(name.slice(1)) ?? []), value]);
  return url.href.replace(SECRET_PARAMETER, (whole, name: string, value: string) => {
    const storedValue = values.get(name.slice(1))?.shift();
    return value === MASK ? name + restore(`the value of ${name.slice(1, -1)}`, storedValue) : whole;
  });
}

/**
 * Puts the stored values behind their masks, so that the rest can be corrected without retyping them. They were
 * entrusted to one origin: otherwise whoever may edit the address could read them at a server of their own.
 */
export function withStoredSecrets(typed: Secrets, stored: Secrets | null): Secrets {
  const hasMoved = stored !== null && new URL(stored.url).origin !== new URL(typed.url).origin;
  const problems: FieldProblem[] = [];
  const restoreAt =
    (field: string): Restore =>
    (what, value) => {
      if (value !== undefined && !hasMoved) return value;
      const message =
        value === undefined
          ? `There is no stored value behind ${MASK}. Enter ${what}.`
          : `Enter ${what} again. A stored secret is never sent to another host, port or scheme.`;
      problems.push({ field, message });
      return MASK;
    };

  const url = restoreUrl(typed.url, stored?.url, restoreAt('config.url'));
  const values = new Map(
    Object.entries(stored?.headers ?? {}).map(([name, value]) => [name.toLowerCase(), value]),
  );
  const headers = Object.entries(typed.headers).map(([name, value]): [string, string] => [
    name,
    value.includes(MASK)
      ? restoreAt(`config.headers.${name}`)(
          `the value of ${name}`,
          value === MASK ? values.get(name.toLowerCase()) : undefined,
        )
      : value,
  ]);
  if (problems.length > 0) throw Refusal.invalid(problems);
  return { url, headers: Object.fromEntries(headers) };
}
