import { Module } from '@nestjs/common';
import { DeliveryModule } from '@waybill/delivery';
import { BookingTokens } from './booking-tokens';
import { BookingsService } from './bookings.service';
import { CalendlySubscriptions } from './calendly-subscriptions';
import { SchedulerWebhooksService } from './scheduler-webhooks.service';
import { UnmatchedReports } from './unmatched-reports';

const services = [BookingsService, BookingTokens, SchedulerWebhooksService];

@Module({
  imports: [DeliveryModule],
  providers: [...services, CalendlySubscriptions, UnmatchedReports],
  exports: services,
})
export class BookingsModule {}
