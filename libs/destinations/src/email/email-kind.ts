import { Injectable } from '@nestjs/common';
import { EMAIL_TYPES, VERIFIED_EMAIL, type EmailConfig, type FieldProblem } from '@waybill/contracts';
import { Database } from '@waybill/database';
import type { Phase, Problem, FormDefinition } from '@waybill/domain';
import { formContacts } from '@waybill/forms';
import { Settings } from '@waybill/settings';
import type { ConfigChange, DestinationKind, Payload, SendContext } from '../kind';
import type { Outcome, Progress } from '../outcome';
import { addressIn, compose } from './compose';
import { ConfirmationQuota, OVER_QUOTA } from './confirmation-quota';
import { checkEmailConfig, emailMisfits } from './email-config';
import { NO_MAIL_SERVER } from './mail-failure';
import { mailHash, readMailProgress, wasSent } from './mail-progress';
import { Mailer, type Attachment, type Mail, type MailResult } from './mailer';
import { filesToAttach, NoticeFiles, type Attached } from './notice-files';
import { transcriptOf, verdictOf, type RecipientResult } from './recipient-results';

const NO_ADDRESS: Problem = {
  code: 'no_email_address',
  summary: 'The response has no email address to write to.',
  advice: 'The chosen email question was left blank, or is no longer in the form.',
};

const NO_VERIFIED_ADDRESS: Problem = {
  ...NO_ADDRESS,
  advice: 'The response is not signed, or its identity has no email address.',
};

const NOT_ATTACHED = 'Files could not be attached, so the mail only links to them.';

const addressee = (key: string) =>
  key === VERIFIED_EMAIL ? 'the verified respondent' : `the answer to "${key}"`;

@Injectable()
export class EmailKind implements DestinationKind<EmailConfig, EmailConfig> {
  /** Mail servers allow an account only a few connections at once. */
  readonly defaultConcurrency = 3;

  constructor(
    private readonly settings: Settings,
    private readonly database: Database,
    private readonly mailer: Mailer,
    private readonly quota: ConfirmationQuota,
    private readonly files: NoticeFiles,
  ) {}

  configure(change: ConfigChange<EmailConfig>): { config: EmailConfig } {
    return { config: checkEmailConfig(change) };
  }

  misfits(config: EmailConfig, definition: FormDefinition): FieldProblem[] {
    return emailMisfits(config, definition);
  }

  present(config: EmailConfig): EmailConfig {
    return config;
  }

  describe(config: EmailConfig): { label: string; detail: string } {
    const [first, ...others] = config.type === 'notice' ? config.to : [addressee(config.toField)];
    const more = others.length > 1 ? ` and ${others.length} more` : others.map((to) => ` and ${to}`).join('');
    return { label: EMAIL_TYPES[config.type].name, detail: `To ${first}${more}` };
  }

  targets(config: EmailConfig): string[] {
    return config.type === 'notice' ? config.to : [`respondent ${config.toField}`];
  }

  targetsReached(config: EmailConfig, key: string, stored: Progress): string[] {
    const progress = readMailProgress(stored);
    return config.type === 'notice' ? config.to.filter((to) => wasSent(progress, key, to)) : [];
  }

  mailsRespondent(config: EmailConfig): boolean {
    return config.type !== 'notice';
  }

  triggers(): Phase[] {
    return ['complete'];
  }

  send(payload: Payload, config: EmailConfig, context: SendContext): Promise<Outcome> {
    const attaches = config.type === 'notice' && config.attachFiles !== false && !payload.test;
    return this.files.during(attaches ? filesToAttach(payload.answers) : [], (attached) =>
      this.sendToEach(payload, config, context, attached),
    );
  }

  /** A confirmation has one recipient, whose address is an answer. */
  recipientProgress(config: EmailConfig, key: string, stored: Progress) {
    if (config.type !== 'notice') return undefined;
    const progress = readMailProgress(stored);
    return config.to.map((address) => ({
      address,
      sent: wasSent(progress, key, address),
      error: progress.errors[mailHash(key, address)] ?? null,
    }));
  }

  private async sendToEach(
    payload: Payload,
    config: EmailConfig,
    context: SendContext,
    { attachments, areMissing }: Attached,
  ): Promise<Outcome> {
    const { mail: server, publicUrl } = this.settings;
    if (!server) return { type: 'skipped', problem: NO_MAIL_SERVER };
    const recipients = await this.recipients(payload, config);
    if (!Array.isArray(recipients)) return { type: 'skipped', problem: recipients };

    const mail = compose(payload, config, publicUrl);
    // A notice's own subject may well say that the response is new.
    if (payload.abandoned && config.type === 'notice') mail.subject = `[Abandoned] ${mail.subject}`;
    const { key } = payload;
    const hadItBefore = (context.targetsWithIt ?? []).map((to) => this.mailer.messageId(key, to));
    const sent = [...new Set([...readMailProgress(context.progress).sent, ...hadItBefore])];
    const lacking = () => recipients.filter((to) => !wasSent({ sent }, key, to));
    const results: RecipientResult[] = [];
    let lacksFiles = areMissing;
    for (const to of lacking()) {
      const messageId = this.mailer.messageId(key, to);
      if (results.at(-1)?.failure === null) await context.saveProgress({ sent });
      const result = await this.sendOne(
        { ...mail, to },
        attachments,
        context.signal,
        () => (lacksFiles = true),
      );
      results.push({ ...result, to, messageId });
      if (!result.failure) sent.push(messageId);
      else if (result.failure.ofServer && !result.failure.sparesSome) break;
    }
    const { protocol, host } = new URL(server.smtpUrl);
    const transcript =
      results.length > 0
        ? transcriptOf(`${protocol}//${host}`, server.from.address, { ...mail, attachments }, results)
        : undefined;
    const errors = lacking().map((to) => {
      // One who was not tried lacks the mail for the reason that ended the attempt.
      const result = results.find((each) => each.to === to) ?? results.at(-1);
      return [mailHash(key, to), result?.failure?.problem.summary] as const;
    });
    const verdict = verdictOf(results);
    const warning = lacksFiles && verdict.type === 'delivered' ? NOT_ATTACHED : undefined;
    return {
      ...verdict,
      ...(warning && { warning }),
      transcript,
      progress: { sent, errors: Object.fromEntries(errors) },
    };
  }

  /** The files may be why a mail fails, being too large or too slow for the server. It then goes without them. */
  private async sendOne(
    mail: Mail,
    attachments: Attachment[],
    signal: AbortSignal,
    onDropped: () => void,
  ): Promise<MailResult> {
    const result = await this.mailer.send({ ...mail, attachments }, signal);
    const { failure } = result;
    if (!failure || attachments.length === 0 || failure.mayHaveArrived || failure.waitMs || signal.aborted)
      return result;
    const second = await this.mailer.send(mail, signal);
    if (!second.failure) onDropped();
    return second;
  }

  /** Or the reason why there is nobody to write to. */
  private async recipients(payload: Payload, config: EmailConfig): Promise<string[] | Problem> {
    if (config.type === 'notice') return config.to;
    if (payload.test) return formContacts(this.database, payload.form.id);
    const address = addressIn(payload, config.toField);
    if (!address) return config.toField === VERIFIED_EMAIL ? NO_VERIFIED_ADDRESS : NO_ADDRESS;
    return (await this.quota.take(address, payload.key, Date.now())) ? [address] : OVER_QUOTA;
  }
}
