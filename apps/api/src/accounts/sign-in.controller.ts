import { Body, Controller, Delete, Get, Post, Req, Res } from '@nestjs/common';
import { ApiOperation, ApiTags } from '@nestjs/swagger';
import { SignInsService, type Client } from '@waybill/accounts';
import { signedInSchema, signInSchema, type SignedIn, type SignInRequest } from '@waybill/contracts';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { Access, UserId } from '../access/access';
import { Records } from '../access/records';
import { CurrentClient, SignInCookie } from '../access/sign-in-cookie';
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
  @Refuses(401, 'The email or password is wrong.')
  async signIn(
    @Body({ schema: signInSchema }) body: SignInRequest,
    @CurrentClient() client: Client,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<SignedIn> {
    return this.cookie.signIn(reply, await this.signIns.checkPassword(body, client));
  }

  @Delete()
  @Access('user')
  @Records('account.signed_out')
  @ApiOperation({ summary: 'Sign out' })
  @Reply(204)
  signOut(@Req() request: FastifyRequest, @Res({ passthrough: true }) reply: FastifyReply): Promise<void> {
    return this.cookie.signOut(request, reply);
  }
}
