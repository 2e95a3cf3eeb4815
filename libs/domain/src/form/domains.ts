import { httpUrl, isDomain, plainAddress } from './addresses';

/**
 * The domains in a text as people type or paste them: `@Acme.com`, `https://www.acme.com/about`, `*.acme.com` or an
 * address, with commas, semicolons or spaces between. A top-level domain keeps its dot, as in `.edu`.
 */
export function domainsIn(text: string): string[] {
  return text.split(/[\s,;，、；]+/).flatMap((typed) => {
    const host = plainAddress(typed)
      .replace(/^["'<([]+|["'>)\]]{1,5}$/g, '')
      .replace(/^(?:https?:\/\/|mailto:)/, '')
      .replace(/[/?#:].*/, '');
    const name = host.slice(host.lastIndexOf('@') + 1).replace(/^\*(?=\.)|\.$/g, '');
    return name.replace(/^(?:www)?\.(?=[^.]+\.)/, '') || [];
  });
}

export function isRuleDomain(name: string): boolean {
  return name.length <= 253 && isDomain(name.startsWith('.') ? `a${name}` : name) && !/\.\d+$/.test(name);
}

/** So that `müller.de` and `xn--mller-kva.de` are one domain. */
export function asciiDomain(name: string): string {
  return /^[ -~]*$/.test(name) ? name : (httpUrl(`http://${name}`)?.hostname ?? name);
}

/** How many labels long the closest of `list` is that is this domain or one above it, or 0. */
export function closestDomain(domain: string, list: readonly string[] = []): number {
  const dotted = `.${asciiDomain(domain)}`;
  let closest = 0;
  for (const entry of list) {
    const name = asciiDomain(entry.replace(/^\./, ''));
    if (dotted.endsWith(`.${name}`)) closest = Math.max(closest, name.split('.').length);
  }
  return closest;
}
