import { Body, Controller, Get, Post, Query } from '@nestjs/common';
import { ApiOperation, ApiTags } from '@nestjs/swagger';
import type { Caller } from '@waybill/accounts';
import {
  backfillCountSchema,
  backfillQuerySchema,
  backfillSchema,
  pageSchema,
  repairResultSchema,
  resendSchema,
  resendTargetSchema,
  retryFailedSchema,
  type BackfillCount,
  type BackfillQuery,
  type BackfillRequest,
  type Page,
  type PageQuery,
  type RepairResult,
  type ResendRequest,
  type ResendTarget,
  type RetryFailedRequest,
} from '@waybill/contracts';
import { RepairService } from '@waybill/delivery';
import { SelectionService } from '@waybill/submissions';
import { Access, CurrentCaller, WorkspaceId } from '../access/access';
import { Records } from '../access/records';
import { Id } from '../http/id-param';
import { shortList, shortListQuerySchema } from '../http/short-list';
import { Refuses } from '../openapi/refuses';
import { Reply } from '../openapi/reply';
import { TAGS } from '../openapi/tags';

/** A repair is accepted at once, with a 202; the sending follows through the outbox. */
@Controller('api/v1')
@ApiTags(TAGS.delivery)
@Access('deliveries')
export class RepairController {
  constructor(
    private readonly repairs: RepairService,
    private readonly selection: SelectionService,
  ) {}

  @Post('destinations/:id/retry')
  @Records('repair.retried')
  @ApiOperation({ summary: "Retry a destination's backlog now" })
  @Reply(202, repairResultSchema)
  @Refuses(409, 'The destination is turned off.')
  retryDestination(@CurrentCaller() caller: Caller, @Id() id: string): Promise<RepairResult> {
    return this.repairs.retryDestination(caller, id);
  }

  @Post('destinations/:id/dismiss')
  @Records('repair.dismissed')
  @ApiOperation({ summary: "Dismiss a destination's failed deliveries" })
  @Reply(202, repairResultSchema)
  dismissDestination(@CurrentCaller() caller: Caller, @Id() id: string): Promise<RepairResult> {
    return this.repairs.dismissDestination(caller, id);
  }

  @Get('destinations/:id/backfill')
  @Records('nothing')
  @ApiOperation({ summary: 'Count the past responses that a destination lacks' })
  @Reply(200, backfillCountSchema)
  @Refuses(409, 'The destination is turned off, or its settings cannot be read.')
  countBackfill(
    @WorkspaceId() workspaceId: string,
    @Id() id: string,
    @Query({ schema: backfillQuerySchema }) query: BackfillQuery,
  ): Promise<BackfillCount> {
    return this.repairs.countBackfill(workspaceId, id, query);
  }

  @Post('destinations/:id/backfill')
  @Records('repair.backfilled')
  @ApiOperation({ summary: 'Send past responses to a destination' })
  @Reply(202, repairResultSchema)
  @Refuses(409, 'The destination is turned off, or its settings cannot be read.')
  backfill(
    @CurrentCaller() caller: Caller,
    @Id() id: string,
    @Body({ schema: backfillSchema }) body: BackfillRequest,
  ): Promise<RepairResult> {
    return this.repairs.backfill(caller, id, body);
  }

  @Post('deliveries/:id/retry')
  @Records('repair.retried')
  @ApiOperation({ summary: 'Retry a delivery now' })
  @Reply(202, repairResultSchema)
  @Refuses(409, 'It is a test, its response was deleted, or its destination is turned off.')
  retryDelivery(@CurrentCaller() caller: Caller, @Id() id: string): Promise<RepairResult> {
    return this.repairs.retryDelivery(caller, id);
  }

  @Post('deliveries/:id/dismiss')
  @Records('repair.dismissed')
  @ApiOperation({ summary: 'Dismiss a failed delivery' })
  @Reply(202, repairResultSchema)
  dismissDelivery(@CurrentCaller() caller: Caller, @Id() id: string): Promise<RepairResult> {
    return this.repairs.dismissDelivery(caller, id);
  }

  @Post('forms/:id/submissions/retry-failed')
  @Records('repair.retried')
  @ApiOperation({ summary: 'Retry the failed deliveries of some responses' })
  @Reply(202, repairResultSchema)
  retryFailed(
    @CurrentCaller() caller: Caller,
    @Id() formId: string,
    @Body({ schema: retryFailedSchema }) body: RetryFailedRequest,
  ): Promise<RepairResult> {
    return this.repairs.retryFailed(caller, formId, body.submissionIds);
  }

  @Get('submissions/:id/resend')
  @Records('nothing')
  @ApiOperation({ summary: 'List the destinations that a response can be sent to again' })
  @Reply(200, pageSchema(resendTargetSchema))
  async resendTargets(
    @WorkspaceId() workspaceId: string,
    @Id() id: string,
    @Query({ schema: shortListQuerySchema }) query: PageQuery,
  ): Promise<Page<ResendTarget>> {
    return shortList(await this.selection.resendTargets(workspaceId, id), query);
  }

  @Post('submissions/:id/resend')
  @Records('repair.resent')
  @ApiOperation({ summary: 'Send a response again, under a new key' })
  @Reply(202, repairResultSchema)
  @Refuses(409, 'The response is in Spam.')
  resend(
    @CurrentCaller() caller: Caller,
    @Id() id: string,
    @Body({ schema: resendSchema }) body: ResendRequest,
  ): Promise<RepairResult> {
    return this.selection.resend(caller, id, body.destinationIds);
  }
}
