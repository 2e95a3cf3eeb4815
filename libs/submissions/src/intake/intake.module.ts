import { Module } from '@nestjs/common';
import { DeliveryModule } from '@waybill/delivery';
import { BookingsModule } from '../bookings';
import { IntakeService } from './intake.service';
import { LiveForms } from './live-forms';

@Module({
  imports: [BookingsModule, DeliveryModule],
  providers: [IntakeService, LiveForms],
  exports: [IntakeService, LiveForms],
})
export class IntakeModule {}
