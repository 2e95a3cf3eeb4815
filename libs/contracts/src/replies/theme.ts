import { LAYOUTS, PAGE_PATTERNS } from '@waybill/domain';
import { z } from 'zod';

export const themeSchema = z
  .object({
    accent: z.string().describe('Colours are `#rrggbb`.'),
    background: z.string(),
    text: z.string(),
    radius: z.number().describe('Corner radius in pixels.'),
    font: z.string().describe('A CSS font-family list.'),
    colorScheme: z.enum(['auto', 'light', 'dark']),
    layout: z.enum(LAYOUTS).describe('By default each step shows all its questions.'),
    logo: z.string().describe('An image is the `name` that its upload was answered with.'),
    logoAlt: z.string().describe('Whose logo it is, for those who cannot see it.'),
    cover: z.string(),
    pageColor: z.string().describe('What lies behind the form on the pages that Waybill serves.'),
    pagePattern: z.enum(PAGE_PATTERNS),
    pageImage: z.string().describe('It covers `pageColor` and `pagePattern`.'),
  })
  .partial()
  .meta({ id: 'Theme' });
