import type { FastifyRequest } from 'fastify';
import Negotiator from 'negotiator';

/** Far more than any browser sends. */
const LONGEST_LIST = 500;

/**
 * The languages that a request asks for, best first, for `inLanguage`: those `given`, then `?lang=`, then the browser's.
 * Each may be one tag, or a list as in Accept-Language.
 */
export function wantedLanguages(request: FastifyRequest, given?: string | string[]): string[] {
  return [...namedLanguages(request, given), ...languagesIn(request.headers['accept-language'])];
}

/** Those that a page or a link asks for, without the browser's. */
export function namedLanguages(request: FastifyRequest, given?: string | string[]): string[] {
  const { lang } = (request.query ?? {}) as { lang?: string | string[] };
  return [given, lang].flatMap(languagesIn);
}

function languagesIn(list?: string | string[]): string[] {
  const text = String(list ?? '').slice(0, LONGEST_LIST);
  return text ? new Negotiator({ headers: { 'accept-language': text } }).languages() : [];
}
