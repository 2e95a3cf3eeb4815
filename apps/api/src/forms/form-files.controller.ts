import { Controller, Get, Post, Req, Res } from '@nestjs/common';
import { RouteConfig } from '@nestjs/platform-fastify';
import { ApiOperation, ApiTags } from '@nestjs/swagger';
import type { Caller } from '@waybill/accounts';
import {
  exportedFormSchema,
  importedFileSchema,
  importedFormSchema,
  type FormFile,
  type ImportedForm,
} from '@waybill/contracts';
import { FormFilesService } from '@waybill/forms';
import type { FastifyContextConfig, FastifyReply, FastifyRequest } from 'fastify';
import { Access, CurrentCaller, WorkspaceId } from '../access/access';
import { Records } from '../access/records';
import { Id } from '../http/id-param';
import { BODY_LIMIT } from '../http/json-body';
import { DocumentedBody } from '../openapi/documented-body';
import { Reply } from '../openapi/reply';
import { TAGS } from '../openapi/tags';
import { FormPresenter } from './form-presenter';

/** Indented for people and diffs, unless that would make it too large to import. */
function asFileText(file: unknown): string {
  const indented = `${JSON.stringify(file, null, 2)}\n`;
  return Buffer.byteLength(indented) > BODY_LIMIT ? JSON.stringify(file) : indented;
}

@Controller('api/v1/forms')
@ApiTags(TAGS.forms)
export class FormFilesController {
  constructor(
    private readonly files: FormFilesService,
    private readonly present: FormPresenter,
  ) {}

  @Get(':id/export')
  @Access('read')
  @Records('nothing')
  @ApiOperation({ summary: "Export a form's draft as a file" })
  @Reply(200, exportedFormSchema)
  async export(
    @WorkspaceId() workspaceId: string,
    @Id() id: string,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<FormFile> {
    const { fileName, file } = await this.files.export(workspaceId, id);
    reply
      .type('application/json; charset=utf-8')
      .header('content-disposition', `attachment; filename="${fileName}"`)
      .serializer(asFileText);
    return file;
  }

  @Post('import')
  @Access('forms')
  @RouteConfig({ takesRawJson: true } satisfies FastifyContextConfig)
  @Records('form.created')
  @ApiOperation({ summary: 'Import a form file or a Typeform definition as a new, unpublished form' })
  @DocumentedBody(importedFileSchema)
  @Reply(201, importedFormSchema)
  async import(
    @CurrentCaller() caller: Caller,
    @Req() { body }: FastifyRequest<{ Body?: Buffer }>,
  ): Promise<ImportedForm> {
    const { notes, ...form } = await this.files.import(caller, body ?? Buffer.alloc(0));
    return { ...(await this.present.whole(form)), notes };
  }
}
