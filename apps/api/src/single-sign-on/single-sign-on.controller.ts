import { Body, Controller, Delete, Get, Post, Res } from '@nestjs/common';
import { ApiOperation, ApiTags } from '@nestjs/swagger';
import {
  LinksService,
  SingleSignOnService,
  type AccountHolder,
  type Client,
  type FinishedAttempt,
  type StartedAttempt,
} from '@waybill/accounts';
import {
  confirmSingleSignOnSchema,
  finishedSingleSignOnSchema,
  finishSingleSignOnSchema,
  singleSignOnLinkSchema,
  singleSignOnStatusSchema,
  startedSingleSignOnSchema,
  startSingleSignOnSchema,
  type ConfirmSingleSignOnRequest,
  type FinishedSingleSignOn,
  type FinishSingleSignOnRequest,
  type SingleSignOnLink,
  type SingleSignOnStatus,
  type StartedSingleSignOn,
  type StartSingleSignOnRequest,
} from '@waybill/contracts';
import { Settings } from '@waybill/settings';
import type { FastifyReply } from 'fastify';
import { Access, UserId } from '../access/access';
import { Records } from '../access/records';
import { CurrentClient, CurrentHolder, SignInCookie } from '../access/sign-in-cookie';
import { Refuses } from '../openapi/refuses';
import { Reply } from '../openapi/reply';
import { TAGS } from '../openapi/tags';
import { AttemptCookies } from './attempt-cookies';

/** The key of the attempt that waits for a password. The others go by their `state`. */
const AT_PASSWORD = 'password';

const NOT_SET_UP = 'Single sign-on is not set up.';
const PROVIDER_FAULT = 'The provider cannot be reached, or its answer cannot be accepted.';
const STALE = 'The attempt has expired, has been used, or was begun in another browser.';

/** The provider sends the browser to a page of the admin, which hands its answer to `finish`. */
@Controller('api/v1/single-sign-on')
@ApiTags(TAGS.accounts)
export class SingleSignOnController {
  constructor(
    private readonly singleSignOn: SingleSignOnService,
    private readonly links: LinksService,
    private readonly attempts: AttemptCookies,
    private readonly cookie: SignInCookie,
    private readonly settings: Settings,
  ) {}

  @Get()
  @Access('guest')
  @Records('nothing')
  @ApiOperation({ summary: 'Ask whether single sign-on is set up' })
  @Reply(200, singleSignOnStatusSchema)
  status(): SingleSignOnStatus {
    return { label: this.settings.singleSignOn?.label ?? null };
  }

  @Post('start')
  @Access('guest')
  @Records('nothing')
  @ApiOperation({ summary: 'Begin single sign-on', description: 'Sets a cookie that `finish` needs.' })
  @Reply(200, startedSingleSignOnSchema)
  @Refuses(409, NOT_SET_UP)
  @Refuses(503, PROVIDER_FAULT)
  async start(
    @Body({ schema: startSingleSignOnSchema }) body: StartSingleSignOnRequest,
    @CurrentClient() client: Client,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<StartedSingleSignOn> {
    return this.sendOff(reply, await this.singleSignOn.start(body, client));
  }

  @Post('finish')
  @Access('guest')
  @Records('account.signed_in', 'account.single_sign_on_linked', 'member.joined')
  @ApiOperation({
    summary: 'Finish single sign-on',
    description:
      'After `code_needed`, go on with `POST /session/code`. After `password_needed`, go on with `confirm`.',
  })
  @Reply(200, finishedSingleSignOnSchema)
  @Refuses(403, 'The provider refused, the address is not verified, or it may join no workspace.')
  @Refuses(409, 'The account cannot be linked to this person at the provider.')
  @Refuses(410, STALE)
  @Refuses(503, PROVIDER_FAULT)
  async finish(
    @Body({ schema: finishSingleSignOnSchema }) body: FinishSingleSignOnRequest,
    @CurrentClient() client: Client,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<FinishedSingleSignOn> {
    const answer = new URLSearchParams(body.query);
    const sealed = this.attempts.take(reply, answer.get('state') ?? '');
    const token = this.cookie.tokenOf(reply.request) ?? '';
    return this.conclude(reply, await this.singleSignOn.finish(answer, sealed, { token, client }));
  }

  @Post('confirm')
  @Access('guest')
  @Records('account.signed_in', 'account.sign_in_failed', 'account.single_sign_on_linked', 'member.joined')
  @ApiOperation({
    summary: "Finish single sign-on with the account's password",
    description: 'An account whose address was never proven needs this once.',
  })
  @Reply(200, finishedSingleSignOnSchema)
  @Refuses(401, 'The password is wrong.')
  @Refuses(410, STALE)
  async confirm(
    @Body({ schema: confirmSingleSignOnSchema }) body: ConfirmSingleSignOnRequest,
    @CurrentClient() client: Client,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<FinishedSingleSignOn> {
    const sealed = this.attempts.read(reply, AT_PASSWORD);
    const finished = await this.singleSignOn.confirm(body.password, sealed, client);
    this.attempts.take(reply, AT_PASSWORD);
    return this.conclude(reply, finished);
  }

  @Get('link')
  @Access('user')
  @Records('nothing')
  @ApiOperation({ summary: "Read your account's link to single sign-on" })
  @Reply(200, singleSignOnLinkSchema)
  link(@UserId() userId: string): Promise<SingleSignOnLink> {
    return this.links.describe(userId);
  }

  @Post('link')
  @Access('user')
  @Records('nothing')
  @ApiOperation({
    summary: 'Begin to link your account to single sign-on',
    description: 'It ends at `finish`.',
  })
  @Reply(200, startedSingleSignOnSchema)
  @Refuses(409, NOT_SET_UP)
  @Refuses(503, PROVIDER_FAULT)
  async startLink(
    @Body({ schema: startSingleSignOnSchema }) body: StartSingleSignOnRequest,
    @CurrentHolder() { userId, client }: AccountHolder,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<StartedSingleSignOn> {
    return this.sendOff(reply, await this.singleSignOn.start(body, client, userId));
  }

  @Delete('link')
  @Access('user')
  @Records('account.single_sign_on_unlinked')
  @ApiOperation({ summary: 'Unlink your account from single sign-on' })
  @Reply(204)
  @Refuses(409, 'The account has no password, or single sign-on is not set up.')
  unlink(@CurrentHolder() holder: AccountHolder): Promise<void> {
    return this.links.unlink(holder);
  }

  private sendOff(reply: FastifyReply, { url, state, sealed }: StartedAttempt): StartedSingleSignOn {
    this.attempts.keep(reply, state, sealed);
    return { url };
  }

  private async conclude(reply: FastifyReply, finished: FinishedAttempt): Promise<FinishedSingleSignOn> {
    const { next } = finished;
    if (finished.outcome === 'password_needed') {
      this.attempts.keep(reply, AT_PASSWORD, finished.sealed);
      return { outcome: finished.outcome, email: finished.email, joined: [], next };
    }
    const { account, joined } = finished;
    const outcome =
      finished.outcome === 'linked' ? 'linked' : await this.cookie.begin(reply, account, 'single_sign_on');
    return { outcome, email: account.email, joined, next };
  }
}
