// A proof is a few numbers, each of which gives a hash that begins with a zero byte. It is made from the form's and
// the session's ids alone, so the server issues no challenge, and keeps no record of proofs that were spent.

/** The hash is scrypt, whose use of memory keeps native code and graphics cards from outrunning a browser by much. */
export const PROOF_HASH = { N: 256, r: 4, p: 1 } as const;

/** Several small puzzles take a more even time than one large one. */
export const PROOF_PUZZLES = 4;

export function proofChallenge(formId: string, sessionId: string): string {
  return `${formId}:${sessionId}`.toLowerCase();
}

/** The salt with which this puzzle's numbers are hashed. */
export function puzzleSalt(challenge: string, puzzle: number): string {
  return `${challenge}:${puzzle}`;
}
