import { setImmediate as afterReplying } from 'node:timers/promises';
import { Injectable, type OnModuleDestroy } from '@nestjs/common';
import { PasswordResetsService, WorkspacesService, type Caller } from '@waybill/accounts';
import { asRole, INVITATION_DAYS, type CreatedInvitation } from '@waybill/contracts';
import { layOut, Mailer } from '@waybill/destinations';
import { log } from '@waybill/settings';

interface LinkMail {
  subject: string;
  lead: string;
  action: string;
  link: string;
  note: string;
}

/** The mails that carry a link into Waybill: invitations and password resets. */
@Injectable()
export class AccountMail implements OnModuleDestroy {
  private readonly underWay = new Set<Promise<unknown>>();

  constructor(
    private readonly mailer: Mailer,
    private readonly resets: PasswordResetsService,
    private readonly workspaces: WorkspacesService,
  ) {}

  get isConfigured(): boolean {
    return this.mailer.isConfigured;
  }

  async invite(
    inviter: Caller,
    { email, role, link }: Omit<CreatedInvitation, 'mail'>,
  ): Promise<CreatedInvitation['mail']> {
    if (!this.isConfigured) return 'not_configured';
    const workspace = await this.workspaces.get(inviter.userId, inviter.workspaceId);
    return this.send(email, {
      subject: `Join ${workspace.name} on Waybill`,
      lead: `${inviter.name} invited you to ${workspace.name} on Waybill, as ${asRole(role)}.`,
      action: 'Accept the invitation',
      link,
      note: `The link works once, for ${INVITATION_DAYS} days. If you did not expect it, ignore this message.`,
    });
  }

  /** The account is looked up after the reply has gone, so that the reply's timing says nothing about it. */
  offerResetLater(email: string): void {
    const send = async (link: string) => {
      const result = await this.send(email, {
        subject: 'Reset your Waybill password',
        lead: `Someone asked to reset the password of ${email} on Waybill.`,
        action: 'Choose a new password',
        link,
        note: 'The link works once, for an hour. If it was not you, ignore this message: your password stays as it is.',
      });
      // The link of a mail that may still arrive has to work.
      return result !== 'failed';
    };
    const work = afterReplying()
      .then(() => this.resets.sendLink(email, send))
      .catch((error: unknown) => log.error({ err: error }, 'could not offer a password reset'))
      .finally(() => this.underWay.delete(work));
    this.underWay.add(work);
  }

  async onModuleDestroy(): Promise<void> {
    await Promise.all(this.underWay);
  }

  private async send(
    to: string,
    { subject, lead, action, link, note }: LinkMail,
  ): Promise<'sent' | 'unconfirmed' | 'failed'> {
    const { failure } = await this.mailer.sendPromptly({
      to,
      subject,
      ...layOut([
        { type: 'paragraph', text: lead },
        { type: 'link', label: action, url: link },
        { type: 'paragraph', text: note },
      ]),
    });
    if (!failure) return 'sent';
    log.warn({ action, cause: failure.problem.code }, 'the mail server did not take an account mail');
    return failure.mayHaveArrived ? 'unconfirmed' : 'failed';
  }
}
