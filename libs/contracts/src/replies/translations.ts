import { z } from 'zod';

export const translationSchema = z.object({ title: z.string().optional() }).meta({ id: 'Translation' });
