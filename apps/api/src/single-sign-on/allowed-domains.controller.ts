import { Body, Controller, Delete, Get, Post, Query } from '@nestjs/common';
import { ApiOperation, ApiTags } from '@nestjs/swagger';
import { AllowedDomainsService, type Caller } from '@waybill/accounts';
import {
  allowDomainSchema,
  allowedDomainSchema,
  pageSchema,
  type AllowDomainRequest,
  type AllowedDomain,
  type Page,
  type PageQuery,
} from '@waybill/contracts';
import { Access, CurrentCaller, WorkspaceId } from '../access/access';
import { Records } from '../access/records';
import { Id } from '../http/id-param';
import { shortList, shortListQuerySchema } from '../http/short-list';
import { Refuses } from '../openapi/refuses';
import { Reply } from '../openapi/reply';
import { TAGS } from '../openapi/tags';

@Controller('api/v1/allowed-domains')
@ApiTags(TAGS.accounts)
@Access('members')
export class AllowedDomainsController {
  constructor(private readonly domains: AllowedDomainsService) {}

  @Get()
  @Records('nothing')
  @ApiOperation({ summary: 'List the domains that may join' })
  @Reply(200, pageSchema(allowedDomainSchema))
  async list(
    @WorkspaceId() workspaceId: string,
    @Query({ schema: shortListQuerySchema }) query: PageQuery,
  ): Promise<Page<AllowedDomain>> {
    return shortList(await this.domains.list(workspaceId), query);
  }

  @Post()
  @Records('workspace.changed')
  @ApiOperation({
    summary: 'Let a domain join',
    description:
      'It must be that of your own address at the provider. Sent again, it changes what newcomers get.',
  })
  @Reply(200, allowedDomainSchema)
  @Refuses(409, 'Single sign-on is not set up, or your account is not linked to it.')
  allow(
    @CurrentCaller() caller: Caller,
    @Body({ schema: allowDomainSchema }) body: AllowDomainRequest,
  ): Promise<AllowedDomain> {
    return this.domains.allow(caller, body);
  }

  @Delete(':id')
  @Records('workspace.changed')
  @ApiOperation({ summary: 'Stop a domain from joining', description: 'Those who have joined stay.' })
  @Reply(204)
  remove(@CurrentCaller() caller: Caller, @Id() id: string): Promise<void> {
    return this.domains.remove(caller, id);
  }
}
