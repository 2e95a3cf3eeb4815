import { timingSafeEqual } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import { Vault } from '@waybill/database';
import { MINUTE, personalLink, type Ending, type Invitee, type SchedulerName } from '@waybill/domain';

export function sameText(given: string, expected: string): boolean {
  const [a, b] = [Buffer.from(given), Buffer.from(expected)];
  return a.length === b.length && timingSafeEqual(a, b);
}

/** Allows for a server whose clock is ahead of the database's. */
const CLOCK_SKEW = MINUTE;

const signedText = (submissionId: string, provider: SchedulerName) =>
  JSON.stringify(['booking', provider, submissionId]);
const tokenOf = (submissionId: string, signature: string) => `${submissionId}.${signature.slice(0, 22)}`;

/** An id begins with the time at which it was made, in 12 hex digits. */
const begunAt = (submissionId: string) => Number.parseInt(submissionId.replace('-', '').slice(0, 12), 16);

/** A token ties a booking to its response. It holds no answer, and is signed rather than stored. */
@Injectable()
export class BookingTokens {
  constructor(private readonly vault: Vault) {}

  /** The ending with its scheduler's link, if it has one, made personal. */
  invite(
    submissionId: string,
    ending: Ending,
    invitee?: () => Invitee,
  ): { ending: Ending; bookingToken?: string } {
    const { scheduler } = ending;
    if (!scheduler) return { ending };
    const bookingToken = tokenOf(submissionId, this.vault.sign(signedText(submissionId, scheduler.provider)));
    const url = personalLink(scheduler, bookingToken, invitee?.());
    return { ending: { ...ending, scheduler: { ...scheduler, url } }, bookingToken };
  }

  /** The submission that it was issued for. A retired key vouches only for those that were begun in its time. */
  read(token: string, provider: SchedulerName): string | undefined {
    const [submissionId = ''] = token.split('.', 1);
    const since = begunAt(submissionId) - CLOCK_SKEW;
    const signatures = this.vault.signaturesSince(since, signedText(submissionId, provider));
    return signatures.some((each) => sameText(token, tokenOf(submissionId, each))) ? submissionId : undefined;
  }
}
