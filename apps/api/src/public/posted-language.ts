import { comparableName, LANGUAGE_NAME } from '@waybill/domain';
import type { FastifyRequest } from 'fastify';
import { FormBody } from '../http/decode-post';
import { wantedLanguages } from './wanted-languages';

/** The languages that a plain post asks for, best first. A body that is still to be read names none. */
export function postedLanguages(request: FastifyRequest, body: unknown = request.body): string[] {
  const entries = body instanceof FormBody ? body.entries : Object.entries(Object(body) as object);
  const [, given] =
    entries.findLast(([name, value]) => value && comparableName(name) === LANGUAGE_NAME) ?? [];
  return wantedLanguages(request, typeof given === 'string' ? given : undefined);
}
