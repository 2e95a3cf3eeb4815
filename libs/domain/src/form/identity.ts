/** Who answered, as the team's own backend vouched for it in a signed token. */
export interface Respondent {
  /** The token's `sub`. */
  id: string;
  email?: string;
  name?: string;
  /** Whatever else the backend knows, such as a plan or an account. */
  traits?: Record<string, string | number | boolean>;
}

export const IDENTITY_PROBLEMS = ['missing', 'invalid', 'expired', 'already_responded'] as const;
export type IdentityProblem = (typeof IDENTITY_PROBLEMS)[number];

/** A token that expires later than this is refused, so that one which leaks is not good for long. */
export const LONGEST_IDENTITY_SECONDS = 24 * 60 * 60;
