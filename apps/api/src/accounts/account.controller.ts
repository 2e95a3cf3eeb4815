import { Body, Controller, Patch, Post, Res } from '@nestjs/common';
import { ApiOperation, ApiTags } from '@nestjs/swagger';
import { AccountService, SignInsService, type Client } from '@waybill/accounts';
import {
  changePasswordSchema,
  signedInSchema,
  updateAccountSchema,
  type ChangePasswordRequest,
  type SignedIn,
  type UpdateAccountRequest,
} from '@waybill/contracts';
import type { FastifyReply } from 'fastify';
import { Access, UserId } from '../access/access';
import { Records } from '../access/records';
import { CurrentClient, SignInCookie } from '../access/sign-in-cookie';
import { Reply } from '../openapi/reply';
import { TAGS } from '../openapi/tags';

@Controller('api/v1/account')
@ApiTags(TAGS.accounts)
@Access('user')
export class AccountController {
  constructor(
    private readonly account: AccountService,
    private readonly signIns: SignInsService,
    private readonly cookie: SignInCookie,
  ) {}

  @Patch()
  @Records('account.renamed')
  @ApiOperation({ summary: 'Rename your account' })
  @Reply(200, signedInSchema)
  async update(
    @UserId() userId: string,
    @Body({ schema: updateAccountSchema }) body: UpdateAccountRequest,
  ): Promise<SignedIn> {
    await this.account.rename(userId, body.name);
    return this.signIns.describe(userId);
  }

  @Post('password')
  @Records('account.password_changed')
  @ApiOperation({ summary: 'Change your password', description: 'Signs you out everywhere else.' })
  @Reply(200, signedInSchema)
  async changePassword(
    @UserId() userId: string,
    @Body({ schema: changePasswordSchema }) body: ChangePasswordRequest,
    @CurrentClient() client: Client,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<SignedIn> {
    return this.cookie.signIn(reply, await this.account.changePassword(userId, body, client));
  }
}
