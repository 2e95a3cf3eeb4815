import { Controller, Get, Param, Req, Res } from '@nestjs/common';
import { RouteConfig } from '@nestjs/platform-fastify';
import { ApiOkResponse, ApiOperation, ApiParam, ApiTags } from '@nestjs/swagger';
import { requirePermission } from '@waybill/accounts';
import { Refusal, type ProblemDetails } from '@waybill/contracts';
import { StoredFiles, type StoredFile } from '@waybill/files';
import { seenBy } from '@waybill/forms';
import type { FastifyContextConfig, FastifyReply, FastifyRequest } from 'fastify';
import { Access } from '../access/access';
import { Callers } from '../access/callers';
import { sendDownload } from '../http/send-download';
import { textContent } from '../openapi/content';
import { Refuses } from '../openapi/refuses';
import { TAGS } from '../openapi/tags';
import { markup, plainPage } from '../public/pages/html';

/** No page can run these. Any other file goes out without its type, so that no page can load it as a script or style. */
const HARMLESS = /^(?:image\/(?:png|jpeg|gif|webp|avif)|application\/pdf)$/;

const noSuchFile = () =>
  new Refusal(
    404,
    'There is no such file. It may have been deleted, or belong to a workspace or form that is not open to you.',
  );

/** People open these links from mail, chat and spreadsheets. The admin signs them in, and sends them back here. */
function problemPage(
  { status, detail }: ProblemDetails,
  request: FastifyRequest,
  reply: FastifyReply,
): string | undefined {
  if (!request.headers.accept?.includes('text/html')) return undefined;
  if (status === 401) {
    const { key } = request.params as { key: string };
    reply.code(303).header('location', `${reply.server.basePath}/download/${key}`);
  }
  const title = 'File unavailable';
  return plainPage(
    reply,
    {},
    title,
    markup`<div class="card message"><h1>${title}</h1><p>${detail}</p></div>`,
  );
}

@Controller('api/v1/files')
@ApiTags(TAGS.submissions)
export class FileLinksController {
  constructor(
    private readonly files: StoredFiles,
    private readonly callers: Callers,
  ) {}

  @Get(':key/:name')
  // The file's form decides who may.
  @Access('public')
  @RouteConfig({ problemPage } satisfies FastifyContextConfig)
  @ApiOperation({
    summary: 'Download a file',
    description:
      "This is the `url` in a file field's answer. It needs a signed-in member who can open the file's form, or such a member's token with the `read` scope, unless the form's `fileLinks` is `anyone`.",
  })
  @ApiParam({
    name: 'name',
    description: 'Only for people to read; any name will do.',
    schema: { type: 'string' },
  })
  @ApiOkResponse({
    description: 'The file, as a download under its cleaned name.',
    content: {
      ...textContent('application/octet-stream'),
      ...textContent('application/pdf'),
      ...textContent('image/*'),
    },
  })
  @Refuses(401, 'The link is for members.')
  async download(
    @Param('key') key: string,
    @Req() request: FastifyRequest,
    @Res() reply: FastifyReply,
  ): Promise<void> {
    const file = await this.files.linkedBy(key);
    if (file?.links === 'members') await this.requireReader(request, file);
    const stream = file && (await this.files.content(file.id));
    if (!stream) throw noSuchFile();
    reply.headers({
      'content-length': file.size,
      'content-security-policy': "default-src 'none'; sandbox",
      'cross-origin-resource-policy': file.links === 'anyone' ? 'cross-origin' : 'same-origin',
      'x-robots-tag': 'noindex',
    });
    const mediaType = HARMLESS.test(file.type) ? file.type : 'application/octet-stream';
    await sendDownload(reply, { name: file.name, mediaType, stream });
  }

  private async requireReader(request: FastifyRequest, { workspaceId, formId }: StoredFile): Promise<void> {
    const caller = await this.callers
      .inWorkspace(request, () => workspaceId)
      .catch((error: unknown) => {
        throw error instanceof Refusal && error.status === 404 ? noSuchFile() : error;
      });
    if (!seenBy(caller)(formId)) throw noSuchFile();
    requirePermission(caller, 'read');
  }
}
