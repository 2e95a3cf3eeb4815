import { Body, Controller, Delete, Get, Param, Patch, Post, Query } from '@nestjs/common';
import { ApiOperation, ApiTags } from '@nestjs/swagger';
import type { Caller } from '@waybill/accounts';
import {
  choiceSchema,
  choicesQuerySchema,
  connectionSchema,
  createConnectionSchema,
  pageSchema,
  reconnectSchema,
  repairResultSchema,
  updateConnectionSchema,
  type Choice,
  type ChoicesQuery,
  type Connection,
  type CreateConnectionRequest,
  type Page,
  type PageQuery,
  type ReconnectRequest,
  type RepairResult,
  type UpdateConnectionRequest,
} from '@waybill/contracts';
import { ConnectionRetry } from '@waybill/delivery';
import { ConnectionsService } from '@waybill/destinations';
import { Access, CurrentCaller } from '../access/access';
import { Records } from '../access/records';
import { Id } from '../http/id-param';
import { shortList, shortListQuerySchema } from '../http/short-list';
import { Refuses } from '../openapi/refuses';
import { Reply } from '../openapi/reply';
import { TAGS } from '../openapi/tags';

@Controller('api/v1/connections')
@ApiTags(TAGS.connections)
export class ConnectionsController {
  constructor(
    private readonly connections: ConnectionsService,
    private readonly retries: ConnectionRetry,
  ) {}

  @Get()
  @Access('read')
  @Records('nothing')
  @ApiOperation({ summary: 'List connections' })
  @Reply(200, pageSchema(connectionSchema))
  async list(
    @CurrentCaller() caller: Caller,
    @Query({ schema: shortListQuerySchema }) query: PageQuery,
  ): Promise<Page<Connection>> {
    return shortList(await this.connections.list(caller), query);
  }

  @Post()
  @Access('forms')
  @Records('connection.created')
  @ApiOperation({ summary: 'Connect an account with a pasted credential' })
  @Reply(201, connectionSchema)
  create(
    @CurrentCaller() caller: Caller,
    @Body({ schema: createConnectionSchema }) body: CreateConnectionRequest,
  ): Promise<Connection> {
    return this.connections.paste(caller, body.provider, body, { name: body.name });
  }

  @Get(':id')
  @Access('read')
  @Records('nothing')
  @ApiOperation({ summary: 'Read a connection' })
  @Reply(200, connectionSchema)
  get(@CurrentCaller() caller: Caller, @Id() id: string): Promise<Connection> {
    return this.connections.get(caller, id);
  }

  @Patch(':id')
  @Access('forms')
  @Records('connection.changed')
  @ApiOperation({ summary: 'Name a connection' })
  @Reply(200, connectionSchema)
  update(
    @CurrentCaller() caller: Caller,
    @Id() id: string,
    @Body({ schema: updateConnectionSchema }) body: UpdateConnectionRequest,
  ): Promise<Connection> {
    return this.connections.update(caller, id, body);
  }

  @Post(':id/reconnect')
  @Access('forms')
  @Records('connection.reconnected')
  @ApiOperation({ summary: "Replace a connection's credential" })
  @Reply(200, connectionSchema)
  @Refuses(
    409,
    "The credential is another account's, and `switchAccount` is false, the destinations cannot move, or one is in a form that you cannot open.",
  )
  async reconnect(
    @CurrentCaller() caller: Caller,
    @Id() id: string,
    @Body({ schema: reconnectSchema }) body: ReconnectRequest,
  ): Promise<Connection> {
    const { provider } = await this.connections.get(caller, id);
    return this.connections.paste(caller, provider, body, {
      connectionId: id,
      switchAccount: body.switchAccount,
    });
  }

  @Post(':id/retry')
  @Access('deliveries')
  @Records('repair.retried')
  @ApiOperation({
    summary: "Retry the backlog of all a connection's destinations now",
    description: 'Destinations that are turned off, and those of forms that you cannot open, are left out.',
  })
  @Reply(202, repairResultSchema)
  @Refuses(409, 'The connection must be reconnected first.')
  retry(@CurrentCaller() caller: Caller, @Id() id: string): Promise<RepairResult> {
    return this.retries.retry(caller, id);
  }

  @Delete(':id')
  @Access('forms')
  @Records('connection.removed')
  @ApiOperation({ summary: 'Remove a connection' })
  @Reply(204)
  @Refuses(409, 'Destinations still use it.')
  remove(@CurrentCaller() caller: Caller, @Id() id: string): Promise<void> {
    return this.connections.remove(caller, id);
  }

  @Get(':id/choices/:list')
  @Access('forms')
  @Records('nothing')
  @ApiOperation({
    summary: 'List what a connected account offers',
    description:
      '`list` is `channels` for Slack, `tabs` for Google, `properties` for HubSpot, and `databases` or `properties` for Notion. The provider sets the size of a page.',
  })
  @Reply(200, pageSchema(choiceSchema))
  @Refuses(409, 'The provider refused, or could not be reached.')
  choices(
    @CurrentCaller() caller: Caller,
    @Id() id: string,
    @Param('list') list: string,
    @Query({ schema: choicesQuerySchema }) query: ChoicesQuery,
  ): Promise<Page<Choice>> {
    return this.connections.choices(caller, id, list, query);
  }
}
