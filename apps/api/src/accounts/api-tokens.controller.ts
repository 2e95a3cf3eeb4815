import { Body, Controller, Delete, Get, Post, Query } from '@nestjs/common';
import { ApiOperation, ApiTags } from '@nestjs/swagger';
import { ApiTokensService, type Caller } from '@waybill/accounts';
import {
  apiTokenSchema,
  createApiTokenSchema,
  createdApiTokenSchema,
  pageSchema,
  type ApiToken,
  type CreateApiTokenRequest,
  type CreatedApiToken,
  type Page,
  type PageQuery,
} from '@waybill/contracts';
import { Access, CurrentCaller } from '../access/access';
import { Records } from '../access/records';
import { Id } from '../http/id-param';
import { shortList, shortListQuerySchema } from '../http/short-list';
import { Reply } from '../openapi/reply';
import { TAGS } from '../openapi/tags';

@Controller('api/v1/tokens')
@ApiTags(TAGS.accounts)
@Access('tokens')
export class ApiTokensController {
  constructor(private readonly tokens: ApiTokensService) {}

  @Get()
  @Records('nothing')
  @ApiOperation({ summary: 'List API tokens' })
  @Reply(200, pageSchema(apiTokenSchema))
  async list(
    @CurrentCaller() caller: Caller,
    @Query({ schema: shortListQuerySchema }) query: PageQuery,
  ): Promise<Page<ApiToken>> {
    return shortList(await this.tokens.list(caller), query);
  }

  @Post()
  @Records('token.created')
  @ApiOperation({ summary: 'Make an API token' })
  @Reply(201, createdApiTokenSchema)
  create(
    @CurrentCaller() caller: Caller,
    @Body({ schema: createApiTokenSchema }) body: CreateApiTokenRequest,
  ): Promise<CreatedApiToken> {
    return this.tokens.create(caller, body);
  }

  @Delete(':id')
  @Records('token.revoked')
  @ApiOperation({ summary: 'Revoke an API token' })
  @Reply(204)
  revoke(@CurrentCaller() caller: Caller, @Id() id: string): Promise<void> {
    return this.tokens.revoke(caller, id);
  }
}
