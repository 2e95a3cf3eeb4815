import { Body, Controller, Delete, Get, HttpCode, Post, Query } from '@nestjs/common';
import {
  createSchedulerWebhookSchema,
  type CreatedSchedulerWebhook,
  type CreateSchedulerWebhookRequest,
  type Page,
  type PageQuery,
  type SchedulerWebhook,
} from '@waybill/contracts';
import { SchedulerWebhooksService } from '@waybill/submissions';
import { Access, WorkspaceId } from '../access/access';
import { Id } from '../http/id-param';
import { shortList, shortListQuerySchema } from '../http/short-list';

@Controller('api/v1/scheduler-webhooks')
export class SchedulerWebhooksController {
  constructor(private readonly webhooks: SchedulerWebhooksService) {}

  /** List scheduler webhooks */
  @Get()
  @Access('read')
  async list(
    @WorkspaceId() workspaceId: string,
    @Query({ schema: shortListQuerySchema }) query: PageQuery,
  ): Promise<Page<SchedulerWebhook>> {
    return shortList(await this.webhooks.list(workspaceId), query);
  }

  /** Add a scheduler webhook */
  @Post()
  @Access('forms')
  create(
    @WorkspaceId() workspaceId: string,
    @Body({ schema: createSchedulerWebhookSchema }) body: CreateSchedulerWebhookRequest,
  ): Promise<CreatedSchedulerWebhook> {
    return this.webhooks.create(workspaceId, body);
  }

  /** Remove a scheduler webhook */
  @Delete(':id')
  @HttpCode(204)
  @Access('forms')
  remove(@WorkspaceId() workspaceId: string, @Id() id: string): Promise<void> {
    return this.webhooks.remove(workspaceId, id);
  }
}
