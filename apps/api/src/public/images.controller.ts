import { Controller, Get, Param, Res } from '@nestjs/common';
import { ApiOkResponse, ApiOperation, ApiParam, ApiTags } from '@nestjs/swagger';
import { Refusal } from '@waybill/contracts';
import { IMAGE_NAME, IMAGE_TYPES } from '@waybill/domain';
import { FormImages } from '@waybill/forms';
import type { FastifyReply } from 'fastify';
import { Access } from '../access/access';
import { TAGS } from '../openapi/tags';

const BINARY = { schema: { type: 'string', format: 'binary' } };

@Controller('public/v1/images')
@ApiTags(TAGS.public)
@Access('public')
export class ImagesController {
  constructor(private readonly images: FormImages) {}

  @Get(':name')
  @ApiOperation({ summary: "Read one of a form's images" })
  @ApiParam({ name: 'name', description: 'As a theme has it.', schema: { type: 'string' } })
  @ApiOkResponse({
    description: 'The image. Its name is the hash of its content, so it can be cached for good.',
    content: Object.fromEntries(Object.values(IMAGE_TYPES).map((type) => [type, BINARY])),
  })
  async read(@Param('name') name: string, @Res({ passthrough: true }) reply: FastifyReply): Promise<Buffer> {
    if (!IMAGE_NAME.test(name)) throw Refusal.notFound('image');
    const content = await this.images.content(name);
    reply.type(IMAGE_TYPES[name.slice(name.indexOf('.') + 1) as keyof typeof IMAGE_TYPES]).headers({
      'cache-control': 'public, max-age=31536000, immutable',
      'content-security-policy': "default-src 'none'; sandbox",
    });
    return content;
  }
}
