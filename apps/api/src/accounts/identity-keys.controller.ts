import { Body, Controller, Delete, Get, Post, Query } from '@nestjs/common';
import { ApiOperation, ApiTags } from '@nestjs/swagger';
import type { Caller } from '@waybill/accounts';
import {
  createdIdentityKeySchema,
  createIdentityKeySchema,
  identityKeySchema,
  MOST_IDENTITY_KEYS,
  pageSchema,
  removeIdentityKeyQuerySchema,
  type CreatedIdentityKey,
  type CreateIdentityKeyRequest,
  type IdentityKey,
  type Page,
  type PageQuery,
  type RemoveIdentityKeyQuery,
} from '@waybill/contracts';
import { IdentityKeysService } from '@waybill/submissions';
import { Access, CurrentCaller } from '../access/access';
import { Records } from '../access/records';
import { Id } from '../http/id-param';
import { shortList, shortListQuerySchema } from '../http/short-list';
import { Refuses } from '../openapi/refuses';
import { Reply } from '../openapi/reply';
import { TAGS } from '../openapi/tags';

@Controller('api/v1/identity-keys')
@ApiTags(TAGS.accounts)
export class IdentityKeysController {
  constructor(private readonly keys: IdentityKeysService) {}

  @Get()
  @Access('read')
  @Records('nothing')
  @ApiOperation({ summary: 'List identity keys' })
  @Reply(200, pageSchema(identityKeySchema))
  async list(
    @CurrentCaller() caller: Caller,
    @Query({ schema: shortListQuerySchema }) query: PageQuery,
  ): Promise<Page<IdentityKey>> {
    return shortList(await this.keys.list(caller.workspaceId), query);
  }

  @Post()
  @Access('forms')
  @Records('identity_key.created')
  @ApiOperation({
    summary: 'Add an identity key',
    description: "A token that is signed with any of the workspace's keys is valid for its forms.",
  })
  @Reply(201, createdIdentityKeySchema)
  @Refuses(
    409,
    `The workspace has ${MOST_IDENTITY_KEYS} keys already, or a form that you cannot open relies on its keys.`,
  )
  create(
    @CurrentCaller() caller: Caller,
    @Body({ schema: createIdentityKeySchema }) body: CreateIdentityKeyRequest,
  ): Promise<CreatedIdentityKey> {
    return this.keys.create(caller, body);
  }

  @Delete(':id')
  @Access('forms')
  @Records('identity_key.removed')
  @ApiOperation({ summary: 'Remove an identity key', description: 'Its tokens are refused from then on.' })
  @Reply(204)
  @Refuses(
    409,
    'It is the last key and a form requires an identity, or a form that you cannot open relies on the keys.',
  )
  remove(
    @CurrentCaller() caller: Caller,
    @Id() id: string,
    @Query({ schema: removeIdentityKeyQuerySchema }) query: RemoveIdentityKeyQuery,
  ): Promise<void> {
    return this.keys.remove(caller, id, query);
  }
}
