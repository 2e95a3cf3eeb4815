import { Refusal } from '@waybill/contracts';
import { log } from '@waybill/settings';
import type * as OpenId from 'openid-client';
import { ProviderUnreachable } from './openid-transport';

export const staleSignIn = () =>
  new Refusal(410, 'This sign-in has expired, has been used, or was begun in another browser. Try again.');

const FOR_THE_OPERATOR = 'Tell whoever runs Waybill; its log has the cause.';

/** The library wraps an error once or twice. */
function causesOf(error: unknown): Error[] {
  return error instanceof Error ? [error, ...causesOf(error.cause)] : [];
}

/** What to tell someone whose sign-in failed at the provider. The provider's own words go only to the log. */
export function refusalOf(error: unknown, openId: typeof OpenId): Refusal {
  const isAnswer = error instanceof openId.AuthorizationResponseError;
  const told = isAnswer || error instanceof openId.ResponseBodyError ? error : undefined;
  const causes = causesOf(error);
  const cause = told ? [told.error, told.error_description] : causes.map(({ message }) => message);
  log.warn({ cause: cause.filter(Boolean).join(': ').slice(0, 500) }, 'single sign-on failed');

  if (causes.some((one) => one instanceof ProviderUnreachable))
    return new Refusal(503, 'The sign-in provider cannot be reached. Try again shortly, or use a password.');
  if (told?.error === 'access_denied')
    return new Refusal(403, 'The sign-in was cancelled, or the provider does not let you use Waybill.');
  if (isAnswer) return new Refusal(403, `The provider refused the sign-in. ${FOR_THE_OPERATOR}`);
  if (told?.error === 'invalid_grant') return staleSignIn();
  if (told || error instanceof openId.WWWAuthenticateChallengeError)
    return new Refusal(503, `The provider refused Waybill's client ID or secret. ${FOR_THE_OPERATOR}`);
  return new Refusal(503, `The provider's answer could not be accepted. ${FOR_THE_OPERATOR}`);
}
