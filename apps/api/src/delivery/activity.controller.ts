import { Controller, Get, Query } from '@nestjs/common';
import { ApiOperation, ApiTags } from '@nestjs/swagger';
import {
  activitySchema,
  deliveriesQuerySchema,
  deliveryDetailSchema,
  deliveryRowSchema,
  pageSchema,
  type Activity,
  type DeliveriesQuery,
  type DeliveryDetail,
  type DeliveryRow,
  type Page,
} from '@waybill/contracts';
import { ActivityService, DeliveryHistory, HistoryMasks } from '@waybill/delivery';
import type { Reader } from '@waybill/destinations';
import { Access, WorkspaceId } from '../access/access';
import { Records } from '../access/records';
import { Id } from '../http/id-param';
import { Reply } from '../openapi/reply';
import { TAGS } from '../openapi/tags';
import { CurrentReader } from './reader';

@Controller('api/v1')
@ApiTags(TAGS.delivery)
@Access('read')
export class ActivityController {
  constructor(
    private readonly activity: ActivityService,
    private readonly history: DeliveryHistory,
    private readonly masks: HistoryMasks,
  ) {}

  @Get('forms/:id/activity')
  @Records('nothing')
  @ApiOperation({ summary: "Read a form's Activity" })
  @Reply(200, activitySchema)
  async ofForm(
    @WorkspaceId() workspaceId: string,
    @CurrentReader() reader: Reader,
    @Id() formId: string,
  ): Promise<Activity> {
    return this.masks.activity(await this.activity.ofForm(workspaceId, formId), reader);
  }

  @Get('forms/:id/deliveries')
  @Records('nothing')
  @ApiOperation({ summary: "List a form's deliveries, latest change first" })
  @Reply(200, pageSchema(deliveryRowSchema))
  async list(
    @WorkspaceId() workspaceId: string,
    @CurrentReader() reader: Reader,
    @Id() formId: string,
    @Query({ schema: deliveriesQuerySchema }) query: DeliveriesQuery,
  ): Promise<Page<DeliveryRow>> {
    const { items, nextCursor } = await this.history.ofForm(workspaceId, formId, query);
    return { items: await this.masks.rows(items, reader), nextCursor };
  }

  @Get('deliveries/:id')
  @Records('nothing')
  @ApiOperation({ summary: 'Read a delivery, with its transcript' })
  @Reply(200, deliveryDetailSchema)
  async get(
    @WorkspaceId() workspaceId: string,
    @CurrentReader() reader: Reader,
    @Id() id: string,
  ): Promise<DeliveryDetail> {
    return this.masks.detail(await this.history.detail(workspaceId, id), reader);
  }
}
