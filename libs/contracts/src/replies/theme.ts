import { z } from 'zod';

export const themeSchema = z
  .object({
    accent: z.string().describe('Colours are `#rrggbb`.'),
    background: z.string(),
    text: z.string(),
    radius: z.number().describe('Corner radius in pixels.'),
    font: z.string().describe('A CSS font-family list.'),
    colorScheme: z.enum(['auto', 'light', 'dark']),
  })
  .partial()
  .meta({ id: 'Theme' });
