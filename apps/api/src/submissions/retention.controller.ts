import { Body, Controller, Get, Post, Put } from '@nestjs/common';
import { ApiOperation, ApiTags } from '@nestjs/swagger';
import type { Caller } from '@waybill/accounts';
import {
  countExpiredSchema,
  expiredCountSchema,
  formRetentionSchema,
  setRetentionSchema,
  type CountExpiredRequest,
  type ExpiredCount,
  type FormRetention,
  type SetRetentionRequest,
} from '@waybill/contracts';
import { RetentionService } from '@waybill/submissions';
import { Access, CurrentCaller, WorkspaceId } from '../access/access';
import { Records } from '../access/records';
import { Id } from '../http/id-param';
import { Refuses } from '../openapi/refuses';
import { Reply } from '../openapi/reply';
import { TAGS } from '../openapi/tags';

@Controller('api/v1/forms/:id/retention')
@ApiTags(TAGS.submissions)
export class RetentionController {
  constructor(private readonly retention: RetentionService) {}

  @Get()
  @Access('read')
  @Records('nothing')
  @ApiOperation({ summary: 'Read how long responses are kept' })
  @Reply(200, formRetentionSchema)
  get(@WorkspaceId() workspaceId: string, @Id() formId: string): Promise<FormRetention> {
    return this.retention.get(workspaceId, formId);
  }

  @Put()
  @Access('forms')
  @Records('form.retention_changed')
  @ApiOperation({
    summary: 'Set how long responses are kept',
    description: 'A time that is left out is turned off.',
  })
  @Reply(200, formRetentionSchema)
  @Refuses(409, 'It would remove responses at once, and is not `confirmed`.')
  set(
    @CurrentCaller() caller: Caller,
    @Id() formId: string,
    @Body({ schema: setRetentionSchema }) body: SetRetentionRequest,
  ): Promise<FormRetention> {
    return this.retention.set(caller, formId, body);
  }

  @Post('count')
  @Access('read')
  @Records('nothing')
  @ApiOperation({
    summary: 'Count the responses that are past some times',
    description: 'It changes nothing, so the times may be the stored ones or new ones.',
  })
  @Reply(200, expiredCountSchema)
  count(
    @WorkspaceId() workspaceId: string,
    @Id() formId: string,
    @Body({ schema: countExpiredSchema }) body: CountExpiredRequest,
  ): Promise<ExpiredCount> {
    return this.retention.count(workspaceId, formId, body);
  }

  @Post('dismiss')
  @Access('deliveries')
  @Records('repair.dismissed')
  @ApiOperation({
    summary: 'Dismiss the failed deliveries that have been purged',
    description:
      'They then no longer keep their responses, neither as `purgedFailure` nor as `unknownHistory`.',
  })
  @Reply(204)
  dismiss(@CurrentCaller() caller: Caller, @Id() formId: string): Promise<void> {
    return this.retention.dismissPurgedFailures(caller, formId);
  }
}
