import { Module } from '@nestjs/common';
import { BookingsModule } from '@waybill/submissions';
import { BookingReportsController } from './booking-reports.controller';
import { SchedulerWebhooksController } from './scheduler-webhooks.controller';

@Module({ imports: [BookingsModule], controllers: [BookingReportsController, SchedulerWebhooksController] })
export class BookingsApiModule {}
