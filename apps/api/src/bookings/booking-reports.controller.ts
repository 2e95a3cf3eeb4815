import { Body, Controller, Post, Req } from '@nestjs/common';
import { RouteConfig } from '@nestjs/platform-fastify';
import { ApiBody, ApiOperation, ApiTags } from '@nestjs/swagger';
import {
  bookingReportResultSchema,
  bookingReportSchema,
  type BookingReportResult,
  type BrowserReport,
} from '@waybill/contracts';
import { BookingsService, SchedulerWebhooksService } from '@waybill/submissions';
import type { FastifyContextConfig, FastifyRequest } from 'fastify';
import { Access } from '../access/access';
import { Id, PublicFormId } from '../http/id-param';
import { Refuses } from '../openapi/refuses';
import { Reply } from '../openapi/reply';
import { TAGS } from '../openapi/tags';

@Controller('public/v1')
@ApiTags(TAGS.bookings)
@Access('public')
export class BookingReportsController {
  constructor(
    private readonly bookings: BookingsService,
    private readonly webhooks: SchedulerWebhooksService,
  ) {}

  @Post('forms/:id/bookings')
  @ApiOperation({ summary: "Report a booking from the respondent's browser" })
  @Reply(200, bookingReportResultSchema)
  fromBrowser(
    @PublicFormId() formId: string,
    @Body({ schema: bookingReportSchema }) body: BrowserReport,
  ): Promise<BookingReportResult> {
    return this.bookings.reportFromBrowser(formId, body);
  }

  @Post('scheduler-webhooks/:id')
  @RouteConfig({ takesRawJson: true } satisfies FastifyContextConfig)
  @ApiOperation({ summary: "Take a scheduler's signed event" })
  @ApiBody({ schema: { type: 'object', description: 'As Calendly or Cal.com sends it.' } })
  @Reply(204)
  @Refuses(401, 'The signature is wrong.')
  @Refuses(410, 'This scheduler webhook has been removed.')
  fromScheduler(
    @Id() id: string,
    @Req() { headers, body }: FastifyRequest<{ Body?: Buffer }>,
  ): Promise<void> {
    return this.webhooks.receive(id, headers, body ?? Buffer.alloc(0));
  }
}
