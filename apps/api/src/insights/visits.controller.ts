import { Body, Controller, Post } from '@nestjs/common';
import { ApiOperation, ApiTags } from '@nestjs/swagger';
import { visitSchema, type Visit } from '@waybill/contracts';
import { LiveForms } from '@waybill/submissions';
import { Access } from '../access/access';
import { PublicFormId } from '../http/id-param';
import { Reply } from '../openapi/reply';
import { TAGS } from '../openapi/tags';

@Controller('public/v1/forms/:id/visits')
@ApiTags(TAGS.public)
@Access('public')
export class VisitsController {
  constructor(private readonly forms: LiveForms) {}

  @Post()
  @ApiOperation({ summary: 'Count a view, a start or a step' })
  @Reply(204)
  async count(@PublicFormId() id: string, @Body({ schema: visitSchema }) visit: Visit): Promise<void> {
    await this.forms.open(id, visit.formVersion);
  }
}
