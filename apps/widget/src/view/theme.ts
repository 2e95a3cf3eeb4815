import { isMidTone, schemeOfColours, stylesOf, type Scheme, type Theme } from '@waybill/domain';

export const prefersDark = matchMedia('(prefers-color-scheme: dark)');

/** Each value yields to the host page's `--waybill-…` property of the same name. */
export function applyTheme(root: HTMLElement, host: HTMLElement, theme: Theme = {}): void {
  const scheme = schemeOfColours(theme) ?? chosenScheme(theme, host);
  root.className = `root ${scheme}${isMidTone(theme) ? ' mid' : ''}`;
  // Set through the object model, which a Content Security Policy allows, unlike a style attribute.
  root.style.colorScheme = scheme;
  for (const [name, value] of Object.entries(stylesOf(theme, scheme))) {
    root.style.setProperty(`--_${name}`, `var(--waybill-${name}, ${value})`);
  }
}

/** Left to itself, the form is dark only on a page that says it can be. */
function chosenScheme({ colorScheme }: Theme, host: HTMLElement): Scheme {
  const offered = colorScheme === 'auto' ? 'light dark' : (colorScheme ?? getComputedStyle(host).colorScheme);
  return offered.includes('dark') && (prefersDark.matches || !offered.includes('light')) ? 'dark' : 'light';
}
