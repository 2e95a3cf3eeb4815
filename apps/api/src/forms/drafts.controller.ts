import { Body, Controller, Get, Post, Put, UseInterceptors } from '@nestjs/common';
import { ApiOperation, ApiTags } from '@nestjs/swagger';
import type { Caller } from '@waybill/accounts';
import {
  draftSchema,
  saveDraftSchema,
  seenDraftSchema,
  type Draft,
  type SaveDraftRequest,
  type SeenDraft,
} from '@waybill/contracts';
import { DraftsService } from '@waybill/forms';
import { Access, CurrentCaller, WorkspaceId } from '../access/access';
import { Records } from '../access/records';
import { Id } from '../http/id-param';
import { Refuses } from '../openapi/refuses';
import { Reply } from '../openapi/reply';
import { TAGS } from '../openapi/tags';
import { PaceDefinition } from './pace-definition';

@Controller('api/v1/forms/:id')
@ApiTags(TAGS.forms)
@UseInterceptors(PaceDefinition)
export class DraftsController {
  constructor(private readonly drafts: DraftsService) {}

  @Get('draft')
  @Access('read')
  @Records('nothing')
  @ApiOperation({ summary: "Read a form's draft" })
  @Reply(200, draftSchema)
  get(@WorkspaceId() workspaceId: string, @Id() id: string): Promise<Draft> {
    return this.drafts.get(workspaceId, id);
  }

  @Put('draft')
  @Access('forms')
  @Records('nothing')
  @ApiOperation({ summary: 'Save a draft' })
  @Reply(200, draftSchema)
  @Refuses(409, 'The draft has changed since `editCount`.')
  save(
    @CurrentCaller() caller: Caller,
    @Id() id: string,
    @Body({ schema: saveDraftSchema }) body: SaveDraftRequest,
  ): Promise<Draft> {
    return this.drafts.save(caller, id, body);
  }

  @Post('draft/discard')
  @Access('forms')
  @Records('nothing')
  @ApiOperation({ summary: 'Go back to the live version' })
  @Reply(200, draftSchema)
  @Refuses(409, 'The draft has changed since `editCount`, or the form was never published.')
  discard(
    @CurrentCaller() caller: Caller,
    @Id() id: string,
    @Body({ schema: seenDraftSchema }) body: SeenDraft,
  ): Promise<Draft> {
    return this.drafts.discard(caller, id, body);
  }

  @Post('publish')
  @Access('forms')
  @Records('form.published')
  @ApiOperation({ summary: 'Publish the draft' })
  @Reply(200, draftSchema)
  @Refuses(409, 'The draft has changed since `editCount`.')
  publish(
    @CurrentCaller() caller: Caller,
    @Id() id: string,
    @Body({ schema: seenDraftSchema }) body: SeenDraft,
  ): Promise<Draft> {
    return this.drafts.publish(caller, id, body);
  }
}
