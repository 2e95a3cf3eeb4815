import { Module } from '@nestjs/common';
import { DeliveryModule } from '@waybill/delivery';
import { ResponsesModule } from '@waybill/submissions';
import { ActivityController } from './activity.controller';
import { DestinationsController } from './destinations.controller';
import { RepairController } from './repair.controller';

@Module({
  imports: [DeliveryModule, ResponsesModule],
  controllers: [ActivityController, DestinationsController, RepairController],
})
export class DeliveryApiModule {}
