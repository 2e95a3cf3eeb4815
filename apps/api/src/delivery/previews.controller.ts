import { Body, Controller, Post } from '@nestjs/common';
import { ApiOperation, ApiTags } from '@nestjs/swagger';
import { requirePermission, type Caller } from '@waybill/accounts';
import {
  destinationPreviewSchema,
  previewDestinationSchema,
  type DestinationPreview,
  type PreviewDestinationRequest,
} from '@waybill/contracts';
import { Previews } from '@waybill/delivery';
import { Access, CurrentCaller } from '../access/access';
import { Id } from '../http/id-param';
import { Reply } from '../openapi/reply';
import { TAGS } from '../openapi/tags';

@Controller('api/v1')
@ApiTags(TAGS.delivery)
export class PreviewsController {
  constructor(private readonly previews: Previews) {}

  @Post('forms/:id/destinations/preview')
  @Access('read')
  @ApiOperation({
    summary: 'Preview what a destination would send',
    description:
      'Checks the settings as saving would, and fills them with a response. Nothing is sent or stored. `destinationId` also needs the `forms` scope.',
  })
  @Reply(200, destinationPreviewSchema)
  preview(
    @CurrentCaller() caller: Caller,
    @Id() formId: string,
    @Body({ schema: previewDestinationSchema }) body: PreviewDestinationRequest,
  ): Promise<DestinationPreview> {
    // The preview would show the stored address whole.
    if (body.destinationId) requirePermission(caller, 'forms');
    return this.previews.render(caller.workspaceId, formId, body);
  }
}
