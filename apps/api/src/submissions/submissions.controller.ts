import { Body, Controller, Delete, Get, Post, Query } from '@nestjs/common';
import { ApiOperation, ApiTags } from '@nestjs/swagger';
import type { Caller } from '@waybill/accounts';
import {
  selectionResultSchema,
  selectionSchema,
  submissionDetailSchema,
  submissionFilterSchema,
  submissionsOverviewSchema,
  submissionsPageSchema,
  submissionsQuerySchema,
  type SelectionRequest,
  type SelectionResult,
  type SubmissionDetail,
  type SubmissionsOverview,
  type SubmissionsPage,
  type SubmissionsQuery,
} from '@waybill/contracts';
import { HistoryMasks } from '@waybill/delivery';
import type { Reader } from '@waybill/destinations';
import { DrawerService, GridService, SelectionService } from '@waybill/submissions';
import { Access, CurrentCaller, WorkspaceId } from '../access/access';
import { Records } from '../access/records';
import { CurrentReader } from '../delivery/reader';
import { Id } from '../http/id-param';
import { Reply } from '../openapi/reply';
import { TAGS } from '../openapi/tags';

@Controller('api/v1')
@ApiTags(TAGS.submissions)
export class SubmissionsController {
  constructor(
    private readonly grid: GridService,
    private readonly drawer: DrawerService,
    private readonly selection: SelectionService,
    private readonly masks: HistoryMasks,
  ) {}

  @Get('forms/:id/submissions')
  @Access('read')
  @Records('nothing')
  @ApiOperation({ summary: 'List responses, newest first' })
  @Reply(200, submissionsPageSchema)
  list(
    @WorkspaceId() workspaceId: string,
    @Id() formId: string,
    @Query({ schema: submissionsQuerySchema }) query: SubmissionsQuery,
  ): Promise<SubmissionsPage> {
    return this.grid.page(workspaceId, formId, query);
  }

  @Get('forms/:id/submissions/overview')
  @Access('read')
  @Records('nothing')
  @ApiOperation({ summary: 'Count responses, and list their columns' })
  @Reply(200, submissionsOverviewSchema)
  overview(
    @WorkspaceId() workspaceId: string,
    @Id() formId: string,
    @Query({ schema: submissionFilterSchema.pick({ spam: true }) }) query: { spam: boolean },
  ): Promise<SubmissionsOverview> {
    return this.grid.overview(workspaceId, formId, query.spam);
  }

  @Get('submissions/:id')
  @Access('read')
  @Records('nothing')
  @ApiOperation({ summary: 'Read a response, with its deliveries' })
  @Reply(200, submissionDetailSchema)
  async get(
    @WorkspaceId() workspaceId: string,
    @CurrentReader() reader: Reader,
    @Id() id: string,
  ): Promise<SubmissionDetail> {
    const detail = await this.drawer.detail(workspaceId, id);
    return { ...detail, deliveries: await this.masks.rows(detail.deliveries, reader) };
  }

  @Delete('submissions/:id')
  @Access('forms')
  @Records('responses.erased')
  @ApiOperation({ summary: 'Delete a response' })
  @Reply(204)
  removeOne(@CurrentCaller() caller: Caller, @Id() id: string): Promise<void> {
    return this.selection.removeOne(caller, id);
  }

  @Post('forms/:id/submissions/delete')
  @Access('forms')
  @Records('responses.erased')
  @ApiOperation({
    summary: 'Delete some responses',
    description: 'Ids that the form does not have are passed over.',
  })
  @Reply(200, selectionResultSchema)
  remove(
    @CurrentCaller() caller: Caller,
    @Id() formId: string,
    @Body({ schema: selectionSchema }) body: SelectionRequest,
  ): Promise<SelectionResult> {
    return this.selection.remove(caller, formId, body.submissionIds);
  }

  @Post('forms/:id/submissions/not-spam')
  @Access('deliveries')
  @Records('repair.not_spam')
  @ApiOperation({
    summary: 'Take some responses out of Spam, and deliver them',
    description: 'Ids that the form does not have are passed over.',
  })
  @Reply(200, selectionResultSchema)
  notSpam(
    @CurrentCaller() caller: Caller,
    @Id() formId: string,
    @Body({ schema: selectionSchema }) body: SelectionRequest,
  ): Promise<SelectionResult> {
    return this.selection.notSpam(caller, formId, body.submissionIds);
  }
}
