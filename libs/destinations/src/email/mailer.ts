import { createHash } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { domainToASCII } from 'node:url';
import { Injectable } from '@nestjs/common';
import { SECOND } from '@waybill/domain';
import { Clock } from '@waybill/runtime';
import { log, Settings } from '@waybill/settings';
import { createTransport, type NodemailerError } from 'nodemailer';
import { MAIL_TIMED_OUT, mailFailure, NO_MAIL_SERVER, type MailFailure } from './mail-failure';
import { MailHealth } from './mail-health';
import { smtpOptions } from './smtp-options';

/** For one mail from start to end, so that a server that drips its replies cannot hold us. */
export const MAIL_DEADLINE_MS = 20 * SECOND;

export interface Mail {
  /** Exactly one address. */
  to: string;
  subject: string;
  text: string;
  html?: string;
  replyTo?: string;
  /** Mails with the same key and recipient get the same Message-ID, by which mailboxes drop a repeat. */
  key?: string;
}

export interface MailResult {
  /** Null when the server took the mail. */
  failure: MailFailure | null;
  /** The server's last words, which may quote an address or the mail. */
  reply: string | null;
}

const ranOutConnecting = ({ timeoutType }: NodemailerError) =>
  timeoutType && timeoutType !== 'SOCKET_TIMEOUT';

/** The one way that mail leaves. Each mail has a connection and a recipient of its own. */
@Injectable()
export class Mailer {
  private readonly transport;

  constructor(
    private readonly settings: Settings,
    private readonly health: MailHealth,
    private readonly clock: Clock,
  ) {
    this.transport = settings.mail && createTransport(smtpOptions(settings.mail.smtpUrl));
  }

  get isConfigured(): boolean {
    return Boolean(this.settings.mail);
  }

  messageId(key: string, to: string): string {
    const unique = createHash('sha256').update(`${key} ${to}`).digest('hex').slice(0, 32);
    const domain = domainToASCII(this.settings.mail?.from.address.split('@')[1] ?? '');
    return `<${unique}@${domain || 'waybill.invalid'}>`;
  }

  /** Says whether the mail server took it. It never throws. */
  async trySend(mail: Mail): Promise<boolean> {
    return (await this.send(mail)).failure === null;
  }

  /** Reports every failure as a result. */
  async send({ to, replyTo, key, ...content }: Mail, signal?: AbortSignal): Promise<MailResult> {
    const { transport } = this;
    if (!transport)
      return { failure: { problem: NO_MAIL_SERVER, final: false, ofServer: true }, reply: null };
    const stop = new AbortController();
    const abort = () => stop.abort();
    const cancelDeadline = this.clock.afterRunningFor(signal?.aborted ? 0 : MAIL_DEADLINE_MS, abort);
    signal?.addEventListener('abort', abort);
    try {
      const message = {
        ...content,
        from: this.settings.mail?.from,
        // As a string, an address with a comma in it would become two.
        to: { name: '', address: to },
        replyTo: replyTo && { name: '', address: replyTo },
        messageId: key && this.messageId(key, to),
        // Keeps out-of-office replies from answering (RFC 3834, and Exchange's own header).
        headers: { 'Auto-Submitted': 'auto-generated', 'X-Auto-Response-Suppress': 'OOF, AutoReply' },
        xMailer: false as const,
        signal: stop.signal,
      };
      const { response } = await transport.sendMail(message).catch((error: NodemailerError) => {
        if (!ranOutConnecting(error)) throw error;
        // Nothing was handed over, and the time may have gone to a stall of our own.
        return transport.sendMail(message);
      });
      await this.health.record(null);
      return { failure: null, reply: response ?? null };
    } catch (thrown) {
      const error = thrown as NodemailerError;
      const failure = stop.signal.aborted ? MAIL_TIMED_OUT : mailFailure(error);
      log.warn({ cause: failure.problem.code }, 'mail not sent');
      if (failure.ofServer && !signal?.aborted) await this.health.record(failure.problem);
      return { failure, reply: error.response ?? null };
    } finally {
      cancelDeadline();
      signal?.removeEventListener('abort', abort);
    }
  }

  /** Connects and logs in without sending, so that a broken server is known before an alert needs it. */
  async checkIfDue(now: number, stopping: AbortSignal): Promise<void> {
    const { transport } = this;
    if (!transport || !(await this.health.isCheckDue(now))) return;
    const finding = transport.verify().then(
      () => null,
      (error: NodemailerError) => mailFailure(error).problem,
    );
    // A check cannot be aborted, but nothing need wait for it.
    const deadline = sleep(MAIL_DEADLINE_MS, MAIL_TIMED_OUT.problem, { signal: stopping }).catch(() => null);
    const problem = await Promise.race([finding, deadline]);
    if (!stopping.aborted) await this.health.record(problem);
  }
}
