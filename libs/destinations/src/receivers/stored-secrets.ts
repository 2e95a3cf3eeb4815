import { MASK, Refusal, type FieldProblem, type WebhookConfig } from '@waybill/contracts';
import { MASKED_PATH, SECRET_PARAMETER } from './masking';

type Secrets = Pick<WebhookConfig, 'url' | 'headers'>;
/** Gives the stored value that stands behind a mask, or notes why it cannot. */
type Restore = (what: string, stored: string | undefined) => string;

function restoreUrl(address: string, stored: string | undefined, restore: Restore): string {
  const url = new URL(address);
  const before = stored ? new URL(stored) : undefined;
  if (url.href === url.origin + MASKED_PATH) return restore('the whole address', stored);
  // What was typed beside a mask that stands for a lost path is no address either.
  if (!stored && url.pathname.includes(MASK)) return restore('the whole address', undefined);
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
 * Puts stored values behind their masks, so that the rest can be corrected without retyping them. They were
 * entrusted to one origin: otherwise whoever may edit the address could read them at a server of their own.
 */
export class StoredSecrets {
  readonly problems: FieldProblem[] = [];
  private readonly hasMoved: boolean;

  constructor(
    private readonly typedUrl: string,
    private readonly storedUrl: string | undefined,
  ) {
    this.hasMoved = storedUrl !== undefined && new URL(storedUrl).origin !== new URL(typedUrl).origin;
  }

  private restore(field: string, what: string, stored: string | undefined): string {
    if (stored !== undefined && !this.hasMoved) return stored;
    const message =
      stored === undefined
        ? `There is no stored value behind ${MASK}. Enter ${what}.`
        : `Enter ${what} again. A stored secret is never sent to another host, port or scheme.`;
    this.problems.push({ field, message });
    return MASK;
  }

  /** A mask that someone has typed into stands for nothing. */
  value(field: string, what: string, typed: string, stored: string | undefined): string {
    return typed.includes(MASK) ? this.restore(field, what, typed === MASK ? stored : undefined) : typed;
  }

  url(): string {
    return restoreUrl(this.typedUrl, this.storedUrl, (what, stored) =>
      this.restore('config.url', what, stored),
    );
  }

  headers(typed: Secrets['headers'], stored: Secrets['headers'] = {}): Secrets['headers'] {
    const values = new Map(Object.entries(stored).map(([name, value]) => [name.toLowerCase(), value]));
    return Object.fromEntries(
      Object.entries(typed).map(([name, value]) => [
        name,
        this.value(`config.headers.${name}`, `the value of ${name}`, value, values.get(name.toLowerCase())),
      ]),
    );
  }
}

export function withStoredSecrets(typed: Secrets, stored: Secrets | null): Secrets {
  const secrets = new StoredSecrets(typed.url, stored?.url);
  const restored = { url: secrets.url(), headers: secrets.headers(typed.headers, stored?.headers) };
  if (secrets.problems.length > 0) throw Refusal.invalid(secrets.problems);
  return restored;
}
