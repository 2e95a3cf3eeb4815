import { Injectable } from '@nestjs/common';
import type { LinkMail } from '@waybill/contracts';
import { Database, lockRows, NOW, sql, Vault, type Sql } from '@waybill/database';
import { Mailer, type MailResult } from '@waybill/destinations';
import { DAY, inLanguage, linkWith, MINUTE, recordedLanguage, SECOND } from '@waybill/domain';
import { FormVersions } from '@waybill/forms';
import { log, Settings } from '@waybill/settings';
import { linkLetter } from './link-letter';
import { hashOf, storedTokenOf, tokenOf } from './link-tokens';
import { responseOf } from './stored-links';

const LEASE_MS = 30 * SECOND;
const LONGEST_WAIT_MS = 15 * MINUTE;
const GIVE_UP_AFTER_MS = 3 * DAY;
/** Mail servers allow an account only a few connections at once. */
const AT_ONCE = 2;

interface Claimed {
  id: string;
  formId: string;
  sessionId: string;
  address: string;
  formVersion: number;
  language: string | null;
  expiresAt: number;
  tokenHash: string;
  /** Counted at the claim, so it also tells this claim from a later one. */
  attempts: number;
  ageMs: number;
}

/** Mails the links. A claim puts the mail's due time off, so one whose worker dies is due again by itself. */
@Injectable()
export class LinkMailer {
  constructor(
    private readonly database: Database,
    private readonly vault: Vault,
    private readonly settings: Settings,
    private readonly versions: FormVersions,
    private readonly mailer: Mailer,
  ) {}

  async sendDue(signal: AbortSignal): Promise<void> {
    // Another worker may have a mail server.
    if (!this.mailer.isConfigured) return;
    const due = await this.database.query(
      sql`select 1 from resume_links where mail_due_at <= ${NOW} limit ${AT_ONCE}`,
    );
    const results = await Promise.allSettled(due.map(() => this.sendInTurn(signal)));
    for (const result of results) if (result.status === 'rejected') throw result.reason;
  }

  private async sendInTurn(signal: AbortSignal): Promise<void> {
    while (!signal.aborted) {
      const link = await this.claim();
      if (!link) return;
      // A mail server may take ten minutes to confirm.
      const renew = () => this.update(link, sql`mail_due_at = ${NOW} + ${LEASE_MS}`).catch(() => undefined);
      let renewal: Promise<unknown> | undefined;
      const renewing = setInterval(() => void (renewal = renew()), LEASE_MS / 5);
      const result = await this.send(link, signal).finally(() => clearInterval(renewing));
      await renewal;
      await this.settle(link, result);
    }
  }

  private async claim(): Promise<Claimed | undefined> {
    const [link] = await this.database.query<Claimed>(sql`
      update resume_links set mail_due_at = ${NOW} + ${LEASE_MS}, mail_attempts = mail_attempts + 1
      where id = (select id from resume_links where mail_due_at <= ${NOW} order by mail_due_at limit 1
        ${lockRows('resume_links', { skipLocked: true })})
      returning id, form_id as "formId", session_id as "sessionId", address, form_version as "formVersion", language,
        expires_at as "expiresAt", token_hash as "tokenHash", mail_attempts as attempts, ${NOW} - created_at as "ageMs"`);
    return link;
  }

  /** Undefined when the link would lead nowhere by now. */
  private async send(link: Claimed, signal: AbortSignal): Promise<MailResult | undefined> {
    const { id, formId, address } = link;
    const open = await this.database.query(
      sql`select 1 from forms where id = ${formId} and continue_later and not closed`,
    );
    if (open.length === 0 || (await responseOf(this.database, link))?.completed_at) return undefined;
    const shown = inLanguage(
      await this.versions.definition(this.database, formId, link.formVersion),
      link.language,
    );
    const language = recordedLanguage(shown);
    // Always our own page, which passes the link on. The address of any other was typed by whoever asked.
    const page = `${this.settings.publicUrl}/f/${formId}${language ? `?lang=${encodeURIComponent(language)}` : ''}`;
    const letter = linkLetter(
      shown,
      linkWith(page, storedTokenOf(this.vault, link) ?? (await this.newToken(link))),
    );
    return this.mailer.send({ ...letter, to: address, key: `link:${id}` }, signal);
  }

  private async newToken(link: Claimed): Promise<string> {
    const token = tokenOf(this.vault, link);
    await this.update(link, sql`token_hash = ${hashOf(token)}`);
    return token;
  }

  private settle(link: Claimed, result: MailResult | undefined): Promise<unknown> {
    const failure = result?.failure;
    // A fault of the mail server or its settings may be mended, whatever the server says.
    const isRetried = failure && (failure.ofServer || !failure.final) && link.ageMs < GIVE_UP_AFTER_MS;
    const state: LinkMail['status'] = isRetried ? 'retrying' : result && !failure ? 'sent' : 'failed';
    log.info({ linkId: link.id, attempt: link.attempts, state, cause: failure?.problem.code }, 'link mail');
    const waitMs = Math.max(failure?.waitMs ?? 0, Math.min(SECOND * 2 ** link.attempts, LONGEST_WAIT_MS));
    return this.update(
      link,
      sql`mail_state = ${state}, mail_due_at = ${isRetried ? sql`${NOW} + ${waitMs}` : sql`null`}`,
    );
  }

  private update({ id, attempts }: Claimed, changes: Sql): Promise<unknown> {
    return this.database.query(
      sql`update resume_links set ${changes} where id = ${id} and mail_attempts = ${attempts}`,
    );
  }
}
