import { Body, Controller, Delete, Get, Post, Query } from '@nestjs/common';
import { ApiOperation, ApiTags } from '@nestjs/swagger';
import { InvitationsService, type Caller } from '@waybill/accounts';
import {
  createdInvitationSchema,
  invitationSchema,
  inviteSchema,
  pageSchema,
  type CreatedInvitation,
  type Invitation,
  type InviteRequest,
  type Page,
  type PageQuery,
} from '@waybill/contracts';
import { Access, CurrentCaller, WorkspaceId } from '../access/access';
import { Records } from '../access/records';
import { Id } from '../http/id-param';
import { shortList, shortListQuerySchema } from '../http/short-list';
import { Reply } from '../openapi/reply';
import { TAGS } from '../openapi/tags';
import { AccountMail } from './account-mail';

@Controller('api/v1/invitations')
@ApiTags(TAGS.accounts)
@Access('members')
export class InvitationsController {
  constructor(
    private readonly invitations: InvitationsService,
    private readonly mail: AccountMail,
  ) {}

  @Get()
  @Records('nothing')
  @ApiOperation({ summary: 'List open invitations' })
  @Reply(200, pageSchema(invitationSchema))
  async list(
    @WorkspaceId() workspaceId: string,
    @Query({ schema: shortListQuerySchema }) query: PageQuery,
  ): Promise<Page<Invitation>> {
    return shortList(await this.invitations.list(workspaceId), query);
  }

  @Post()
  @Records('member.invited')
  @ApiOperation({ summary: 'Invite someone' })
  @Reply(201, createdInvitationSchema)
  async create(
    @CurrentCaller() caller: Caller,
    @Body({ schema: inviteSchema }) body: InviteRequest,
  ): Promise<CreatedInvitation> {
    const invitation = await this.invitations.create(caller, body);
    return { ...invitation, mail: body.sendMail ? await this.mail.invite(caller, invitation) : 'not_asked' };
  }

  @Delete(':id')
  @Records('member.invitation_withdrawn')
  @ApiOperation({ summary: 'Withdraw an invitation' })
  @Reply(204)
  revoke(@CurrentCaller() caller: Caller, @Id() id: string): Promise<void> {
    return this.invitations.revoke(caller, id);
  }
}
