import { Body, Controller, Get, Post } from '@nestjs/common';
import { ApiOperation, ApiTags } from '@nestjs/swagger';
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
import { Access, WorkspaceId } from '../access/access';
import { Records } from '../access/records';
import { Refuses } from '../openapi/refuses';
import { Reply } from '../openapi/reply';
import { TAGS } from '../openapi/tags';

const Scope = () => Body({ schema: bulkScopeSchema });
const RefusesUnknownIds = () => Refuses(404, 'One of `destinationIds` is not in this workspace.');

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
    @WorkspaceId() workspaceId: string,
    @Body({ schema: bulkPreviewRequestSchema }) body: BulkPreviewRequest,
  ): Promise<BulkPreview> {
    return this.actions.preview(workspaceId, body);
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
  retry(@WorkspaceId() workspaceId: string, @Scope() scope: BulkScope): Promise<BulkResult> {
    return this.actions.retry(workspaceId, scope);
  }

  @Post('pause')
  @Access('deliveries')
  @Records('repair.paused')
  @ApiOperation({ summary: 'Pause many destinations' })
  @Reply(202, bulkResultSchema)
  @RefusesUnknownIds()
  pause(@WorkspaceId() workspaceId: string, @Scope() scope: BulkScope): Promise<BulkResult> {
    return this.actions.pause(workspaceId, scope);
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
  resume(@WorkspaceId() workspaceId: string, @Scope() scope: BulkScope): Promise<BulkResult> {
    return this.actions.resume(workspaceId, scope);
  }

  @Post('persistent')
  @Access('forms')
  @Records('destination.changed')
  @ApiOperation({ summary: 'Switch many destinations to the Persistent schedule' })
  @Reply(202, bulkResultSchema)
  @RefusesUnknownIds()
  switchToPersistent(@WorkspaceId() workspaceId: string, @Scope() scope: BulkScope): Promise<BulkResult> {
    return this.actions.switchToPersistent(workspaceId, scope);
  }

  @Get('recovery')
  @Access('read')
  @Records('nothing')
  @ApiOperation({ summary: "Read the progress of the workspace's recovery" })
  @Reply(200, recoveryProgressSchema)
  progress(@WorkspaceId() workspaceId: string): Promise<RecoveryProgress> {
    return this.recoveries.progress(workspaceId);
  }
}
