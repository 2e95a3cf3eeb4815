import {
  bestLanguage,
  comparableName,
  isTranslated,
  LANGUAGE_NAME,
  languagesOf,
  type FormDefinition,
} from '@waybill/domain';
import type { FastifyRequest } from 'fastify';
import { FormBody } from '../http/decode-post';
import { namedLanguages, wantedLanguages } from './wanted-languages';

function languageIn(body: unknown): string | undefined {
  const entries = body instanceof FormBody ? body.entries : Object.entries(Object(body) as object);
  const [, given] =
    entries.findLast(([name, value]) => value && comparableName(name) === LANGUAGE_NAME) ?? [];
  return typeof given === 'string' ? given : undefined;
}

/** The languages that a plain post asks for, best first. A body that is still to be read names none. */
export function postedLanguages(request: FastifyRequest, body: unknown = request.body): string[] {
  return wantedLanguages(request, languageIn(body));
}

/** A page that names none of the form's languages may be in any of them, whatever its visitor's browser prefers. */
export function possiblePageLanguages(
  request: FastifyRequest,
  written: FormDefinition,
): string[] | undefined {
  if (!isTranslated(written)) return undefined;
  const offered = languagesOf(written);
  return bestLanguage(offered, namedLanguages(request, languageIn(request.body))) ? undefined : offered;
}
