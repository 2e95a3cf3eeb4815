import { Body, Controller, Post, Req, Res } from '@nestjs/common';
import { ApiOperation, ApiTags } from '@nestjs/swagger';
import { JoiningService, SignInsService } from '@waybill/accounts';
import {
  invitationPreviewSchema,
  joinedSchema,
  linkSchema,
  signUpSchema,
  type InvitationPreview,
  type Joined,
  type LinkRequest,
  type SignUpRequest,
} from '@waybill/contracts';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { Access, UserId } from '../access/access';
import { Records } from '../access/records';
import { SignInCookie } from '../access/sign-in-cookie';
import { clientAddress } from '../http/client-address';
import { Refuses } from '../openapi/refuses';
import { Reply } from '../openapi/reply';
import { TAGS } from '../openapi/tags';

/** The link's token travels in the body, to stay out of access logs. */
@Controller('api/v1/invitation')
@ApiTags(TAGS.accounts)
export class JoiningController {
  constructor(
    private readonly joining: JoiningService,
    private readonly signIns: SignInsService,
    private readonly cookie: SignInCookie,
  ) {}

  @Post('preview')
  @Access('guest')
  @Records('nothing')
  @ApiOperation({ summary: 'Read an invitation' })
  @Reply(200, invitationPreviewSchema)
  @Refuses(410, 'It has expired, was withdrawn or has been used.')
  preview(@Body({ schema: linkSchema }) body: LinkRequest): Promise<InvitationPreview> {
    return this.joining.preview(body.token);
  }

  @Post('sign-up')
  @Access('guest')
  @Records('member.joined', 'account.signed_in')
  @ApiOperation({ summary: 'Accept an invitation as a new user' })
  @Reply(201, joinedSchema)
  @Refuses(409, 'The address already has an account.')
  async signUp(
    @Body({ schema: signUpSchema }) body: SignUpRequest,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<Joined> {
    const { user, workspaceId } = await this.joining.signUp(body, clientAddress(reply.request).address);
    return { ...(await this.cookie.signIn(reply, user)), workspaceId };
  }

  @Post('accept')
  @Access('user')
  @Records('member.joined')
  @ApiOperation({ summary: 'Accept an invitation with your account' })
  @Reply(200, joinedSchema)
  async accept(
    @UserId() userId: string,
    @Body({ schema: linkSchema }) body: LinkRequest,
    @Req() request: FastifyRequest,
  ): Promise<Joined> {
    const workspaceId = await this.joining.accept(body.token, userId, clientAddress(request).address);
    return { ...(await this.signIns.describe(userId)), workspaceId };
  }
}
