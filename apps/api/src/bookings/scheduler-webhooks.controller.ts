import { Body, Controller, Delete, Get, Post, Query } from '@nestjs/common';
import { ApiOperation, ApiTags } from '@nestjs/swagger';
import type { Caller } from '@waybill/accounts';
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
import { Access, CurrentCaller } from '../access/access';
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
    @CurrentCaller() caller: Caller,
    @Query({ schema: shortListQuerySchema }) query: PageQuery,
  ): Promise<Page<SchedulerWebhook>> {
    return shortList(await this.webhooks.list(caller), query);
  }

  @Post()
  @Access('forms')
  @Records('scheduler_webhook.created')
  @ApiOperation({ summary: 'Add a scheduler webhook' })
  @Reply(201, createdSchedulerWebhookSchema)
  create(
    @CurrentCaller() caller: Caller,
    @Body({ schema: createSchedulerWebhookSchema }) body: CreateSchedulerWebhookRequest,
  ): Promise<CreatedSchedulerWebhook> {
    return this.webhooks.create(caller, body);
  }

  @Delete(':id')
  @Access('forms')
  @Records('scheduler_webhook.removed')
  @ApiOperation({ summary: 'Remove a scheduler webhook' })
  @Reply(204)
  remove(@CurrentCaller() caller: Caller, @Id() id: string): Promise<void> {
    return this.webhooks.remove(caller, id);
  }
}
