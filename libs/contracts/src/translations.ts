import { z } from 'zod';
import { line } from './definition-parts';

export const languageSchema = z
  .string()
  .regex(/^[a-z]{2,3}(?:-[a-z\d]{1,8}){0,4}$/i, 'Use a language tag like "de" or "pt-BR".');

export const translationsSchema = z.record(languageSchema, z.object({ title: line.optional() }));
