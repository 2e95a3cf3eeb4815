import { Injectable } from '@nestjs/common';
import { ATTEMPT_LIFETIME } from '@waybill/accounts';
import { SECOND } from '@waybill/domain';
import { Settings } from '@waybill/settings';
import type { FastifyReply } from 'fastify';

const PREFIX = 'waybill_sso_';
const NAME = new RegExp(`^${PREFIX}[\\w-]+$`);
/** Together they stay under the 8 KB that a proxy allows a header. */
const MOST_AT_ONCE = 5;

/** Each attempt at single sign-on has a cookie of its own, so that tabs do not undo each other. */
@Injectable()
export class AttemptCookies {
  constructor(private readonly settings: Settings) {}

  keep(reply: FastifyReply, key: string, sealed: string): void {
    // Browsers send the oldest first.
    const held = Object.keys(reply.request.cookies).filter((name) => NAME.test(name));
    for (const name of held.slice(0, 1 - MOST_AT_ONCE)) reply.clearCookie(name, this.options);
    reply.setCookie(PREFIX + key, sealed, { ...this.options, maxAge: ATTEMPT_LIFETIME / SECOND });
  }

  read(reply: FastifyReply, key: string): string | undefined {
    return reply.request.cookies[PREFIX + key];
  }

  /** Reads it for the last time, whatever comes of the request. */
  take(reply: FastifyReply, key: string): string | undefined {
    if (!NAME.test(PREFIX + key)) return undefined;
    const sealed = this.read(reply, key);
    if (sealed) reply.clearCookie(PREFIX + key, this.options);
    return sealed;
  }

  private get options() {
    const { basePath, publicUrl } = this.settings;
    const path = `${basePath}/api/v1/single-sign-on`;
    return { path, httpOnly: true, sameSite: 'lax', secure: publicUrl.startsWith('https:') } as const;
  }
}
