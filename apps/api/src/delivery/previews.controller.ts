import { Body, Controller, Post } from '@nestjs/common';
import { ApiOperation, ApiTags } from '@nestjs/swagger';
import { may, requirePermission, type Caller } from '@waybill/accounts';
import {
  destinationPreviewSchema,
  previewDestinationSchema,
  type DestinationPreview,
  type PreviewDestinationRequest,
} from '@waybill/contracts';
import { Previews } from '@waybill/delivery';
import { Access, CurrentCaller } from '../access/access';
import { Records } from '../access/records';
import { Id } from '../http/id-param';
import { Reply } from '../openapi/reply';
import { TAGS } from '../openapi/tags';

@Controller('api/v1')
@ApiTags(TAGS.delivery)
export class PreviewsController {
  constructor(private readonly previews: Previews) {}

  @Post('forms/:id/destinations/preview')
  @Access('forms')
  @Records('nothing')
  @ApiOperation({
    summary: 'Preview what a destination would send',
    description:
      'Checks the settings as saving would, and fills them with a response. Nothing is sent or stored. A token without the `read` scope gets sample answers.',
  })
  @Reply(200, destinationPreviewSchema)
  preview(
    @CurrentCaller() caller: Caller,
    @Id() formId: string,
    @Body({ schema: previewDestinationSchema }) body: PreviewDestinationRequest,
  ): Promise<DestinationPreview> {
    if (body.submissionId) requirePermission(caller, 'read');
    return this.previews.render(caller.workspaceId, formId, body, { showsAnswers: may(caller, 'read') });
  }
}
