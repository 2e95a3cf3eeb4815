import { Body, Controller, Delete, Get, Post } from '@nestjs/common';
import { ApiOperation, ApiTags } from '@nestjs/swagger';
import { requirePermission, type Caller } from '@waybill/accounts';
import {
  pulledFormSchema,
  pushRequestSchema,
  pushResultSchema,
  pushStatusSchema,
  type PulledForm,
  type PushRequest,
  type PushResult,
  type PushStatus,
} from '@waybill/contracts';
import { Pulls, Pushes } from '@waybill/delivery';
import type { Reader } from '@waybill/destinations';
import { isObject } from '@waybill/forms';
import { Access, CurrentCaller, WorkspaceId } from '../access/access';
import { Records } from '../access/records';
import { CurrentReader } from '../delivery/reader';
import { Id } from '../http/id-param';
import { Refuses } from '../openapi/refuses';
import { Reply } from '../openapi/reply';
import { TAGS } from '../openapi/tags';

@Controller('api/v1/forms')
@ApiTags(TAGS.forms)
export class PushesController {
  constructor(
    private readonly pushes: Pushes,
    private readonly pulls: Pulls,
  ) {}

  @Post('push')
  @Access({
    possible: ['forms'],
    neededFor: (body) => (isObject(body) && body.dryRun === true ? [] : ['forms']),
  })
  @Records(
    'form.pushed',
    'form.created',
    'form.changed',
    'form.published',
    'destination.created',
    'destination.changed',
    'destination.secret_rotated',
    'destination.removed',
    'repair.paused',
    'repair.resumed',
  )
  @ApiOperation({
    summary: 'Make a form and its destinations what a file says, and publish it',
    description:
      'It changes everything or nothing. It also needs `deliveries` if it pauses or resumes a destination. For a dry run `read` will do, but secrets are then not compared.',
  })
  @Reply(200, pushResultSchema)
  @Refuses(409, 'It would overwrite an edit or discard deliveries, the slug is taken, or a provider refused.')
  push(
    @CurrentCaller() caller: Caller,
    @CurrentReader() reader: Reader,
    @Body({ schema: pushRequestSchema }) body: PushRequest,
  ): Promise<PushResult> {
    // Either scope will do for a dry run.
    if (!reader.mayConfigure) requirePermission(caller, 'read');
    const requirePausing = () => requirePermission(caller, 'deliveries');
    return this.pushes.push({ actor: caller, reader, requirePausing }, body);
  }

  @Get(':id/pull')
  @Access('read')
  @Records('nothing')
  @ApiOperation({ summary: 'Read a form and its destinations as a file for a push' })
  @Reply(200, pulledFormSchema)
  pull(
    @WorkspaceId() workspaceId: string,
    @CurrentReader() reader: Reader,
    @Id() id: string,
  ): Promise<PulledForm> {
    return this.pulls.pull(workspaceId, id, reader);
  }

  @Get(':id/push')
  @Access('read')
  @Records('nothing')
  @ApiOperation({ summary: "Read a form's last push, and the edits since" })
  @Reply(200, pushStatusSchema)
  status(@WorkspaceId() workspaceId: string, @Id() id: string): Promise<PushStatus> {
    return this.pulls.status(workspaceId, id);
  }

  @Delete(':id/push')
  @Access('forms')
  @Records('form.detached')
  @ApiOperation({ summary: 'Stop managing a form from code', description: 'The form stays as it is.' })
  @Reply(204)
  stopManaging(@CurrentCaller() caller: Caller, @Id() id: string): Promise<void> {
    return this.pulls.stopManaging(caller, id);
  }
}
