import { Module } from '@nestjs/common';
import { DeliveryModule } from '@waybill/delivery';
import { IntakeModule } from '../intake';
import { InsightsService } from './insights.service';
import { Outlines } from './outlines';
import { TalliesModule } from './tallies.module';
import { VisitCounter } from './visit-counter';

@Module({
  imports: [DeliveryModule, IntakeModule, TalliesModule],
  providers: [InsightsService, Outlines, VisitCounter],
  exports: [InsightsService, VisitCounter],
})
export class InsightsModule {}
