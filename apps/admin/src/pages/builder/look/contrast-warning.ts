import { contrastOf, fixedSchemeOf, stylesOf, type Scheme, type Theme } from '@waybill/domain';

/** The ratios of WCAG 2.2 AA. */
const FOR_TEXT = 4.5;
const FOR_CONTROLS = 3;

/** Why some respondents could not make out a form in these colours, if that is so. */
export function contrastWarning(theme: Theme): string | undefined {
  const fixed = fixedSchemeOf(theme);
  const schemes: Scheme[] = fixed ? [fixed] : ['light', 'dark'];
  for (const scheme of schemes) {
    const { text, accent, background } = stylesOf(theme, scheme);
    if (contrastOf(text, background) < FOR_TEXT)
      return 'The text is hard to read on this background. Leave it automatic, or choose a colour further from the background.';
    if (contrastOf(accent, background) >= FOR_CONTROLS) continue;
    return fixed
      ? 'The accent is hard to see on this background, and it marks where the keyboard is. Choose a colour further from the background.'
      : `The accent is hard to see on a device that is set to ${scheme}. Choose another, or choose a background.`;
  }
  return undefined;
}
