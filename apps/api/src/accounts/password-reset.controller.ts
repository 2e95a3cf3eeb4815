import { Body, Controller, Get, Post, Res } from '@nestjs/common';
import { ApiOperation, ApiTags } from '@nestjs/swagger';
import { PasswordResetsService, type Client } from '@waybill/accounts';
import {
  askForResetSchema,
  completeResetSchema,
  linkSchema,
  passwordResetStatusSchema,
  Refusal,
  resetPreviewSchema,
  signedInSchema,
  type AskForResetRequest,
  type CompleteResetRequest,
  type LinkRequest,
  type PasswordResetStatus,
  type ResetPreview,
  type SignedIn,
} from '@waybill/contracts';
import type { FastifyReply } from 'fastify';
import { Access } from '../access/access';
import { Records } from '../access/records';
import { CurrentClient, SignInCookie } from '../access/sign-in-cookie';
import { Refuses } from '../openapi/refuses';
import { Reply } from '../openapi/reply';
import { TAGS } from '../openapi/tags';
import { AccountMail } from './account-mail';

@Controller('api/v1/password-reset')
@ApiTags(TAGS.accounts)
@Access('guest')
export class PasswordResetController {
  constructor(
    private readonly resets: PasswordResetsService,
    private readonly mail: AccountMail,
    private readonly cookie: SignInCookie,
  ) {}

  @Get()
  @Records('nothing')
  @ApiOperation({ summary: 'See whether reset links can be mailed' })
  @Reply(200, passwordResetStatusSchema)
  status(): PasswordResetStatus {
    return { mailConfigured: this.mail.isConfigured };
  }

  @Post()
  @Records('nothing')
  @ApiOperation({
    summary: 'Ask for a reset link',
    description: 'The reply is the same whether or not the account exists.',
  })
  @Reply(202)
  @Refuses(409, 'There is no mail server.')
  async ask(
    @Body({ schema: askForResetSchema }) body: AskForResetRequest,
    @CurrentClient() client: Client,
  ): Promise<void> {
    if (!this.mail.isConfigured)
      throw new Refusal(
        409,
        'This Waybill has no mail server. Ask its operator to run "waybill reset-password".',
      );
    await this.resets.admit(client);
    this.mail.offerResetLater(body.email);
  }

  @Post('preview')
  @Records('nothing')
  @ApiOperation({ summary: 'Read a reset link' })
  @Reply(200, resetPreviewSchema)
  @Refuses(410, 'It has expired or has been used.')
  async preview(@Body({ schema: linkSchema }) body: LinkRequest): Promise<ResetPreview> {
    return { email: (await this.resets.userOf(body.token)).email };
  }

  @Post('complete')
  @Records('account.password_reset', 'account.signed_in')
  @ApiOperation({ summary: 'Set a new password, and sign in' })
  @Reply(200, signedInSchema)
  @Refuses(
    401,
    'The password is changed, but the account has a second factor: go on to `POST /session/code`.',
  )
  @Refuses(410, 'The link has expired or has been used.')
  async complete(
    @Body({ schema: completeResetSchema }) body: CompleteResetRequest,
    @CurrentClient() client: Client,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<SignedIn> {
    return this.cookie.signIn(reply, await this.resets.complete(body, client), 'reset_link');
  }
}
