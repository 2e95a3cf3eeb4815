// How a theme dresses the pages that Waybill serves. `hosted.css` has the rules that these classes and values feed.
import { isMidTone, luminanceOf, schemeOfColours, stylesOf, type Scheme } from './palettes';
import type { Theme } from './theme';

/** Without one, a page follows the respondent's device. */
export function fixedSchemeOf(theme: Theme): Scheme | undefined {
  return schemeOfColours(theme) ?? (theme.colorScheme === 'auto' ? undefined : theme.colorScheme);
}

export function contrastOf(one: string, other: string): number {
  const [a, b] = [luminanceOf(one) + 0.05, luminanceOf(other) + 0.05];
  return Math.max(a / b, b / a);
}

export function pageClassesOf(theme: Theme): string[] {
  const { pageColor, pagePattern, pageImage, cover } = theme;
  const scheme = fixedSchemeOf(theme);
  const classes = [
    'hosted',
    scheme && `hosted-${scheme}`,
    isMidTone(theme) && 'hosted-mid-tone',
    // Text never lies on a page's own background, which can be anything.
    (pageColor ?? pagePattern ?? pageImage) ? 'hosted-on-card' : 'hosted-open',
    pagePattern && `hosted-${pagePattern}`,
    cover && 'hosted-covered',
  ];
  return classes.flatMap((name) => name || []);
}

/** CSS properties by name. The font comes last, since a quote that its author left open takes what follows with it. */
export function pagePropertiesOf(theme: Theme, scheme: Scheme): Record<string, string> {
  const values = { ...(theme.pageColor && { color: theme.pageColor }), ...stylesOf(theme, scheme) };
  return Object.fromEntries(Object.entries(values).map(([name, value]) => [`--page-${name}`, value]));
}
