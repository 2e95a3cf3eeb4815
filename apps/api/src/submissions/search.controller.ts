import { Controller, Get, Query } from '@nestjs/common';
import { ApiOperation, ApiTags } from '@nestjs/swagger';
import type { Caller } from '@waybill/accounts';
import { searchPageSchema, searchQuerySchema, type SearchPage, type SearchQuery } from '@waybill/contracts';
import { WorkspaceSearch } from '@waybill/submissions';
import { Access, CurrentCaller } from '../access/access';
import { Records } from '../access/records';
import { Reply } from '../openapi/reply';
import { TAGS } from '../openapi/tags';

@Controller('api/v1')
@ApiTags(TAGS.submissions)
export class SearchController {
  constructor(private readonly responses: WorkspaceSearch) {}

  @Get('submissions')
  @Access('read')
  @Records('nothing')
  @ApiOperation({
    summary: 'Search the responses of all forms',
    description: 'It includes Spam and partial responses, and only the forms that the caller may open.',
  })
  @Reply(200, searchPageSchema)
  search(
    @CurrentCaller() caller: Caller,
    @Query({ schema: searchQuerySchema }) query: SearchQuery,
  ): Promise<SearchPage> {
    return this.responses.page(caller, query);
  }
}
