import { z } from 'zod';
import { text } from './definition-parts';

const colour = z.string().regex(/^#[\da-f]{6}$/i, 'Use a colour like #4f46e5.');

export const themeSchema = z
  .object({
    accent: colour,
    background: colour,
    text: colour,
    radius: z.number().min(0).max(32),
    font: text(200).regex(/^[\p{L}\p{N} ,'"_-]*$/u, 'List font names, separated by commas.'),
    colorScheme: z.enum(['auto', 'light', 'dark']),
  })
  .partial();
