export { BookingsModule } from './bookings.module';
export { BookingsService } from './bookings.service';
export { SchedulerWebhooksService } from './scheduler-webhooks.service';
