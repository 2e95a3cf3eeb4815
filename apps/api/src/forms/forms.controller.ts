import { Body, Controller, Delete, Get, Patch, Post, Query, UseInterceptors } from '@nestjs/common';
import { ApiOperation, ApiTags } from '@nestjs/swagger';
import type { Caller } from '@waybill/accounts';
import {
  createFormSchema,
  duplicatedFormSchema,
  duplicateFormSchema,
  formSchema,
  formsQuerySchema,
  formSummarySchema,
  pageSchema,
  updateFormSchema,
  type CreateFormRequest,
  type DuplicatedForm,
  type DuplicateFormRequest,
  type Form,
  type FormsQuery,
  type FormSummary,
  type Page,
  type UpdateFormRequest,
} from '@waybill/contracts';
import { DestinationCopies } from '@waybill/delivery';
import { FormsService } from '@waybill/forms';
import { FormErasure } from '@waybill/submissions';
import { Access, CurrentCaller, WorkspaceId } from '../access/access';
import { Records } from '../access/records';
import { Id } from '../http/id-param';
import { Refuses } from '../openapi/refuses';
import { Reply } from '../openapi/reply';
import { TAGS } from '../openapi/tags';
import { FormPresenter } from './form-presenter';
import { PaceDefinition } from './pace-definition';

@Controller('api/v1/forms')
@ApiTags(TAGS.forms)
export class FormsController {
  constructor(
    private readonly forms: FormsService,
    private readonly copies: DestinationCopies,
    private readonly erasure: FormErasure,
    private readonly present: FormPresenter,
  ) {}

  @Get()
  @Access('read')
  @Records('nothing')
  @ApiOperation({ summary: 'List forms, newest first' })
  @Reply(200, pageSchema(formSummarySchema))
  async list(
    @CurrentCaller() caller: Caller,
    @Query({ schema: formsQuerySchema }) query: FormsQuery,
  ): Promise<Page<FormSummary>> {
    return this.present.page(await this.forms.list(caller, query));
  }

  @Post()
  @Access('forms')
  @UseInterceptors(PaceDefinition)
  @Records('form.created', 'form.published')
  @ApiOperation({
    summary: 'Create a form',
    description: "The body is a definition, with the form's own settings beside it.",
  })
  @Reply(201, formSchema)
  @Refuses(409, 'The slug is taken.')
  async create(
    @CurrentCaller() caller: Caller,
    @Body({ schema: createFormSchema }) body: CreateFormRequest,
  ): Promise<Form> {
    return this.present.whole(await this.forms.create(caller, body));
  }

  @Get(':id')
  @Access('read')
  @UseInterceptors(PaceDefinition)
  @Records('nothing')
  @ApiOperation({ summary: 'Read a form' })
  @Reply(200, formSchema)
  async get(@WorkspaceId() workspaceId: string, @Id() id: string): Promise<Form> {
    return this.present.whole(await this.forms.get(workspaceId, id));
  }

  @Patch(':id')
  @Access('forms')
  @UseInterceptors(PaceDefinition)
  @Records('form.changed')
  @ApiOperation({ summary: "Change a form's settings" })
  @Reply(200, formSchema)
  @Refuses(409, 'The slug is taken.')
  async update(
    @CurrentCaller() caller: Caller,
    @Id() id: string,
    @Body({ schema: updateFormSchema }) body: UpdateFormRequest,
  ): Promise<Form> {
    return this.present.whole(await this.forms.update(caller, id, body));
  }

  @Post(':id/duplicate')
  @Access('forms')
  @UseInterceptors(PaceDefinition)
  @Records('form.created', 'destination.created')
  @ApiOperation({ summary: "Copy a form's draft and settings" })
  @Reply(201, duplicatedFormSchema)
  async duplicate(
    @CurrentCaller() caller: Caller,
    @Id() id: string,
    @Body({ schema: duplicateFormSchema }) body: DuplicateFormRequest,
  ): Promise<DuplicatedForm> {
    const duplicate = await this.forms.duplicate(caller, id, body);
    if (!body.withDestinations) return this.present.whole(duplicate);
    const copies = await this.copies.copyAll(caller, id, duplicate.form.id);
    return { ...(await this.present.whole(duplicate)), copies };
  }

  @Delete(':id')
  @Access('forms')
  @Records('form.deleted')
  @ApiOperation({ summary: 'Delete a form, with its responses and destinations' })
  @Reply(204)
  remove(@CurrentCaller() caller: Caller, @Id() id: string): Promise<void> {
    return this.erasure.erase(caller, id);
  }
}
