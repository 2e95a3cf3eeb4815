import { Controller, Delete, Post, Query, Req } from '@nestjs/common';
import { RouteConfig } from '@nestjs/platform-fastify';
import { ApiBody, ApiConsumes, ApiHeader, ApiOperation, ApiTags } from '@nestjs/swagger';
import { Refusal, uploadedFileSchema, uploadQuerySchema, type UploadQuery } from '@waybill/contracts';
import { answerFields, inLanguage, takesFiles, type UploadedFile } from '@waybill/domain';
import { FileEraser } from '@waybill/files';
import { Identities, LiveForms, UploadService, type Client } from '@waybill/submissions';
import type { FastifyContextConfig, FastifyRequest } from 'fastify';
import { unescape } from 'node:querystring';
import { Access } from '../access/access';
import { Id, PublicFormId } from '../http/id-param';
import { rawFileOf } from '../http/raw-file';
import { Refuses } from '../openapi/refuses';
import { Reply } from '../openapi/reply';
import { TAGS } from '../openapi/tags';
import { CurrentClient } from './current-client';
import { wantedLanguages } from './wanted-languages';

/** Not in the query, which proxies log. */
const NAME_HEADER = 'x-file-name';
const IDENTITY_HEADER = 'x-waybill-identity';

/** Node reads a header as Latin-1, and a client that does not percent-encode sends UTF-8. */
function fileNameIn({ headers }: FastifyRequest): string {
  return unescape(Buffer.from(String(headers[NAME_HEADER] ?? ''), 'latin1').toString());
}

@Controller('public/v1/forms/:id/files')
@ApiTags(TAGS.public)
@Access('public')
export class UploadsController {
  constructor(
    private readonly forms: LiveForms,
    private readonly uploads: UploadService,
    private readonly eraser: FileEraser,
    private readonly identities: Identities,
  ) {}

  @Post()
  @RouteConfig({ takesRawFile: true } satisfies FastifyContextConfig)
  @ApiOperation({
    summary: 'Upload a file',
    description:
      'Put the reply, or just its `id`, into the list that answers the field. An upload that no submission claims is erased after 24 hours.',
  })
  @ApiHeader({ name: NAME_HEADER, description: "The file's name, percent-encoded." })
  @ApiHeader({ name: IDENTITY_HEADER, description: 'A signed identity, if the form requires one.' })
  @ApiConsumes('application/octet-stream')
  @ApiBody({ schema: { type: 'string', format: 'binary' } })
  @Reply(201, uploadedFileSchema)
  @Refuses(401, 'The form requires an identity, and the token is missing, invalid or expired.')
  @Refuses(410, 'The form is closed.')
  @Refuses(413, 'The file is larger than the field allows.')
  @Refuses(415, 'The field does not accept that type.')
  @Refuses(507, 'The storage for files is full.')
  async upload(
    @PublicFormId() formId: string,
    @Query({ schema: uploadQuerySchema }) query: UploadQuery,
    @CurrentClient() client: Client,
    @Req() request: FastifyRequest,
  ): Promise<UploadedFile> {
    const languages = wantedLanguages(request, query.language);
    const written = await this.forms.open(formId, query.formVersion, languages);
    // Otherwise anyone could fill the storage through a form that is closed to them.
    if (written.requireIdentity)
      await this.identities.respondentOf(written, request.headers[IDENTITY_HEADER]?.toString());
    const form = { ...written, definition: inLanguage(written.definition, languages) };
    const field = answerFields(form.definition).find(({ key }) => key === query.field);
    if (!field || !takesFiles(field))
      throw Refusal.invalidField('field', 'The form has no file field with this key.');
    const { chunks, bytes } = rawFileOf(request);
    const upload = { field, name: fileNameIn(request), atMost: bytes, isWholeBody: true };
    return this.uploads.receive(form, upload, chunks, client);
  }

  @Delete(':fileId')
  @ApiOperation({
    summary: 'Take back an upload',
    description: 'A file that a submission has claimed stays.',
  })
  @Reply(204)
  takeBack(@PublicFormId() formId: string, @Id('fileId') fileId: string): Promise<void> {
    return this.eraser.eraseUnclaimed(formId, [fileId]);
  }
}
