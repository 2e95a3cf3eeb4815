import { fixedSchemeOf, pagePropertiesOf, stylesOf, type Scheme, type Theme } from '@waybill/domain';

/** Paints a page in its theme before any script runs. The theme's schema admits nothing that could end the element. */
export function pageStyleOf(theme: Theme): string {
  const fixed = fixedSchemeOf(theme);
  const ruleOf = (properties: Record<string, string>) =>
    `.hosted{${Object.entries(properties)
      .map((pair) => pair.join(':'))
      .join(';')}}`;
  const rule = (scheme: Scheme, font?: string) => ruleOf(pagePropertiesOf({ ...theme, font }, scheme));
  if (fixed) return rule(fixed, theme.font);
  // The font is named once, at the very end: a quote that its author left open would take the dark colours with it.
  const dark = `@media(prefers-color-scheme:dark){${rule('dark')}}`;
  return `${rule('light')}${dark}${ruleOf({ '--page-font': stylesOf(theme, 'light').font })}`;
}

/** The tab's icon of a form without a logo: three lines of a form, on its accent. */
export function plainIconOf(theme: Theme): string {
  const { accent, 'accent-text': ink } = stylesOf(theme, fixedSchemeOf(theme) ?? 'light');
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 32 32"><rect width="32" height="32" rx="8" fill="${accent}"/><path d="M9 10h14M9 16h14M9 22h8" stroke="${ink}" stroke-width="3" stroke-linecap="round"/></svg>`;
  return `data:image/svg+xml,${encodeURIComponent(svg)}`;
}
