import { Module } from '@nestjs/common';
import { DeliveryModule } from '@waybill/delivery';
import { ResponsesModule } from '@waybill/submissions';
import { ExportController } from './export.controller';
import { SubmissionsController } from './submissions.controller';

@Module({
  imports: [DeliveryModule, ResponsesModule],
  controllers: [SubmissionsController, ExportController],
})
export class SubmissionsApiModule {}
