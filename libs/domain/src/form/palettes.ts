import type { Theme } from './theme';

export type Scheme = 'light' | 'dark';

const PALETTES = {
  light: { accent: '#4f46e5', background: '#ffffff', text: '#17191f', error: '#b42318' },
  dark: { accent: '#a5a0ff', background: '#191b21', text: '#eceef2', error: '#ff9c94' },
};

/** WCAG's relative luminance. */
export function luminanceOf(colour: string): number {
  return [0.2126, 0.7152, 0.0722].reduce((sum, weight, index) => {
    const channel = parseInt(colour.slice(1 + 2 * index, 3 + 2 * index), 16) / 255;
    return sum + weight * (channel <= 0.04045 ? channel / 12.92 : ((channel + 0.055) / 1.055) ** 2.4);
  }, 0);
}

/** Whether white has more contrast on this colour than black. */
const isDark = (colour: string) => luminanceOf(colour) < 0.179;
const inkOn = (colour: string) => (isDark(colour) ? '#ffffff' : '#000000');

/** Neither pale nor deep, so that only black or white can be read on it. */
export function isMidTone({ background }: Theme): boolean {
  return !!background && Math.abs(luminanceOf(background) - 0.37) < 0.34;
}

/** The scheme that a theme's own colours call for, if it has any. */
export function schemeOfColours({ background, text }: Theme): Scheme | undefined {
  const colour = background ?? text;
  if (colour) return isDark(colour) === !!background ? 'dark' : 'light';
  return undefined;
}

/** A theme with its gaps filled, as CSS values by the names of the `--waybill-…` properties. */
export function stylesOf(theme: Theme, scheme: Scheme) {
  const { background = PALETTES[scheme].background } = theme;
  const ink = inkOn(background);
  const palette = isMidTone(theme) ? { accent: ink, text: ink, error: ink } : PALETTES[scheme];
  const { accent = palette.accent, text = palette.text, radius = 8, font } = theme;
  return {
    accent,
    'accent-text': inkOn(accent),
    background,
    text,
    error: palette.error,
    radius: `${radius}px`,
    font: `${font ? `${font}, ` : ''}system-ui, sans-serif`,
  };
}
