import { Controller, Get, Query } from '@nestjs/common';
import { ApiOperation, ApiTags } from '@nestjs/swagger';
import { insightsQuerySchema, insightsSchema, type Insights, type InsightsQuery } from '@waybill/contracts';
import { InsightsService } from '@waybill/submissions';
import { Access, WorkspaceId } from '../access/access';
import { Records } from '../access/records';
import { Id } from '../http/id-param';
import { Reply } from '../openapi/reply';
import { TAGS } from '../openapi/tags';

@Controller('api/v1/forms/:id/insights')
@ApiTags(TAGS.submissions)
export class InsightsController {
  constructor(private readonly insights: InsightsService) {}

  @Get()
  @Access('read')
  @Records('nothing')
  @ApiOperation({
    summary: "Read a form's funnel and summaries",
    description: 'Without `from` and `to`, of all time. A response counts on the day when it began.',
  })
  @Reply(200, insightsSchema)
  get(
    @WorkspaceId() workspaceId: string,
    @Id() formId: string,
    @Query({ schema: insightsQuerySchema }) query: InsightsQuery,
  ): Promise<Insights> {
    return this.insights.ofForm(workspaceId, formId, query);
  }
}
