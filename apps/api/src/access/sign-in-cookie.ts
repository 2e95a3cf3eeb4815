import { createParamDecorator, Injectable } from '@nestjs/common';
import {
  PENDING_LIFETIME,
  SIGN_IN_LIFETIME,
  SignInsService,
  type AccountHolder,
  type BegunSignIn,
  type Client,
  type Credential,
} from '@waybill/accounts';
import { CODE_NEEDED, Refusal, type SignedIn, type SignInMethod } from '@waybill/contracts';
import { DAY, SECOND } from '@waybill/domain';
import { Settings } from '@waybill/settings';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { clientAddress } from '../http/client-address';
import type { Identified } from './access';

const SIGN_IN = 'waybill_session';
/** Signs nobody in. It outlasts a sign-out, to keep this browser clear of other people's wrong passwords. */
const DEVICE = 'waybill_device';
/** Signs nobody in. It lets this browser give a code. */
const PENDING = 'waybill_pending';

function clientOf(request: FastifyRequest): Client {
  const { address, network } = clientAddress(request);
  return {
    address: network,
    exactAddress: address,
    userAgent: request.headers['user-agent'],
    deviceMark: request.cookies[DEVICE],
  };
}

export const CurrentClient = createParamDecorator((_: unknown, context) =>
  clientOf(context.switchToHttp().getRequest<FastifyRequest>()),
);

/** For a route with `@Access('user')`. */
export const CurrentHolder = createParamDecorator((_: unknown, context): AccountHolder => {
  const request = context.switchToHttp().getRequest<Identified>();
  return { userId: request.userId ?? '', token: request.cookies[SIGN_IN] ?? '', client: clientOf(request) };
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

  userOf(request: FastifyRequest): Promise<SignedIn['user'] | undefined> {
    return this.signIns.userOf(request.cookies[SIGN_IN] ?? '', clientOf(request));
  }

  /**
   * The one way in, which also writes the audit entry. After `code_needed`, a route that redirects sends the browser
   * to the admin's `/sign-in/code?next=…`.
   */
  async begin(
    reply: FastifyReply,
    user: Credential,
    method: SignInMethod,
  ): Promise<'signed_in' | typeof CODE_NEEDED> {
    const begun = await this.signIns.begin(user, method, clientOf(reply.request));
    if ('pendingToken' in begun) {
      this.set(reply, PENDING, begun.pendingToken, PENDING_LIFETIME);
      return CODE_NEEDED;
    }
    this.keep(reply, begun);
    return 'signed_in';
  }

  /** For a route that replies in JSON. Half a sign-in is a 401, so that no script takes it for a whole one. */
  async signIn(reply: FastifyReply, user: Credential, method: SignInMethod = 'password'): Promise<SignedIn> {
    if ((await this.begin(reply, user, method)) === 'signed_in') return this.signIns.describe(user.id);
    const changed = method === 'reset_link' ? 'The password is changed. ' : '';
    throw new Refusal(
      401,
      `${changed}This account has a second factor. Send a code to POST /api/v1/session/code, with this reply's cookie.`,
      { errors: [{ field: 'code', code: CODE_NEEDED, message: 'Enter the code from your app.' }] },
    );
  }

  async complete(reply: FastifyReply, code: string): Promise<SignedIn> {
    const { request } = reply;
    const begun = await this.signIns.complete(request.cookies[PENDING] ?? '', code, clientOf(request));
    this.keep(reply, begun);
    reply.clearCookie(PENDING, { path: this.path });
    return this.signIns.describe(begun.userId);
  }

  keep(reply: FastifyReply, { token, deviceMark }: BegunSignIn): void {
    this.set(reply, SIGN_IN, token, SIGN_IN_LIFETIME);
    this.set(reply, DEVICE, deviceMark, 365 * DAY);
  }

  async signOut(holder: AccountHolder, reply: FastifyReply): Promise<void> {
    await this.signIns.end(holder);
    reply.clearCookie(SIGN_IN, { path: this.path });
  }

  private set(reply: FastifyReply, name: string, value: string, lifetime: number): void {
    const secure = this.settings.publicUrl.startsWith('https:');
    const maxAge = lifetime / SECOND;
    reply.setCookie(name, value, { path: this.path, httpOnly: true, sameSite: 'lax', secure, maxAge });
  }

  private get path(): string {
    return `${this.settings.basePath}/api`;
  }
}
