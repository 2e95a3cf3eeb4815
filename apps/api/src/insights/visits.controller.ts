import { Body, Controller, Post } from '@nestjs/common';
import { ApiOperation, ApiTags } from '@nestjs/swagger';
import { visitSchema, type Visit } from '@waybill/contracts';
import { VisitCounter, type Client } from '@waybill/submissions';
import { Access } from '../access/access';
import { PublicFormId } from '../http/id-param';
import { Refuses } from '../openapi/refuses';
import { Reply } from '../openapi/reply';
import { TAGS } from '../openapi/tags';
import { CurrentClient } from '../public/current-client';

@Controller('public/v1/forms/:id/visits')
@ApiTags(TAGS.public)
@Access('public')
export class VisitsController {
  constructor(private readonly visits: VisitCounter) {}

  @Post()
  @ApiOperation({
    summary: 'Count a view, a start or a step',
    description:
      'The widget and the SDK call this. Nothing is counted for a crawler, a script or a site that is not allowed, or while the form’s counting is off.',
  })
  @Reply(204)
  @Refuses(410, 'The form is closed.')
  count(
    @PublicFormId() id: string,
    @Body({ schema: visitSchema }) visit: Visit,
    @CurrentClient() client: Client,
  ): Promise<void> {
    return this.visits.count(id, visit, client);
  }
}
