import type { SubmitResult } from '@waybill/contracts';
import type { Submission } from './api';
import type { Identity } from './controller-types';
import { NO_REPLY, type Reply } from './reply';
import type { Transport } from './sender';

const LONGEST_WAIT = 10_000;

/** Whom a token names. It only tells two people apart, so the signature is left to the server. */
function subjectOf(token = ''): string | undefined {
  try {
    const claims = atob((token.split('.')[1] ?? '').replace(/-/g, '+').replace(/_/g, '/'));
    const { sub } = JSON.parse(claims) as { sub?: string | number };
    return sub?.toString();
  } catch {
    return undefined;
  }
}

/** Knows who is signed in, and gives each submission its own respondent's token and nobody else's. */
export class Signer {
  /** Undefined for none, and empty until a function has answered. */
  token: string | undefined;
  /** A token that cannot be read names nobody, and so leaves this as it was. */
  person: string | undefined;
  private identity: Identity | undefined;

  /** `changed` is told whether the page gave the token, where otherwise it was fetched for a send. */
  constructor(private readonly changed: (isGiven: boolean) => void) {}

  /** What a submission that is made now starts with. */
  get stamp(): string | undefined {
    return typeof this.identity === 'function' ? '' : this.token;
  }

  /** False if nothing is new. */
  set(identity: Identity | null | undefined): boolean {
    const before = this.identity;
    this.identity = identity || undefined;
    if (typeof identity === 'function') this.token ??= '';
    else this.take(identity, true);
    return before !== this.identity;
  }

  /** False if the function throws or hangs. */
  async ask(isGiven: boolean): Promise<boolean> {
    const { identity } = this;
    if (typeof identity !== 'function') return true;
    let timer: ReturnType<typeof setTimeout> | undefined;
    try {
      const token = await Promise.race([
        identity(),
        new Promise<never>((_, reject) => (timer = setTimeout(reject, LONGEST_WAIT, 'no answer'))),
      ]);
      if (identity === this.identity) this.take(token, isGiven);
      return true;
    } catch (error) {
      console.warn('Waybill: `identity` failed:', error);
      return false;
    } finally {
      clearTimeout(timer);
    }
  }

  /** Without an `owner`, it was typed before anybody was known, and is the first person's to be. */
  async submit(
    transport: Transport,
    submission: Submission,
    owner = subjectOf(submission.identity),
  ): Promise<Reply<SubmitResult>> {
    const isPresent = () => !owner || owner === this.person;
    if (submission.identity !== undefined && isPresent()) {
      const answered = await this.ask(false);
      // Also the last token of a function that fails, in case its person is gone by the time that it works.
      if (isPresent() && (this.token || (answered && !owner))) submission.identity = this.token;
      if (!answered || this.token === '') return NO_REPLY;
    }
    if (submission.identity === '') return { ok: false, status: 401, identity: 'missing' };
    const { identity, person } = this;
    const reply = await transport(submission);
    const isRenewed = submission.identity && (identity !== this.identity || person !== this.person);
    return !reply.ok && reply.status === 401 && isRenewed ? this.submit(transport, submission, owner) : reply;
  }

  private take(token: string | null | undefined, isGiven: boolean): void {
    this.token = token || undefined;
    // A sign-in that lapses in the middle of a response leaves its answers on show.
    this.person = subjectOf(this.token) ?? (token || !isGiven ? this.person : undefined);
    this.changed(isGiven);
  }
}
