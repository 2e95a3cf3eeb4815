import { Body, Controller, Get, Post, Query, UseInterceptors } from '@nestjs/common';
import { ApiOperation, ApiTags } from '@nestjs/swagger';
import type { Caller } from '@waybill/accounts';
import {
  changesQuerySchema,
  draftSchema,
  pageSchema,
  seenDraftSchema,
  versionChangesSchema,
  versionSchema,
  versionsQuerySchema,
  versionSummarySchema,
  type ChangesQuery,
  type Draft,
  type Page,
  type PageQuery,
  type SeenDraft,
  type Version,
  type VersionChanges,
  type VersionSummary,
} from '@waybill/contracts';
import { DraftsService, VersionHistory } from '@waybill/forms';
import { Access, CurrentCaller, WorkspaceId } from '../access/access';
import { Records } from '../access/records';
import { Id, VersionNumber } from '../http/id-param';
import { Refuses } from '../openapi/refuses';
import { Reply } from '../openapi/reply';
import { TAGS } from '../openapi/tags';
import { PaceDefinition } from './pace-definition';

@Controller('api/v1/forms/:id')
@ApiTags(TAGS.forms)
export class VersionsController {
  constructor(
    private readonly history: VersionHistory,
    private readonly drafts: DraftsService,
  ) {}

  @Get('versions')
  @Access('read')
  @Records('nothing')
  @ApiOperation({ summary: "List a form's versions, newest first" })
  @Reply(200, pageSchema(versionSummarySchema))
  list(
    @WorkspaceId() workspaceId: string,
    @Id() id: string,
    @Query({ schema: versionsQuerySchema }) query: PageQuery,
  ): Promise<Page<VersionSummary>> {
    return this.history.list(workspaceId, id, query);
  }

  @Get('versions/:number')
  @Access('read')
  @UseInterceptors(PaceDefinition)
  @Records('nothing')
  @ApiOperation({ summary: 'Read a version' })
  @Reply(200, versionSchema)
  get(
    @WorkspaceId() workspaceId: string,
    @Id() id: string,
    @VersionNumber() number: number,
  ): Promise<Version> {
    return this.history.get(workspaceId, id, number);
  }

  @Get('changes')
  @Access('read')
  @Records('nothing')
  @ApiOperation({ summary: 'Compare two versions, or a version and the draft' })
  @Reply(200, versionChangesSchema)
  changes(
    @WorkspaceId() workspaceId: string,
    @Id() id: string,
    @Query({ schema: changesQuerySchema }) query: ChangesQuery,
  ): Promise<VersionChanges> {
    return this.history.changes(workspaceId, id, query);
  }

  @Post('versions/:number/restore')
  @Access('forms')
  @UseInterceptors(PaceDefinition)
  @Records('nothing')
  @ApiOperation({
    summary: 'Restore a version as the draft',
    description: 'It replaces the draft, and publishes nothing.',
  })
  @Reply(200, draftSchema)
  @Refuses(409, 'The draft has changed since `editCount`.')
  restore(
    @CurrentCaller() caller: Caller,
    @Id() id: string,
    @VersionNumber() number: number,
    @Body({ schema: seenDraftSchema }) body: SeenDraft,
  ): Promise<Draft> {
    return this.drafts.restore(caller, id, number, body);
  }
}
