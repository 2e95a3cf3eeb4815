import { Body, Controller, Delete, Get, Patch, Post, Query } from '@nestjs/common';
import { ApiOperation, ApiTags } from '@nestjs/swagger';
import { MembersService, type Caller } from '@waybill/accounts';
import {
  memberSchema,
  pageSchema,
  updateMemberSchema,
  type Member,
  type Page,
  type PageQuery,
  type UpdateMemberRequest,
} from '@waybill/contracts';
import { Access, CurrentCaller, WorkspaceId } from '../access/access';
import { Records } from '../access/records';
import { Id } from '../http/id-param';
import { shortList, shortListQuerySchema } from '../http/short-list';
import { Refuses } from '../openapi/refuses';
import { Reply } from '../openapi/reply';
import { TAGS } from '../openapi/tags';

@Controller('api/v1')
@ApiTags(TAGS.accounts)
export class MembersController {
  constructor(private readonly members: MembersService) {}

  @Get('members')
  @Access('team')
  @Records('nothing')
  @ApiOperation({ summary: 'List members' })
  @Reply(200, pageSchema(memberSchema))
  async list(
    @WorkspaceId() workspaceId: string,
    @Query({ schema: shortListQuerySchema }) query: PageQuery,
  ): Promise<Page<Member>> {
    return shortList(await this.members.list(workspaceId), query);
  }

  @Patch('members/:id')
  @Access('members')
  @Records('member.changed', 'member.invitation_withdrawn')
  @ApiOperation({ summary: "Change a member's role, or whether they may export" })
  @Reply(200, memberSchema)
  @Refuses(409, 'The workspace would have no owner.')
  changeRole(
    @CurrentCaller() caller: Caller,
    @Id() userId: string,
    @Body({ schema: updateMemberSchema }) body: UpdateMemberRequest,
  ): Promise<Member> {
    return this.members.update(caller, userId, body);
  }

  @Delete('members/:id')
  @Access('members')
  @Records('member.removed', 'member.left', 'member.invitation_withdrawn')
  @ApiOperation({ summary: 'Remove a member' })
  @Reply(204)
  @Refuses(409, 'The workspace would have no owner.')
  remove(@CurrentCaller() caller: Caller, @Id() userId: string): Promise<void> {
    return this.members.remove(caller, userId);
  }

  @Post('workspace/leave')
  @Access('team')
  @Records('member.left', 'member.invitation_withdrawn')
  @ApiOperation({ summary: 'Leave the workspace' })
  @Reply(204)
  @Refuses(409, 'The workspace would have no owner.')
  leave(@CurrentCaller() caller: Caller): Promise<void> {
    return this.members.remove(caller, caller.userId);
  }
}
