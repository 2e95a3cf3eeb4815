import { Body, Controller, Get, Post, Query, Req, UseInterceptors } from '@nestjs/common';
import { ApiOperation, ApiTags } from '@nestjs/swagger';
import {
  publicFormQuerySchema,
  publicFormSchema,
  submitResultSchema,
  submitSchema,
  type PublicForm,
  type PublicFormQuery,
  type SubmitRequest,
  type SubmitResult,
} from '@waybill/contracts';
import { IntakeService, PublicForms, type Client } from '@waybill/submissions';
import type { FastifyRequest } from 'fastify';
import { Access } from '../access/access';
import { PaceDefinition } from '../forms/pace-definition';
import { PublicFormId } from '../http/id-param';
import { Refuses } from '../openapi/refuses';
import { Reply } from '../openapi/reply';
import { TAGS } from '../openapi/tags';
import { CurrentClient } from './current-client';
import { wantedLanguages } from './wanted-languages';

@Controller('public/v1/forms/:id')
@ApiTags(TAGS.public)
@Access('public')
export class PublicFormsController {
  constructor(
    private readonly forms: PublicForms,
    private readonly intake: IntakeService,
  ) {}

  @Get()
  @UseInterceptors(PaceDefinition)
  @ApiOperation({
    summary: 'Read a published form',
    description: 'It comes in the best of its languages, which `language` names.',
  })
  @Reply(200, publicFormSchema)
  @Refuses(410, 'The form is closed.')
  get(
    @PublicFormId() id: string,
    @Query({ schema: publicFormQuerySchema }) { language }: PublicFormQuery,
    @CurrentClient() client: Client,
    @Req() request: FastifyRequest,
  ): Promise<PublicForm> {
    return this.forms.read(id, client, wantedLanguages(request, language));
  }

  @Post('submissions')
  @ApiOperation({
    summary: 'Submit answers',
    description: 'The reply comes once they are stored. Repeating a request is safe.',
  })
  @Reply(200, submitResultSchema)
  @Refuses(401, 'The identity is missing, invalid or expired, as the member `identity` says.')
  @Refuses(
    409,
    "With `identity`: the respondent has answered already. Without: the session is another respondent's, or was completed over an hour ago.",
  )
  @Refuses(410, 'The form is closed.')
  submit(
    @PublicFormId() id: string,
    @Body({ schema: submitSchema }) body: SubmitRequest,
    @CurrentClient() client: Client,
  ): Promise<SubmitResult> {
    return this.intake.submit(id, body, client);
  }
}
