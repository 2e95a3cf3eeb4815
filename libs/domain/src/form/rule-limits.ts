export const RULE_LIMITS = {
  /** Allowed and refused, in a whole form. */
  domains: 2000,
  /** Of what is typed for "Other". */
  otherLength: 500,
  /** Of an answer that a pattern is tried on. Matching takes time in proportion to this and to `patternSize`. */
  patternInput: 500,
  /** Of all of a form's patterns together, as `patternSize` counts. */
  patternSize: 2000,
} as const;
