// Finds proofs of work in short slices of the page's own thread. A strict Content Security Policy allows no worker from
// another origin, and the browser's own hashes are missing on a page that is served over plain HTTP.
import { scrypt } from '@noble/hashes/scrypt.js';
import { PROOF_HASH, PROOF_PUZZLES, proofChallenge, puzzleSalt } from '@waybill/domain';
import { randomUuid } from './random-uuid';

/** Short enough to fall between two frames, and between two keys. */
const SLICE_MS = 6;

const solving = new Map<string, Promise<string>>();
/** By session id. */
const solved = new Map<string, string>();
/** By form id: a session that nothing has been sent under. It is not saved, so a copied tab makes its own. */
const spares = new Map<string, string>();

/** Unlike a timer, a message is not slowed down in a tab that is in the background. */
function giveWay(): Promise<void> {
  return new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => resolve(port1.close());
    port2.postMessage(null);
  });
}

async function solve(challenge: string): Promise<string> {
  const numbers: number[] = [];
  let sliceEnds = 0;
  for (let number = 0; numbers.length < PROOF_PUZZLES; number++) {
    if (performance.now() > sliceEnds) {
      await giveWay();
      sliceEnds = performance.now() + SLICE_MS;
    }
    const [first] = scrypt(String(number), puzzleSalt(challenge, numbers.length), {
      ...PROOF_HASH,
      dkLen: 1,
    });
    if (first === 0) numbers.push(number);
  }
  return numbers.join('.');
}

export function prove(challenge: string): Promise<string> {
  const proof = solving.get(challenge) ?? solve(challenge);
  solving.set(challenge, proof);
  return proof;
}

/** Begins on the proof for this form's next session. */
export function workAhead(formId: string): void {
  if (spares.has(formId)) return;
  const sessionId = randomUuid();
  spares.set(formId, sessionId);
  void prove(proofChallenge(formId, sessionId)).then((proof) => solved.set(sessionId, proof));
}

export function takeSession(formId: string): string | undefined {
  const sessionId = spares.get(formId);
  spares.delete(formId);
  return sessionId;
}

/** Undefined unless it is ready. */
export function proofOf(sessionId: string): string | undefined {
  return solved.get(sessionId);
}
