import { Refusal, type ProblemDetails } from '@waybill/contracts';
import type { IdentityProblem } from '@waybill/domain';

const OPENINGS: Record<IdentityProblem, string> = {
  missing: 'This form takes only submissions with a signed identity.',
  invalid: 'The identity token is not valid.',
  expired: 'The identity token has expired.',
  already_responded: 'This form takes one response from each person, and has one from this respondent.',
};

/** The detail is for the developer. A page words the `identity` member for the respondent. */
export function identityRefusal(identity: IdentityProblem, cause = ''): Refusal {
  const status = identity === 'already_responded' ? 409 : 401;
  const extras: Pick<ProblemDetails, 'identity' | 'errors'> = { identity };
  return new Refusal(status, `${OPENINGS[identity]} ${cause}`.trim(), extras);
}
