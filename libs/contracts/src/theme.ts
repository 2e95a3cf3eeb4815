import { IMAGE_NAME, LAYOUTS, PAGE_PATTERNS } from '@waybill/domain';
import { z } from 'zod';
import { text } from './definition-parts';

const colour = z.string().regex(/^#[\da-f]{6}$/i, 'Use a colour like #4f46e5.');
const image = z.string().regex(IMAGE_NAME, 'Upload the image, and use the `name` in the reply.');

export const themeSchema = z
  .object({
    accent: colour,
    background: colour,
    text: colour,
    radius: z.number().min(0).max(32),
    font: text(200).regex(/^[\p{L}\p{N} ,'"_-]*$/u, 'List font names, separated by commas.'),
    colorScheme: z.enum(['auto', 'light', 'dark']),
    layout: z.enum(LAYOUTS),
    logo: image,
    logoAlt: text(200),
    cover: image,
    pageColor: colour,
    pagePattern: z.enum(PAGE_PATTERNS),
    pageImage: image,
  })
  .partial();
