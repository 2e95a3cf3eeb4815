import { Injectable } from '@nestjs/common';
import type { MailStatus } from '@waybill/contracts';
import {
  Database,
  fromJson,
  readInstanceValue,
  toTimestamp,
  Vault,
  writeInstanceValue,
} from '@waybill/database';
import { HOUR, MINUTE, SECOND, type Problem } from '@waybill/domain';
import { log, Settings } from '@waybill/settings';
import { NO_MAIL_SERVER } from './mail-failure';

interface Finding {
  /** A signature of the mail settings, since what was found under other settings says nothing. */
  of: string;
  from?: string;
  at: number;
  problem: Problem | null;
}

const NAME = 'mail_health';
const REWRITE_AFTER = 10 * SECOND;

const CHECK_EVERY = 10 * MINUTE;
const RECHECK_SOON = 30 * SECOND;
/** The problems that are not checked again soon, by code. */
const RECHECK_AFTER: Record<string, number> = {
  // Frequent wrong logins would get the account locked.
  mail_login_failed: CHECK_EVERY,
  mail_login_turned_off: CHECK_EVERY,
  // A check sends nothing, so it cannot see these. The first two pass by themselves; the others wait for a real mail.
  mail_sending_limit: HOUR,
  mail_server_fault: HOUR,
  mail_sender_refused: Infinity,
  mail_account_refused: Infinity,
};

const WORKER_WITHOUT_MAIL: Problem = {
  code: NO_MAIL_SERVER.code,
  summary: 'A worker has no mail server configured.',
  advice: 'Have whoever runs Waybill set SMTP_URL and MAIL_FROM for every worker, and restart them.',
};

/** How many of the running workers have a mail server, and how many lack one. */
export interface WorkersMail {
  having: number;
  lacking: number;
}

/** What the latest contact with the mail server showed, kept in the database so that every process knows. */
@Injectable()
export class MailHealth {
  private readonly signature: string;
  private written?: Finding;

  constructor(
    private readonly database: Database,
    private readonly settings: Settings,
    vault: Vault,
  ) {
    this.signature = vault.sign(JSON.stringify(settings.mail ?? null));
  }

  /** It never throws, and a run of like findings costs one write. */
  async record(problem: Problem | null): Promise<void> {
    const { written } = this;
    const at = Date.now();
    if (written && written.problem?.code === problem?.code && at - written.at < REWRITE_AFTER) return;
    this.written = { of: this.signature, from: this.settings.mail?.from.address, at, problem };
    await writeInstanceValue(this.database, NAME, JSON.stringify(this.written)).catch((error: unknown) =>
      log.warn({ err: error }, 'could not record the state of mail'),
    );
  }

  async isCheckDue(now: number): Promise<boolean> {
    const finding = await this.latest();
    if (!finding) return true;
    const { problem, at } = finding;
    return now - at >= (problem ? (RECHECK_AFTER[problem.code] ?? RECHECK_SOON) : CHECK_EVERY);
  }

  /** Workers send the alerts and deliveries, so their settings count, whatever this process has. */
  async status({ having, lacking }: WorkersMail): Promise<MailStatus> {
    const { mail } = this.settings;
    const isSetAnywhere = Boolean(mail) || having > 0;
    const isSet = isSetAnywhere && lacking === 0;
    const finding = isSet ? await this.latest() : undefined;
    const problem = isSet ? finding?.problem : isSetAnywhere ? WORKER_WITHOUT_MAIL : NO_MAIL_SERVER;
    return {
      status: !isSet ? 'not_configured' : !finding ? 'unchecked' : problem ? 'failing' : 'working',
      configuredOnApi: Boolean(mail),
      from: mail?.from.address ?? finding?.from ?? null,
      checkedAt: toTimestamp(finding?.at ?? null),
      error: problem?.summary ?? null,
      advice: problem?.advice ?? null,
    };
  }

  /** A process without mail settings has none to compare, and takes the word of those that have. */
  private async latest(): Promise<Finding | null> {
    const finding = fromJson<Finding>(await readInstanceValue(this.database, NAME));
    return !this.settings.mail || finding?.of === this.signature ? finding : null;
  }
}
