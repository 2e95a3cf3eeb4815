import { Body, Controller, Delete, Get, HttpCode, Post, Query } from '@nestjs/common';
import {
  selectionSchema,
  submissionFilterSchema,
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
import { Access, WorkspaceId } from '../access/access';
import { CurrentReader } from '../delivery/reader';
import { Id } from '../http/id-param';

@Controller('api/v1')
export class SubmissionsController {
  constructor(
    private readonly grid: GridService,
    private readonly drawer: DrawerService,
    private readonly selection: SelectionService,
    private readonly masks: HistoryMasks,
  ) {}

  /** List responses, newest first */
  @Get('forms/:id/submissions')
  @Access('read')
  list(
    @WorkspaceId() workspaceId: string,
    @Id() formId: string,
    @Query({ schema: submissionsQuerySchema }) query: SubmissionsQuery,
  ): Promise<SubmissionsPage> {
    return this.grid.page(workspaceId, formId, query);
  }

  /** Count responses, and list their columns */
  @Get('forms/:id/submissions/overview')
  @Access('read')
  overview(
    @WorkspaceId() workspaceId: string,
    @Id() formId: string,
    @Query({ schema: submissionFilterSchema.pick({ spam: true }) }) query: { spam: boolean },
  ): Promise<SubmissionsOverview> {
    return this.grid.overview(workspaceId, formId, query.spam);
  }

  /** Read a response, with its deliveries */
  @Get('submissions/:id')
  @Access('read')
  async get(
    @WorkspaceId() workspaceId: string,
    @CurrentReader() reader: Reader,
    @Id() id: string,
  ): Promise<SubmissionDetail> {
    const detail = await this.drawer.detail(workspaceId, id);
    return { ...detail, deliveries: await this.masks.rows(detail.deliveries, reader) };
  }

  /** Delete a response */
  @Delete('submissions/:id')
  @HttpCode(204)
  @Access('forms')
  removeOne(@WorkspaceId() workspaceId: string, @Id() id: string): Promise<void> {
    return this.selection.removeOne(workspaceId, id);
  }

  /**
   * Delete some responses
   *
   * Ids that the form does not have are passed over.
   */
  @Post('forms/:id/submissions/delete')
  @HttpCode(200)
  @Access('forms')
  remove(
    @WorkspaceId() workspaceId: string,
    @Id() formId: string,
    @Body({ schema: selectionSchema }) body: SelectionRequest,
  ): Promise<SelectionResult> {
    return this.selection.remove(workspaceId, formId, body.submissionIds);
  }

  /**
   * Take some responses out of Spam, and deliver them
   *
   * Ids that the form does not have are passed over.
   */
  @Post('forms/:id/submissions/not-spam')
  @HttpCode(200)
  @Access('deliveries')
  notSpam(
    @WorkspaceId() workspaceId: string,
    @Id() formId: string,
    @Body({ schema: selectionSchema }) body: SelectionRequest,
  ): Promise<SelectionResult> {
    return this.selection.notSpam(workspaceId, formId, body.submissionIds);
  }
}
