import { scrypt } from 'node:crypto';
import { PROOF_HASH, PROOF_PUZZLES, puzzleSalt } from '@waybill/domain';

/** On the thread pool, so that checking holds up no other request. */
function firstByte(number: string, salt: string): Promise<number | undefined> {
  return new Promise((resolve, reject) =>
    scrypt(number, salt, 1, PROOF_HASH, (error, hash) => (error ? reject(error) : resolve(hash[0]))),
  );
}

/** A guess costs the server one hash, since checking stops at the first number that is wrong. */
export async function isProof(challenge: string, proof: string | null | undefined): Promise<boolean> {
  const numbers = proof?.split('.', PROOF_PUZZLES + 1) ?? [];
  if (numbers.length !== PROOF_PUZZLES || !numbers.every((number) => /^\d{1,9}$/.test(number))) return false;
  for (const [puzzle, number] of numbers.entries())
    if ((await firstByte(number, puzzleSalt(challenge, puzzle))) !== 0) return false;
  return true;
}
