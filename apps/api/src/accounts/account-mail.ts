import { Injectable } from '@nestjs/common';
import {
  Afterwards,
  PasswordResetsService,
  WorkspacesService,
  type Caller,
  type Notice,
} from '@waybill/accounts';
import { asRole, INVITATION_DAYS, type CreatedInvitation } from '@waybill/contracts';
import { layOut, Mailer, type LayoutBlock } from '@waybill/destinations';
import { log } from '@waybill/settings';

interface LinkMail {
  subject: string;
  lead: string;
  action: string;
  link: string;
  note: string;
}

type Result = 'sent' | 'unconfirmed' | 'failed';

/** The mails about accounts: invitations, links that prove an address, and notices of a change. */
@Injectable()
export class AccountMail {
  constructor(
    private readonly mailer: Mailer,
    private readonly resets: PasswordResetsService,
    private readonly workspaces: WorkspacesService,
    private readonly afterwards: Afterwards,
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
    this.afterwards.run('offer a password reset', () => this.resets.sendLink(email, send));
  }

  /** Says whether the mail may arrive. */
  async offerAddress(email: string, link: string): Promise<boolean> {
    const result = await this.send(email, {
      subject: 'Confirm your new Waybill address',
      lead: `Someone asked to make ${email} the address of their Waybill account.`,
      action: 'Confirm this address',
      link,
      note: 'The link works once, for an hour, and only while signed in to that account. If it was not you, ignore this message.',
    });
    return result !== 'failed';
  }

  tellLater({ to, subject, paragraphs }: Notice): void {
    if (!this.isConfigured) return;
    const blocks = paragraphs.map((text): LayoutBlock => ({ type: 'paragraph', text }));
    this.afterwards.run('tell an account of a change', () => this.deliver(to, subject, blocks, subject));
  }

  private send(to: string, { subject, lead, action, link, note }: LinkMail): Promise<Result> {
    const blocks: LayoutBlock[] = [
      { type: 'paragraph', text: lead },
      { type: 'link', label: action, url: link },
      { type: 'paragraph', text: note },
    ];
    return this.deliver(to, subject, blocks, action);
  }

  private async deliver(to: string, subject: string, blocks: LayoutBlock[], action: string): Promise<Result> {
    const { failure } = await this.mailer.sendPromptly({ to, subject, ...layOut(blocks) });
    if (!failure) return 'sent';
    log.warn({ action, cause: failure.problem.code }, 'the mail server did not take an account mail');
    return failure.mayHaveArrived ? 'unconfirmed' : 'failed';
  }
}
