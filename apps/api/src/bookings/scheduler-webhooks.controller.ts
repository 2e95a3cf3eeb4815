import { Body, Controller, Delete, Get, Post, Query } from '@nestjs/common';
import { ApiOperation, ApiTags } from '@nestjs/swagger';
import {
  createdSchedulerWebhookSchema,
  createSchedulerWebhookSchema,
  pageSchema,
  schedulerWebhookSchema,
  type CreatedSchedulerWebhook,
  type CreateSchedulerWebhookRequest,
  type Page,
  type PageQuery,
  type SchedulerWebhook,
} from '@waybill/contracts';
import { SchedulerWebhooksService } from '@waybill/submissions';
import { Access, WorkspaceId } from '../access/access';
import { Records } from '../access/records';
import { Id } from '../http/id-param';
import { shortList, shortListQuerySchema } from '../http/short-list';
import { Reply } from '../openapi/reply';
import { TAGS } from '../openapi/tags';

@Controller('api/v1/scheduler-webhooks')
@ApiTags(TAGS.bookings)
export class SchedulerWebhooksController {
  constructor(private readonly webhooks: SchedulerWebhooksService) {}

  @Get()
  @Access('read')
  @Records('nothing')
  @ApiOperation({ summary: 'List scheduler webhooks' })
  @Reply(200, pageSchema(schedulerWebhookSchema))
  async list(
    @WorkspaceId() workspaceId: string,
    @Query({ schema: shortListQuerySchema }) query: PageQuery,
  ): Promise<Page<SchedulerWebhook>> {
    return shortList(await this.webhooks.list(workspaceId), query);
  }

  @Post()
  @Access('forms')
  @Records('scheduler_webhook.created')
  @ApiOperation({ summary: 'Add a scheduler webhook' })
  @Reply(201, createdSchedulerWebhookSchema)
  create(
    @WorkspaceId() workspaceId: string,
    @Body({ schema: createSchedulerWebhookSchema }) body: CreateSchedulerWebhookRequest,
  ): Promise<CreatedSchedulerWebhook> {
    return this.webhooks.create(workspaceId, body);
  }

  @Delete(':id')
  @Access('forms')
  @Records('scheduler_webhook.removed')
  @ApiOperation({ summary: 'Remove a scheduler webhook' })
  @Reply(204)
  remove(@WorkspaceId() workspaceId: string, @Id() id: string): Promise<void> {
    return this.webhooks.remove(workspaceId, id);
  }
}
