export const LAYOUTS = ['steps', 'one_at_a_time'] as const;
export const PAGE_PATTERNS = ['glow', 'dots', 'grid'] as const;
/** The members of a theme that name an uploaded image. */
export const THEME_IMAGES = ['logo', 'cover', 'pageImage'] as const;
export type ThemeImage = (typeof THEME_IMAGES)[number];

export interface Theme {
  /** Colours are `#rrggbb`. */
  accent?: string;
  background?: string;
  text?: string;
  /** Corner radius in pixels. */
  radius?: number;
  /** A CSS font-family list. */
  font?: string;
  colorScheme?: 'auto' | 'light' | 'dark';
  /** By default each step shows all its questions. */
  layout?: (typeof LAYOUTS)[number];
  /** An image is the `name` that its upload was answered with. */
  logo?: string;
  /** Whose logo it is, for those who cannot see it. */
  logoAlt?: string;
  cover?: string;
  /** What lies behind the form on the pages that Waybill serves. An image covers the colour and the pattern. */
  pageColor?: string;
  pagePattern?: (typeof PAGE_PATTERNS)[number];
  pageImage?: string;
}

/** Whether the form itself shows an image. */
export function isBranded({ logo, cover }: Theme = {}): boolean {
  return Boolean(logo ?? cover);
}

export function asksOneAtATime({ layout }: Theme = {}): boolean {
  return layout === 'one_at_a_time';
}
