import { Body, Controller, Get, HttpCode, Post, UseInterceptors } from '@nestjs/common';
import { submitSchema, type PublicForm, type SubmitRequest, type SubmitResult } from '@waybill/contracts';
import { IntakeService, LiveForms, type Client } from '@waybill/submissions';
import { Access } from '../access/access';
import { PaceDefinition } from '../forms/pace-definition';
import { Id } from '../http/id-param';
import { CurrentClient } from './current-client';

@Controller('public/v1/forms/:id')
@Access('public')
export class PublicFormsController {
  constructor(
    private readonly forms: LiveForms,
    private readonly intake: IntakeService,
  ) {}

  /**
   * Read a published form
   * @throws 410 The form is closed.
   */
  @Get()
  @UseInterceptors(PaceDefinition)
  get(@Id() id: string, @CurrentClient() client: Client): Promise<PublicForm> {
    return this.forms.forRespondent(id, client);
  }

  /**
   * Submit answers
   *
   * The reply comes once they are stored. Repeating a request is safe.
   * @throws 409 The session was completed over an hour ago, and can no longer change.
   * @throws 410 The form is closed.
   */
  @Post('submissions')
  @HttpCode(200)
  submit(
    @Id() id: string,
    @Body({ schema: submitSchema }) body: SubmitRequest,
    @CurrentClient() client: Client,
  ): Promise<SubmitResult> {
    return this.intake.submit(id, body, client);
  }
}
