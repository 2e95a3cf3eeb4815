import { Body, Controller, Get, Post, Res } from '@nestjs/common';
import { SetupService } from '@waybill/accounts';
import { setupSchema, type SetupRequest, type SetupResult, type SetupStatus } from '@waybill/contracts';
import { FormsService, SAMPLE_FORM } from '@waybill/forms';
import type { FastifyReply } from 'fastify';
import { Access } from '../access/access';
import { SignInCookie } from '../access/sign-in-cookie';

@Controller('api/v1/setup')
@Access('guest')
export class SetupController {
  constructor(
    private readonly setup: SetupService,
    private readonly cookie: SignInCookie,
    private readonly forms: FormsService,
  ) {}

  /** See whether the first owner is still to be made */
  @Get()
  async status(): Promise<SetupStatus> {
    return { needed: await this.setup.isNeeded() };
  }

  /**
   * Make the first owner, and sign in
   * @throws 409 There is an owner already.
   */
  @Post()
  async complete(
    @Body({ schema: setupSchema }) body: SetupRequest,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<SetupResult> {
    const { user, workspaceId } = await this.setup.completeWithLink(body);
    const { form: sample } = await this.forms.create(workspaceId, SAMPLE_FORM);
    return { ...(await this.cookie.signIn(reply, user)), sampleFormId: sample.id };
  }
}
