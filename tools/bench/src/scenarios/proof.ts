import { scryptSync } from 'node:crypto';
import { scrypt } from '@noble/hashes/scrypt.js';
import { PROOF_HASH, PROOF_PUZZLES } from '@waybill/domain';
import { medianOfThree, type Figure } from '../figures';

/** One in 256 hashes solves a puzzle. Timing that many spares the figure a proof's luck. */
const HASHES = 256 * PROOF_PUZZLES;

function timeProof(hash: (number: string) => unknown): number {
  const started = performance.now();
  for (let number = 0; number < HASHES; number++) hash(String(number));
  return performance.now() - started;
}

/** What a proof of work costs with the browser's library, against what it costs a bot with native code. */
export function proof(): Promise<Figure[]> {
  return medianOfThree(() => {
    const measured = timeProof((number) => scrypt(number, 'salt', { ...PROOF_HASH, dkLen: 1 }));
    const baseline = timeProof((number) => scryptSync(number, 'salt', 1, PROOF_HASH));
    return Promise.resolve([
      { work: 'Finding an average proof', unit: 'ms', measured, baseline },
      { work: 'Checking a proof', unit: 'ms', measured: (baseline / HASHES) * PROOF_PUZZLES },
    ]);
  });
}
