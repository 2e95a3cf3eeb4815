import { applyDecorators, Body, Controller, Get, HttpCode, Post, Query } from '@nestjs/common';
import type { Caller } from '@waybill/accounts';
import {
  backfillQuerySchema,
  backfillSchema,
  resendSchema,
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
import { Id } from '../http/id-param';
import { shortList, shortListQuerySchema } from '../http/short-list';

/** Accepted at once; the sending follows through the outbox. */
const Repair = (path: string) => applyDecorators(Post(path), HttpCode(202));

@Controller('api/v1')
@Access('deliveries')
export class RepairController {
  constructor(
    private readonly repairs: RepairService,
    private readonly selection: SelectionService,
  ) {}

  /**
   * Retry a destination's backlog now
   * @throws 409 The destination is turned off.
   */
  @Repair('destinations/:id/retry')
  retryDestination(@WorkspaceId() workspaceId: string, @Id() id: string): Promise<RepairResult> {
    return this.repairs.retryDestination(workspaceId, id);
  }

  /** Dismiss a destination's failed deliveries */
  @Repair('destinations/:id/dismiss')
  dismissDestination(@CurrentCaller() caller: Caller, @Id() id: string): Promise<RepairResult> {
    return this.repairs.dismissDestination(caller.workspaceId, id, caller.name);
  }

  /**
   * Count the past responses that a destination lacks
   * @throws 409 The destination is turned off, or its settings cannot be read.
   */
  @Get('destinations/:id/backfill')
  countBackfill(
    @WorkspaceId() workspaceId: string,
    @Id() id: string,
    @Query({ schema: backfillQuerySchema }) query: BackfillQuery,
  ): Promise<BackfillCount> {
    return this.repairs.countBackfill(workspaceId, id, query);
  }

  /**
   * Send past responses to a destination
   * @throws 409 The destination is turned off, or its settings cannot be read.
   */
  @Repair('destinations/:id/backfill')
  backfill(
    @WorkspaceId() workspaceId: string,
    @Id() id: string,
    @Body({ schema: backfillSchema }) body: BackfillRequest,
  ): Promise<RepairResult> {
    return this.repairs.backfill(workspaceId, id, body);
  }

  /**
   * Retry a delivery now
   * @throws 409 It is a test, its response was deleted, or its destination is turned off.
   */
  @Repair('deliveries/:id/retry')
  retryDelivery(@WorkspaceId() workspaceId: string, @Id() id: string): Promise<RepairResult> {
    return this.repairs.retryDelivery(workspaceId, id);
  }

  /** Dismiss a failed delivery */
  @Repair('deliveries/:id/dismiss')
  dismissDelivery(@CurrentCaller() caller: Caller, @Id() id: string): Promise<RepairResult> {
    return this.repairs.dismissDelivery(caller.workspaceId, id, caller.name);
  }

  /** Retry the failed deliveries of some responses */
  @Repair('forms/:id/submissions/retry-failed')
  retryFailed(
    @WorkspaceId() workspaceId: string,
    @Id() formId: string,
    @Body({ schema: retryFailedSchema }) body: RetryFailedRequest,
  ): Promise<RepairResult> {
    return this.repairs.retryFailed(workspaceId, formId, body.submissionIds);
  }

  /** List the destinations that a response can be sent to again */
  @Get('submissions/:id/resend')
  async resendTargets(
    @WorkspaceId() workspaceId: string,
    @Id() id: string,
    @Query({ schema: shortListQuerySchema }) query: PageQuery,
  ): Promise<Page<ResendTarget>> {
    return shortList(await this.selection.resendTargets(workspaceId, id), query);
  }

  /**
   * Send a response again, under a new key
   * @throws 409 The response is in Spam.
   */
  @Repair('submissions/:id/resend')
  resend(
    @WorkspaceId() workspaceId: string,
    @Id() id: string,
    @Body({ schema: resendSchema }) body: ResendRequest,
  ): Promise<RepairResult> {
    return this.selection.resend(workspaceId, id, body.destinationIds);
  }
}
