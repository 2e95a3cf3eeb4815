import { Module } from '@nestjs/common';
import { InsightsModule } from '@waybill/submissions';
import { InsightsController } from './insights.controller';
import { VisitsController } from './visits.controller';

@Module({ imports: [InsightsModule], controllers: [InsightsController, VisitsController] })
export class InsightsApiModule {}
