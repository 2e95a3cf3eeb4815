import { Body, Controller, Delete, Get, Post, Res } from '@nestjs/common';
import { ApiOperation, ApiTags } from '@nestjs/swagger';
import { SignInsService, type AccountHolder, type Client } from '@waybill/accounts';
import {
  codeSchema,
  signedInSchema,
  signInSchema,
  type CodeRequest,
  type SignedIn,
  type SignInRequest,
} from '@waybill/contracts';
import type { FastifyReply } from 'fastify';
import { Access, UserId } from '../access/access';
import { Records } from '../access/records';
import { CurrentClient, CurrentHolder, SignInCookie } from '../access/sign-in-cookie';
import { Refuses } from '../openapi/refuses';
import { Reply } from '../openapi/reply';
import { TAGS } from '../openapi/tags';

@Controller('api/v1/session')
@ApiTags(TAGS.accounts)
export class SignInController {
  constructor(
    private readonly signIns: SignInsService,
    private readonly cookie: SignInCookie,
  ) {}

  @Get()
  @Access('user')
  @Records('nothing')
  @ApiOperation({ summary: 'Read your account and its workspaces' })
  @Reply(200, signedInSchema)
  get(@UserId() userId: string): Promise<SignedIn> {
    return this.signIns.describe(userId);
  }

  @Post()
  @Access('guest')
  @Records('account.signed_in', 'account.sign_in_failed')
  @ApiOperation({ summary: 'Sign in', description: 'Sets the session cookie.' })
  @Reply(200, signedInSchema)
  @Refuses(
    401,
    'The email or password is wrong. Or both are right and the account has a second factor: `errors[0].code` is then `code_needed`, and the reply sets the cookie for `POST /session/code`.',
  )
  async signIn(
    @Body({ schema: signInSchema }) body: SignInRequest,
    @CurrentClient() client: Client,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<SignedIn> {
    return this.cookie.signIn(reply, await this.signIns.checkPassword(body, client));
  }

  @Post('code')
  @Access('guest')
  @Records('account.signed_in', 'account.sign_in_failed')
  @ApiOperation({
    summary: 'Complete a sign-in with a code',
    description:
      'Takes a code from the authenticator app, or a recovery code. It needs the `waybill_pending` cookie that the first step set, and sets the session cookie.',
  })
  @Reply(200, signedInSchema)
  @Refuses(401, 'The code is wrong or has been used.')
  @Refuses(410, 'No sign-in is waiting for a code.')
  @Refuses(429, 'There have been too many wrong codes.')
  complete(
    @Body({ schema: codeSchema }) body: CodeRequest,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<SignedIn> {
    return this.cookie.complete(reply, body.code);
  }

  @Delete()
  @Access('user')
  @Records('account.signed_out')
  @ApiOperation({ summary: 'Sign out' })
  @Reply(204)
  signOut(
    @CurrentHolder() holder: AccountHolder,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<void> {
    return this.cookie.signOut(holder, reply);
  }
}
