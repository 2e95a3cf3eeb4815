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
}

/** Whether it shows more than colours and a font. */
export function isBranded(_theme: Theme = {}): boolean {
  return false;
}

export function asksOneAtATime(_theme: Theme = {}): boolean {
  return false;
}
