import { Body, Controller, Get, Patch, Post, Res } from '@nestjs/common';
import { ApiOperation, ApiTags } from '@nestjs/swagger';
import { AccountService, SignInsService, type AccountHolder } from '@waybill/accounts';
import {
  accountSecuritySchema,
  changePasswordSchema,
  signedInSchema,
  updateAccountSchema,
  type AccountSecurity,
  type ChangePasswordRequest,
  type SignedIn,
  type UpdateAccountRequest,
} from '@waybill/contracts';
import type { FastifyReply } from 'fastify';
import { Access } from '../access/access';
import { Records } from '../access/records';
import { CurrentHolder, SignInCookie } from '../access/sign-in-cookie';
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

  @Get('security')
  @Records('nothing')
  @ApiOperation({ summary: 'See how your account signs in' })
  @Reply(200, accountSecuritySchema)
  security(@CurrentHolder() holder: AccountHolder): Promise<AccountSecurity> {
    return this.account.security(holder);
  }

  @Patch()
  @Records('account.renamed')
  @ApiOperation({ summary: 'Rename your account' })
  @Reply(200, signedInSchema)
  async update(
    @CurrentHolder() holder: AccountHolder,
    @Body({ schema: updateAccountSchema }) body: UpdateAccountRequest,
  ): Promise<SignedIn> {
    await this.account.rename(holder, body.name);
    return this.signIns.describe(holder.userId);
  }

  @Post('password')
  @Records('account.password_changed')
  @ApiOperation({ summary: 'Change your password', description: 'Signs you out everywhere else.' })
  @Reply(200, signedInSchema)
  async changePassword(
    @CurrentHolder() holder: AccountHolder,
    @Body({ schema: changePasswordSchema }) body: ChangePasswordRequest,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<SignedIn> {
    this.cookie.keep(reply, await this.account.changePassword(holder, body));
    return this.signIns.describe(holder.userId);
  }
}
