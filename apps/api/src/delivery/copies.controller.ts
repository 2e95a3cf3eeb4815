import { Body, Controller, Post } from '@nestjs/common';
import { ApiOperation, ApiTags } from '@nestjs/swagger';
import type { Caller } from '@waybill/accounts';
import {
  copyDestinationsSchema,
  copyResultSchema,
  type CopyDestinationsRequest,
  type CopyResult,
} from '@waybill/contracts';
import { DestinationCopies } from '@waybill/delivery';
import { Access, CurrentCaller } from '../access/access';
import { Records } from '../access/records';
import { Refuses } from '../openapi/refuses';
import { Reply } from '../openapi/reply';
import { TAGS } from '../openapi/tags';

@Controller('api/v1/destinations')
@ApiTags(TAGS.delivery)
export class CopiesController {
  constructor(private readonly copies: DestinationCopies) {}

  @Post('copy')
  @Access('forms')
  @Records('destination.created')
  @ApiOperation({
    summary: 'Copy destinations to other forms',
    description:
      "Each is checked against each form's questions. Those that fit are copied with their secrets, and without history or past responses. Repeating the request adds nothing.",
  })
  @Reply(200, copyResultSchema)
  @Refuses(404, 'One of the destinations or forms does not exist. Nothing was copied.')
  copy(
    @CurrentCaller() caller: Caller,
    @Body({ schema: copyDestinationsSchema }) body: CopyDestinationsRequest,
  ): Promise<CopyResult> {
    return this.copies.copy(caller, body);
  }
}
