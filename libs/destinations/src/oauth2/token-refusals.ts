// Why a token server gave no token. Summaries reach alerts, so of its words they hold only the error's code.
import { ERROR_LENGTH_LIMIT } from '@waybill/domain';
import { z } from 'zod';
import { rateLimited, unusableCredential, type Failure } from '../connections/failures';
import type { ProviderReply } from '../connections/provider-messages';
import type { TextMask } from '../echoes/text-mask';
import { OAUTH2 } from './oauth2-provider';

/** RFC 6749's and RFC 8707's codes for a request that will never work, and those of Salesforce and Auth0. */
const REFUSED =
  /^(invalid_(request|client(_id|_credentials)?|grant|scope|target|resource|app_access)|unauthorized(_client)?|unsupported_grant_type|access_denied|inactive_(user|org))$/;

const saidSchema = z
  .object({
    error: z
      .string()
      .regex(/^\w{1,50}$/)
      .catch(''),
    error_description: z.string().catch(''),
  })
  .catch({ error: '', error_description: '' });

export function tokenServerDown(code: string, summary: string): Failure {
  const advice = 'Check that the token server is running and that the token URL is right. Then retry.';
  return { type: 'retry', problem: { code: `token_${code}`, summary, advice } };
}

export function whyNoToken(host: string, reply: ProviderReply, mask: TextMask): Failure {
  const { status } = reply;
  const said = saidSchema.parse(reply.json);
  const error = mask(said.error);
  const words = mask(said.error_description).replace(/\s+/g, ' ').trim();
  const detail = words ? `It said: ${words.slice(0, ERROR_LENGTH_LIMIT)}` : undefined;
  const server = `The token server at ${host}`;

  // Salesforce tells of its hourly limit on sign-ins as an `invalid_grant`.
  if (status === 429 || /rate exceeded/i.test(words)) return rateLimited({ title: server }, reply);
  if (status === 401 || (status < 500 && REFUSED.test(error))) {
    const summary = `${server} refused the client's credentials (${error || `HTTP ${status}`}).`;
    const title = `the ${OAUTH2.title}`;
    return { ...unusableCredential({ title }, error || `http_${status}`, summary), detail };
  }
  if (status < 300) return { ...tokenServerDown('missing', `${server} answered without a token.`), detail };
  const answer = status < 400 ? `a redirect (HTTP ${status}), which is never followed` : `HTTP ${status}`;
  return { ...tokenServerDown(`http_${status}`, `${server} answered ${answer}.`), detail };
}
