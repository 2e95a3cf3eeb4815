import { createParamDecorator, Injectable } from '@nestjs/common';
import { SIGN_IN_LIFETIME, SignInsService, type Client, type Credential } from '@waybill/accounts';
import type { SignedIn } from '@waybill/contracts';
import { DAY, SECOND } from '@waybill/domain';
import { Settings } from '@waybill/settings';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { clientAddress } from '../http/client-address';

const SIGN_IN = 'waybill_session';
/** Signs nobody in. It outlasts a sign-out, to keep this browser clear of other people's wrong passwords. */
const DEVICE = 'waybill_device';

export const CurrentClient = createParamDecorator((_: unknown, context): Client => {
  const request = context.switchToHttp().getRequest<FastifyRequest>();
  return { address: clientAddress(request).network, deviceMark: request.cookies[DEVICE] };
});

@Injectable()
export class SignInCookie {
  constructor(
    private readonly signIns: SignInsService,
    private readonly settings: Settings,
  ) {}

  tokenOf(request: FastifyRequest): string | undefined {
    return request.cookies[SIGN_IN];
  }

  async signIn(reply: FastifyReply, user: Credential): Promise<SignedIn> {
    const { token, deviceMark } = await this.signIns.begin(user);
    const secure = this.settings.publicUrl.startsWith('https:');
    const options = { path: this.path, httpOnly: true, sameSite: 'lax', secure } as const;
    reply.setCookie(SIGN_IN, token, { ...options, maxAge: SIGN_IN_LIFETIME / SECOND });
    reply.setCookie(DEVICE, deviceMark, { ...options, maxAge: (365 * DAY) / SECOND });
    return this.signIns.describe(user.id);
  }

  async signOut(request: FastifyRequest, reply: FastifyReply): Promise<void> {
    await this.signIns.end(this.tokenOf(request) ?? '');
    reply.clearCookie(SIGN_IN, { path: this.path });
  }

  private get path(): string {
    return `${this.settings.basePath}/api`;
  }
}
