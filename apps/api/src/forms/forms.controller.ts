import { Body, Controller, Delete, Get, HttpCode, Patch, Post, Query, UseInterceptors } from '@nestjs/common';
import {
  createFormSchema,
  duplicateFormSchema,
  pageQuerySchema,
  updateFormSchema,
  type CreateFormRequest,
  type DuplicateFormRequest,
  type Form,
  type FormSummary,
  type Page,
  type PageQuery,
  type UpdateFormRequest,
} from '@waybill/contracts';
import { FormsService } from '@waybill/forms';
import { FormErasure } from '@waybill/submissions';
import { Access, WorkspaceId } from '../access/access';
import { Id } from '../http/id-param';
import { FormPresenter } from './form-presenter';
import { PaceDefinition } from './pace-definition';

@Controller('api/v1/forms')
export class FormsController {
  constructor(
    private readonly forms: FormsService,
    private readonly erasure: FormErasure,
    private readonly present: FormPresenter,
  ) {}

  /** List forms, newest first */
  @Get()
  @Access('read')
  async list(
    @WorkspaceId() workspaceId: string,
    @Query({ schema: pageQuerySchema }) query: PageQuery,
  ): Promise<Page<FormSummary>> {
    return this.present.page(await this.forms.list(workspaceId, query));
  }

  /**
   * Create a form
   *
   * The body is a definition, with the form's own settings beside it.
   */
  @Post()
  @Access('forms')
  @UseInterceptors(PaceDefinition)
  async create(
    @WorkspaceId() workspaceId: string,
    @Body({ schema: createFormSchema }) body: CreateFormRequest,
  ): Promise<Form> {
    return this.present.whole(await this.forms.create(workspaceId, body));
  }

  /** Read a form */
  @Get(':id')
  @Access('read')
  @UseInterceptors(PaceDefinition)
  async get(@WorkspaceId() workspaceId: string, @Id() id: string): Promise<Form> {
    return this.present.whole(await this.forms.get(workspaceId, id));
  }

  /** Change a form's settings */
  @Patch(':id')
  @Access('forms')
  @UseInterceptors(PaceDefinition)
  async update(
    @WorkspaceId() workspaceId: string,
    @Id() id: string,
    @Body({ schema: updateFormSchema }) body: UpdateFormRequest,
  ): Promise<Form> {
    return this.present.whole(await this.forms.update(workspaceId, id, body));
  }

  /** Copy a form's draft and settings */
  @Post(':id/duplicate')
  @Access('forms')
  @UseInterceptors(PaceDefinition)
  async duplicate(
    @WorkspaceId() workspaceId: string,
    @Id() id: string,
    @Body({ schema: duplicateFormSchema }) body: DuplicateFormRequest,
  ): Promise<Form> {
    return this.present.whole(await this.forms.duplicate(workspaceId, id, body));
  }

  /** Delete a form, with its responses and destinations */
  @Delete(':id')
  @HttpCode(204)
  @Access('forms')
  remove(@WorkspaceId() workspaceId: string, @Id() id: string): Promise<void> {
    return this.erasure.erase(workspaceId, id);
  }
}
