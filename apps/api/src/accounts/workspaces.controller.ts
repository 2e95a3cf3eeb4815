import { Body, Controller, Delete, Get, Patch, Post } from '@nestjs/common';
import { ApiOperation, ApiTags } from '@nestjs/swagger';
import { WorkspacesService, type Caller } from '@waybill/accounts';
import {
  createWorkspaceSchema,
  formLocationSchema,
  updateWorkspaceSchema,
  workspaceMembershipSchema,
  type CreateWorkspaceRequest,
  type FormLocation,
  type UpdateWorkspaceRequest,
  type WorkspaceMembership,
} from '@waybill/contracts';
import { Access, CurrentCaller, UserId } from '../access/access';
import { Records } from '../access/records';
import { Id } from '../http/id-param';
import { Refuses } from '../openapi/refuses';
import { Reply } from '../openapi/reply';
import { TAGS } from '../openapi/tags';

@Controller('api/v1')
@ApiTags(TAGS.accounts)
export class WorkspacesController {
  constructor(private readonly workspaces: WorkspacesService) {}

  @Post('workspaces')
  // Not for everyone: its maker owns it, and a viewer would gain webhooks and the operator's mail server.
  @Access('members')
  @Records('workspace.created')
  @ApiOperation({ summary: 'Create a workspace' })
  @Reply(201, workspaceMembershipSchema)
  create(
    @CurrentCaller() caller: Caller,
    @Body({ schema: createWorkspaceSchema }) body: CreateWorkspaceRequest,
  ): Promise<WorkspaceMembership> {
    return this.workspaces.create(caller, body);
  }

  @Get('workspace')
  @Access('read')
  @Records('nothing')
  @ApiOperation({ summary: 'Read the workspace' })
  @Reply(200, workspaceMembershipSchema)
  get(@CurrentCaller() caller: Caller): Promise<WorkspaceMembership> {
    return this.workspaces.describe(caller);
  }

  @Patch('workspace')
  @Access('members')
  @Records('workspace.changed')
  @ApiOperation({ summary: 'Change the workspace' })
  @Reply(200, workspaceMembershipSchema)
  update(
    @CurrentCaller() caller: Caller,
    @Body({ schema: updateWorkspaceSchema }) body: UpdateWorkspaceRequest,
  ): Promise<WorkspaceMembership> {
    return this.workspaces.update(caller, body);
  }

  @Delete('workspace')
  @Access('members')
  @Records('workspace.deleted')
  @ApiOperation({ summary: 'Delete the workspace' })
  @Reply(204)
  @Refuses(409, 'It still has forms, or is your only one.')
  remove(@CurrentCaller() caller: Caller): Promise<void> {
    return this.workspaces.remove(caller);
  }

  @Get('forms/:id/workspace')
  @Access('user')
  @Records('nothing')
  @ApiOperation({
    summary: "Find a form's workspace",
    description: 'Links in alerts name a form but not its workspace.',
  })
  @Reply(200, formLocationSchema)
  locateForm(@UserId() userId: string, @Id() formId: string): Promise<FormLocation> {
    return this.workspaces.locateForm(userId, formId);
  }
}
