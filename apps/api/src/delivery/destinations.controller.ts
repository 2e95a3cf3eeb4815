import { Body, Controller, Delete, Get, Patch, Post, Query } from '@nestjs/common';
import { ApiOperation, ApiTags } from '@nestjs/swagger';
import type { Caller } from '@waybill/accounts';
import {
  createdDestinationSchema,
  createDestinationByKindSchema,
  createDestinationSchema,
  pageSchema,
  queuedTestSchema,
  rotatedSecretSchema,
  rotateSecretSchema,
  sendTestQuerySchema,
  storedDestinationSchema,
  updatedDestinationSchema,
  updateDestinationSchema,
  webhookInventoryItemSchema,
  type CreatedDestination,
  type CreateDestinationRequest,
  type Page,
  type PageQuery,
  type QueuedTest,
  type RotatedSecret,
  type RotateSecretRequest,
  type SendTestQuery,
  type StoredDestination,
  type UpdatedDestination,
  type UpdateDestinationRequest,
  type WebhookInventoryItem,
} from '@waybill/contracts';
import { DestinationsService, TestSender, WebhooksService } from '@waybill/delivery';
import type { Reader } from '@waybill/destinations';
import { Access, CurrentCaller, toChangeDestination, WorkspaceId } from '../access/access';
import { Records } from '../access/records';
import { Id } from '../http/id-param';
import { shortList, shortListQuerySchema } from '../http/short-list';
import { DocumentedBody } from '../openapi/documented-body';
import { Refuses } from '../openapi/refuses';
import { Reply } from '../openapi/reply';
import { TAGS } from '../openapi/tags';
import { CurrentReader } from './reader';

@Controller('api/v1')
@ApiTags(TAGS.delivery)
export class DestinationsController {
  constructor(
    private readonly destinations: DestinationsService,
    private readonly webhooks: WebhooksService,
    private readonly tests: TestSender,
  ) {}

  @Get('forms/:id/destinations')
  @Access('read')
  @Records('nothing')
  @ApiOperation({ summary: "List a form's destinations" })
  @Reply(200, pageSchema(storedDestinationSchema))
  async list(
    @WorkspaceId() workspaceId: string,
    @CurrentReader() reader: Reader,
    @Id() formId: string,
    @Query({ schema: shortListQuerySchema }) query: PageQuery,
  ): Promise<Page<StoredDestination>> {
    return shortList(await this.destinations.list(workspaceId, formId, reader), query);
  }

  @Post('forms/:id/destinations')
  @Access('forms')
  @Records('destination.created')
  @ApiOperation({ summary: 'Add a destination' })
  @DocumentedBody(createDestinationByKindSchema)
  @Reply(201, createdDestinationSchema)
  @Refuses(409, 'The form is at its limit of destinations, or the provider refused.')
  create(
    @CurrentCaller() caller: Caller,
    @Id() formId: string,
    @Body({ schema: createDestinationSchema }) body: CreateDestinationRequest,
  ): Promise<CreatedDestination> {
    return this.destinations.create(caller, formId, body);
  }

  @Get('destinations/:id')
  @Access('read')
  @Records('nothing')
  @ApiOperation({
    summary: 'Read a destination',
    description: "Without the `forms` scope, a webhook's address is masked after its origin.",
  })
  @Reply(200, storedDestinationSchema)
  get(
    @WorkspaceId() workspaceId: string,
    @CurrentReader() reader: Reader,
    @Id() id: string,
  ): Promise<StoredDestination> {
    return this.destinations.get(workspaceId, id, reader);
  }

  @Patch('destinations/:id')
  @Access(toChangeDestination)
  @Records('destination.changed', 'repair.paused', 'repair.resumed')
  @ApiOperation({
    summary: 'Change, pause or resume a destination',
    description:
      "`paused` needs the `deliveries` scope, and any other member `forms`. When a webhook's origin changes, its header values and the secrets in its address must be given again.",
  })
  @Reply(200, updatedDestinationSchema)
  @Refuses(409, '`ifConfigVersion` is out of date, or the provider refused.')
  update(
    @CurrentCaller() caller: Caller,
    @CurrentReader() reader: Reader,
    @Id() id: string,
    @Body({ schema: updateDestinationSchema }) body: UpdateDestinationRequest,
  ): Promise<UpdatedDestination> {
    return this.destinations.update(caller, id, body, reader);
  }

  @Delete('destinations/:id')
  @Access('forms')
  @Records('destination.removed')
  @ApiOperation({ summary: 'Remove a destination, with its deliveries' })
  @Reply(204)
  remove(@CurrentCaller() caller: Caller, @Id() id: string): Promise<void> {
    return this.destinations.remove(caller, id);
  }

  @Post('destinations/:id/test')
  @Access('forms')
  @Records('destination.tested')
  @ApiOperation({ summary: 'Queue a test', description: 'Poll the delivery for the result.' })
  @Reply(202, queuedTestSchema)
  sendTest(
    @CurrentCaller() caller: Caller,
    @Id() id: string,
    @Query({ schema: sendTestQuerySchema }) query: SendTestQuery,
  ): Promise<QueuedTest> {
    return this.tests.send(caller, id, query);
  }

  @Post('destinations/:id/rotate-secret')
  @Access('forms')
  @Records('destination.secret_rotated')
  @ApiOperation({ summary: "Rotate a webhook's secret" })
  @Reply(200, rotatedSecretSchema)
  @Refuses(409, 'The destination is not a webhook, or its stored config is damaged.')
  rotateSecret(
    @CurrentCaller() caller: Caller,
    @Id() id: string,
    @Body({ schema: rotateSecretSchema }) body: RotateSecretRequest,
  ): Promise<RotatedSecret> {
    return this.webhooks.rotateSecret(caller, id, body.secret);
  }

  @Get('webhooks')
  @Access('read')
  @Records('nothing')
  @ApiOperation({ summary: "List the workspace's webhooks" })
  @Reply(200, pageSchema(webhookInventoryItemSchema))
  inventory(
    @CurrentCaller() caller: Caller,
    @Query({ schema: shortListQuerySchema }) query: PageQuery,
  ): Promise<Page<WebhookInventoryItem>> {
    return this.webhooks.inventory(caller, query);
  }
}
