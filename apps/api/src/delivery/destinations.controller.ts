import { Body, Controller, Delete, Get, HttpCode, Patch, Post, Query } from '@nestjs/common';
import {
  createDestinationSchema,
  rotateSecretSchema,
  updateDestinationSchema,
  type CreateDestinationRequest,
  type CreatedDestination,
  type Destination,
  type Page,
  type PageQuery,
  type QueuedTest,
  type RotateSecretRequest,
  type UpdateDestinationRequest,
  type WebhookInventoryItem,
} from '@waybill/contracts';
import { DestinationsService, TestSender, WebhooksService } from '@waybill/delivery';
import { Access, toChangeDestination, WorkspaceId } from '../access/access';
import { Id } from '../http/id-param';
import { shortList, shortListQuerySchema } from '../http/short-list';

@Controller('api/v1')
export class DestinationsController {
  constructor(
    private readonly destinations: DestinationsService,
    private readonly webhooks: WebhooksService,
    private readonly tests: TestSender,
  ) {}

  /** List a form's destinations */
  @Get('forms/:id/destinations')
  @Access('read')
  async list(
    @WorkspaceId() workspaceId: string,
    @Id() formId: string,
    @Query({ schema: shortListQuerySchema }) query: PageQuery,
  ): Promise<Page<Destination>> {
    return shortList(await this.destinations.list(workspaceId, formId), query);
  }

  /**
   * Add a destination
   * @throws 409 The form is at its limit of destinations, or the provider refused.
   */
  @Post('forms/:id/destinations')
  @Access('forms')
  create(
    @WorkspaceId() workspaceId: string,
    @Id() formId: string,
    @Body({ schema: createDestinationSchema }) body: CreateDestinationRequest,
  ): Promise<CreatedDestination> {
    return this.destinations.create(workspaceId, formId, body);
  }

  /** Read a destination */
  @Get('destinations/:id')
  @Access('read')
  get(@WorkspaceId() workspaceId: string, @Id() id: string): Promise<Destination> {
    return this.destinations.get(workspaceId, id);
  }

  /**
   * Change, pause or resume a destination
   *
   * `paused` needs the `deliveries` scope, and any other member `forms`.
   */
  @Patch('destinations/:id')
  @Access(toChangeDestination)
  update(
    @WorkspaceId() workspaceId: string,
    @Id() id: string,
    @Body({ schema: updateDestinationSchema }) body: UpdateDestinationRequest,
  ): Promise<Destination> {
    return this.destinations.update(workspaceId, id, body);
  }

  /** Remove a destination, with its deliveries */
  @Delete('destinations/:id')
  @HttpCode(204)
  @Access('forms')
  remove(@WorkspaceId() workspaceId: string, @Id() id: string): Promise<void> {
    return this.destinations.remove(workspaceId, id);
  }

  /**
   * Queue a test
   *
   * Poll the delivery for the result.
   */
  @Post('destinations/:id/test')
  @HttpCode(202)
  @Access('forms')
  sendTest(@WorkspaceId() workspaceId: string, @Id() id: string): Promise<QueuedTest> {
    return this.tests.send(workspaceId, id);
  }

  /**
   * Rotate a webhook's secret
   * @throws 409 The destination is not a webhook.
   */
  @Post('destinations/:id/rotate-secret')
  @HttpCode(200)
  @Access('forms')
  rotateSecret(
    @WorkspaceId() workspaceId: string,
    @Id() id: string,
    @Body({ schema: rotateSecretSchema }) body: RotateSecretRequest,
  ): Promise<{ secret: string }> {
    return this.webhooks.rotateSecret(workspaceId, id, body.secret);
  }

  /** List the workspace's webhooks */
  @Get('webhooks')
  @Access('read')
  inventory(
    @WorkspaceId() workspaceId: string,
    @Query({ schema: shortListQuerySchema }) query: PageQuery,
  ): Promise<Page<WebhookInventoryItem>> {
    return this.webhooks.inventory(workspaceId, query);
  }
}
