import { timingSafeEqual } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import { Vault } from '@waybill/database';
import { personalLink, type Ending, type Invitee, type SchedulerName } from '@waybill/domain';

export function sameText(given: string, expected: string): boolean {
  const [a, b] = [Buffer.from(given), Buffer.from(expected)];
  return a.length === b.length && timingSafeEqual(a, b);
}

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
    const bookingToken = this.issue(submissionId, scheduler.provider);
    const url = personalLink(scheduler, bookingToken, invitee?.());
    return { ending: { ...ending, scheduler: { ...scheduler, url } }, bookingToken };
  }

  /** The submission that it was issued for. */
  read(token: string, provider: SchedulerName): string | undefined {
    const [submissionId = ''] = token.split('.', 1);
    return sameText(token, this.issue(submissionId, provider)) ? submissionId : undefined;
  }

  private issue(submissionId: string, provider: SchedulerName): string {
    return `${submissionId}.${this.vault.sign(JSON.stringify(['booking', provider, submissionId])).slice(0, 22)}`;
  }
}
