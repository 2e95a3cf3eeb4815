import { Controller, Get, Query } from '@nestjs/common';
import { ApiOperation, ApiTags } from '@nestjs/swagger';
import type { Caller } from '@waybill/accounts';
import {
  activitySummaryQuerySchema,
  activitySummarySchema,
  pageSchema,
  workspaceCardSchema,
  workspaceCardsQuerySchema,
  type ActivitySummary,
  type ActivitySummaryQuery,
  type Page,
  type WorkspaceCard,
  type WorkspaceCardsQuery,
} from '@waybill/contracts';
import { HistoryMasks, WorkspaceActivity } from '@waybill/delivery';
import type { Reader } from '@waybill/destinations';
import { Access, CurrentCaller } from '../access/access';
import { Records } from '../access/records';
import { Reply } from '../openapi/reply';
import { TAGS } from '../openapi/tags';
import { CurrentReader } from './reader';

@Controller('api/v1/activity')
@ApiTags(TAGS.delivery)
@Access('read')
export class WorkspaceActivityController {
  constructor(
    private readonly activity: WorkspaceActivity,
    private readonly masks: HistoryMasks,
  ) {}

  @Get()
  @Records('nothing')
  @ApiOperation({ summary: "List the workspace's cards, trouble first" })
  @Reply(200, pageSchema(workspaceCardSchema))
  async cards(
    @CurrentCaller() caller: Caller,
    @CurrentReader() reader: Reader,
    @Query({ schema: workspaceCardsQuerySchema }) query: WorkspaceCardsQuery,
  ): Promise<Page<WorkspaceCard>> {
    const { items, nextCursor } = await this.activity.cards(caller, query);
    return { items: await this.masks.cards(items, reader), nextCursor };
  }

  @Get('summary')
  @Records('nothing')
  @ApiOperation({ summary: "Read the workspace's totals, and its trouble in groups" })
  @Reply(200, activitySummarySchema)
  async summary(
    @CurrentCaller() caller: Caller,
    @CurrentReader() reader: Reader,
    @Query({ schema: activitySummaryQuerySchema }) query: ActivitySummaryQuery,
  ): Promise<ActivitySummary> {
    return this.masks.summary(await this.activity.summary(caller, query), reader);
  }
}
