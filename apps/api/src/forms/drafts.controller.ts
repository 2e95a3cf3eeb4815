import { Body, Controller, Get, HttpCode, Post, Put, UseInterceptors } from '@nestjs/common';
import type { Caller } from '@waybill/accounts';
import {
  saveDraftSchema,
  seenDraftSchema,
  type Draft,
  type SaveDraftRequest,
  type SeenDraft,
} from '@waybill/contracts';
import { DraftsService } from '@waybill/forms';
import { Access, CurrentCaller, WorkspaceId } from '../access/access';
import { Id } from '../http/id-param';
import { PaceDefinition } from './pace-definition';

@Controller('api/v1/forms/:id')
@UseInterceptors(PaceDefinition)
export class DraftsController {
  constructor(private readonly drafts: DraftsService) {}

  /** Read a form's draft */
  @Get('draft')
  @Access('read')
  get(@WorkspaceId() workspaceId: string, @Id() id: string): Promise<Draft> {
    return this.drafts.get(workspaceId, id);
  }

  /**
   * Save a draft
   * @throws 409 The draft has changed since `editCount`.
   */
  @Put('draft')
  @Access('forms')
  save(
    @CurrentCaller() caller: Caller,
    @Id() id: string,
    @Body({ schema: saveDraftSchema }) body: SaveDraftRequest,
  ): Promise<Draft> {
    return this.drafts.save(caller, id, body);
  }

  /**
   * Go back to the live version
   * @throws 409 The draft has changed since `editCount`, or the form was never published.
   */
  @Post('draft/discard')
  @HttpCode(200)
  @Access('forms')
  discard(
    @CurrentCaller() caller: Caller,
    @Id() id: string,
    @Body({ schema: seenDraftSchema }) body: SeenDraft,
  ): Promise<Draft> {
    return this.drafts.discard(caller, id, body);
  }

  /**
   * Publish the draft
   * @throws 409 The draft has changed since `editCount`.
   */
  @Post('publish')
  @HttpCode(200)
  @Access('forms')
  publish(
    @CurrentCaller() caller: Caller,
    @Id() id: string,
    @Body({ schema: seenDraftSchema }) body: SeenDraft,
  ): Promise<Draft> {
    return this.drafts.publish(caller, id, body);
  }
}
