import { Controller, Post, Req } from '@nestjs/common';
import { RouteConfig } from '@nestjs/platform-fastify';
import { ApiBody, ApiConsumes, ApiOperation, ApiTags } from '@nestjs/swagger';
import { uploadedImageSchema, type UploadedImage } from '@waybill/contracts';
import { IMAGE_MEGABYTES, imageUrl } from '@waybill/domain';
import { FormImages } from '@waybill/forms';
import { Settings } from '@waybill/settings';
import type { FastifyContextConfig, FastifyRequest } from 'fastify';
import { Access, WorkspaceId } from '../access/access';
import { Records } from '../access/records';
import { Id } from '../http/id-param';
import { rawFileOf } from '../http/raw-file';
import { Refuses } from '../openapi/refuses';
import { Reply } from '../openapi/reply';
import { TAGS } from '../openapi/tags';

@Controller('api/v1/forms/:id/images')
@ApiTags(TAGS.forms)
export class FormImagesController {
  constructor(
    private readonly images: FormImages,
    private readonly settings: Settings,
  ) {}

  @Post()
  @Access('forms')
  @RouteConfig({ takesRawFile: true } satisfies FastifyContextConfig)
  @Records('nothing')
  @ApiOperation({
    summary: 'Upload a logo, a cover or a page background',
    description:
      "Put the reply's `name` into the draft's `theme`. An image that no form shows is erased after a day.",
  })
  @ApiConsumes('application/octet-stream')
  @ApiBody({ schema: { type: 'string', format: 'binary' } })
  @Reply(201, uploadedImageSchema)
  @Refuses(413, `The image is larger than ${IMAGE_MEGABYTES} MB.`)
  @Refuses(415, 'Its content is not PNG, JPEG, WebP or GIF.')
  async upload(
    @WorkspaceId() workspaceId: string,
    @Id() id: string,
    @Req() request: FastifyRequest,
  ): Promise<UploadedImage> {
    const name = await this.images.add(workspaceId, id, rawFileOf(request));
    return { name, url: imageUrl(this.settings.publicUrl, name) };
  }
}
