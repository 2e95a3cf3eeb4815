import { Body, Controller, HttpCode, Post, Req } from '@nestjs/common';
import { RouteConfig } from '@nestjs/platform-fastify';
import { bookingReportSchema, type BookingReportResult, type BrowserReport } from '@waybill/contracts';
import { BookingsService, SchedulerWebhooksService } from '@waybill/submissions';
import type { FastifyContextConfig, FastifyRequest } from 'fastify';
import { Access } from '../access/access';
import { Id } from '../http/id-param';

@Controller('public/v1')
@Access('public')
export class BookingReportsController {
  constructor(
    private readonly bookings: BookingsService,
    private readonly webhooks: SchedulerWebhooksService,
  ) {}

  /** Report a booking from the respondent's browser */
  @Post('forms/:id/bookings')
  @HttpCode(200)
  fromBrowser(
    @Id() formId: string,
    @Body({ schema: bookingReportSchema }) body: BrowserReport,
  ): Promise<BookingReportResult> {
    return this.bookings.reportFromBrowser(formId, body);
  }

  /**
   * Take a scheduler's signed event
   * @throws 401 The signature is wrong.
   * @throws 410 This scheduler webhook has been removed.
   */
  @Post('scheduler-webhooks/:id')
  @HttpCode(204)
  @RouteConfig({ takesRawJson: true } satisfies FastifyContextConfig)
  fromScheduler(
    @Id() id: string,
    @Req() { headers, body }: FastifyRequest<{ Body?: Buffer }>,
  ): Promise<void> {
    return this.webhooks.receive(id, headers, body ?? Buffer.alloc(0));
  }
}
