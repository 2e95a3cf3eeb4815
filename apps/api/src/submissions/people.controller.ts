import { Body, Controller, HttpCode, Post, Query, Res } from '@nestjs/common';
import { ApiOkResponse, ApiOperation, ApiTags } from '@nestjs/swagger';
import type { Caller } from '@waybill/accounts';
import {
  erasureReceiptSchema,
  pageQuerySchema,
  personErasureSchema,
  personExportSchema,
  personPageSchema,
  personSearchSchema,
  type ErasureReceipt,
  type PageQuery,
  type PersonErasureRequest,
  type PersonExportRequest,
  type PersonPage,
  type PersonSearchRequest,
} from '@waybill/contracts';
import { PersonErasure, PersonExport, PersonSearch } from '@waybill/submissions';
import type { FastifyReply } from 'fastify';
import { Access, CurrentCaller } from '../access/access';
import { Records } from '../access/records';
import { sendDownload } from '../http/send-download';
import { textContent } from '../openapi/content';
import { Refuses } from '../openapi/refuses';
import { Reply } from '../openapi/reply';
import { TAGS } from '../openapi/tags';

/** Each route is a POST, so that who is looked for is in no URL, and so in no log or history. */
@Controller('api/v1/people')
@ApiTags(TAGS.submissions)
export class PeopleController {
  constructor(
    private readonly searches: PersonSearch,
    private readonly exports: PersonExport,
    private readonly erasure: PersonErasure,
  ) {}

  @Post('search')
  @Access('read')
  @Records('nothing')
  @ApiOperation({
    summary: "Find a person's responses in all forms",
    description:
      'Give one of `email`, `phone` and `respondentId`. The match is exact, and covers Spam, partial responses and earlier revisions.',
  })
  @Reply(200, personPageSchema)
  search(
    @CurrentCaller() caller: Caller,
    @Body({ schema: personSearchSchema }) body: PersonSearchRequest,
    @Query({ schema: pageQuerySchema }) query: PageQuery,
  ): Promise<PersonPage> {
    return this.searches.page(caller, body, query);
  }

  @Post('export')
  @HttpCode(200)
  @Access('export')
  @Records('person.exported')
  @ApiOperation({
    summary: "Export a person's data",
    description: 'A ZIP file that holds `data.json`, and each file as `files/{file id}/{name}`.',
  })
  @ApiOkResponse({ description: 'The file, streamed.', content: textContent('application/zip') })
  async export(
    @CurrentCaller() caller: Caller,
    @Body({ schema: personExportSchema }) body: PersonExportRequest,
    @Res() reply: FastifyReply,
  ): Promise<void> {
    await sendDownload(reply, await this.exports.zip(caller, body));
  }

  @Post('erase')
  @Access('forms')
  @Records('person.erased')
  @ApiOperation({
    summary: "Erase a person's data",
    description:
      'Erases the responses and links that the search finds, with their files. It cannot be undone.',
  })
  @Reply(200, erasureReceiptSchema)
  @Refuses(409, 'The number of responses is not the one `expected`.')
  erase(
    @CurrentCaller() caller: Caller,
    @Body({ schema: personErasureSchema }) body: PersonErasureRequest,
  ): Promise<ErasureReceipt> {
    return this.erasure.erase(caller, body);
  }
}
