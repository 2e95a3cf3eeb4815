import { Body, Controller, Get, Post } from '@nestjs/common';
import { ApiOperation, ApiTags } from '@nestjs/swagger';
import type { Caller } from '@waybill/accounts';
import {
  bulkPreviewRequestSchema,
  bulkPreviewSchema,
  bulkResultSchema,
  bulkScopeSchema,
  recoveryProgressSchema,
  type BulkPreview,
  type BulkPreviewRequest,
  type BulkResult,
  type BulkScope,
  type RecoveryProgress,
} from '@waybill/contracts';
import { BulkActions, Recoveries } from '@waybill/delivery';
import { Access, CurrentCaller } from '../access/access';
import { Records } from '../access/records';
import { Refuses } from '../openapi/refuses';
import { Reply } from '../openapi/reply';
import { TAGS } from '../openapi/tags';

const Scope = () => Body({ schema: bulkScopeSchema });
const RefusesUnknownIds = () =>
  Refuses(404, 'One of `destinationIds` is not in a form of this workspace that you can open.');

/** Each action needs what it needs for a single destination. */
@Controller('api/v1/activity')
@ApiTags(TAGS.delivery)
export class RecoveryController {
  constructor(
    private readonly actions: BulkActions,
    private readonly recoveries: Recoveries,
  ) {}

  @Post('preview')
  @Access('deliveries')
  @Records('nothing')
  @ApiOperation({ summary: 'Count what an action on many destinations would do' })
  @Reply(200, bulkPreviewSchema)
  @RefusesUnknownIds()
  preview(
    @CurrentCaller() caller: Caller,
    @Body({ schema: bulkPreviewRequestSchema }) body: BulkPreviewRequest,
  ): Promise<BulkPreview> {
    return this.actions.preview(caller, body);
  }

  @Post('retry')
  @Access('deliveries')
  @Records('repair.retried')
  @ApiOperation({
    summary: 'Retry the backlogs of many destinations',
    description:
      'The deliveries go at a pace that each host can take. Destinations that are turned off, or whose connection must be reconnected, are left out.',
  })
  @Reply(202, bulkResultSchema)
  @RefusesUnknownIds()
  retry(@CurrentCaller() caller: Caller, @Scope() scope: BulkScope): Promise<BulkResult> {
    return this.actions.retry(caller, scope);
  }

  @Post('pause')
  @Access('deliveries')
  @Records('repair.paused')
  @ApiOperation({ summary: 'Pause many destinations' })
  @Reply(202, bulkResultSchema)
  @RefusesUnknownIds()
  pause(@CurrentCaller() caller: Caller, @Scope() scope: BulkScope): Promise<BulkResult> {
    return this.actions.pause(caller, scope);
  }

  @Post('resume')
  @Access('deliveries')
  @Records('repair.resumed')
  @ApiOperation({
    summary: 'Resume many destinations',
    description: 'What has been waiting goes at a pace that each host can take.',
  })
  @Reply(202, bulkResultSchema)
  @RefusesUnknownIds()
  resume(@CurrentCaller() caller: Caller, @Scope() scope: BulkScope): Promise<BulkResult> {
    return this.actions.resume(caller, scope);
  }

  @Post('persistent')
  @Access('forms')
  @Records('destination.changed')
  @ApiOperation({ summary: 'Switch many destinations to the Persistent schedule' })
  @Reply(202, bulkResultSchema)
  @RefusesUnknownIds()
  switchToPersistent(@CurrentCaller() caller: Caller, @Scope() scope: BulkScope): Promise<BulkResult> {
    return this.actions.switchToPersistent(caller, scope);
  }

  @Get('recovery')
  @Access('read')
  @Records('nothing')
  @ApiOperation({ summary: "Read the progress of the workspace's recovery" })
  @Reply(200, recoveryProgressSchema)
  progress(@CurrentCaller() caller: Caller): Promise<RecoveryProgress> {
    return this.recoveries.progress(caller);
  }
}
