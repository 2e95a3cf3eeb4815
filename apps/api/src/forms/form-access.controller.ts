import { Body, Controller, Get, Put } from '@nestjs/common';
import { ApiOperation, ApiTags } from '@nestjs/swagger';
import type { Caller } from '@waybill/accounts';
import {
  formAccessSchema,
  setFormAccessSchema,
  type FormAccess,
  type SetFormAccessRequest,
} from '@waybill/contracts';
import { FormAccessService } from '@waybill/forms';
import { Access, CurrentCaller, WorkspaceId } from '../access/access';
import { Records } from '../access/records';
import { Id } from '../http/id-param';
import { Refuses } from '../openapi/refuses';
import { Reply } from '../openapi/reply';
import { TAGS } from '../openapi/tags';

@Controller('api/v1/forms/:id/access')
@ApiTags(TAGS.forms)
export class FormAccessController {
  constructor(private readonly access: FormAccessService) {}

  @Get()
  @Access('read')
  @Records('nothing')
  @ApiOperation({ summary: 'Read who can open a form' })
  @Reply(200, formAccessSchema)
  get(@WorkspaceId() workspaceId: string, @Id() formId: string): Promise<FormAccess> {
    return this.access.get(workspaceId, formId);
  }

  @Put()
  @Access('forms')
  @Records('form.access_changed')
  @ApiOperation({
    summary: 'Set who can open a form',
    description:
      'To any other member, and to their tokens, a restricted form does not exist. A caller who is not an owner must be on the list.',
  })
  @Reply(200, formAccessSchema)
  @Refuses(409, 'It has changed since `editCount`.')
  set(
    @CurrentCaller() caller: Caller,
    @Id() formId: string,
    @Body({ schema: setFormAccessSchema }) body: SetFormAccessRequest,
  ): Promise<FormAccess> {
    return this.access.set(caller, formId, body);
  }
}
