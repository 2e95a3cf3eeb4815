import { Body, Controller, Get, Post, Res } from '@nestjs/common';
import { ApiOperation, ApiTags } from '@nestjs/swagger';
import { SetupService, type Client } from '@waybill/accounts';
import {
  setupResultSchema,
  setupSchema,
  setupStatusSchema,
  type SetupRequest,
  type SetupResult,
  type SetupStatus,
} from '@waybill/contracts';
import { FormsService } from '@waybill/forms';
import type { FastifyReply } from 'fastify';
import { Access } from '../access/access';
import { Records } from '../access/records';
import { CurrentClient, SignInCookie } from '../access/sign-in-cookie';
import { Refuses } from '../openapi/refuses';
import { Reply } from '../openapi/reply';
import { TAGS } from '../openapi/tags';

@Controller('api/v1/setup')
@ApiTags(TAGS.accounts)
@Access('guest')
export class SetupController {
  constructor(
    private readonly setup: SetupService,
    private readonly cookie: SignInCookie,
    private readonly forms: FormsService,
  ) {}

  @Get()
  @Records('nothing')
  @ApiOperation({ summary: 'See whether the first owner is still to be made' })
  @Reply(200, setupStatusSchema)
  async status(): Promise<SetupStatus> {
    return { needed: await this.setup.isNeeded() };
  }

  @Post()
  @Records('workspace.created', 'account.signed_in')
  @ApiOperation({ summary: 'Make the first owner, and sign in' })
  @Reply(201, setupResultSchema)
  @Refuses(409, 'There is an owner already.')
  async complete(
    @Body({ schema: setupSchema }) body: SetupRequest,
    @CurrentClient() client: Client,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<SetupResult> {
    const { user, workspaceId } = await this.setup.completeWithLink(body, client);
    const { form: sample } = await this.forms.createSample(workspaceId);
    return { ...(await this.cookie.signIn(reply, user)), sampleFormId: sample.id };
  }
}
