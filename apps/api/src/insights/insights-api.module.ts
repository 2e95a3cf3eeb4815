import { Module } from '@nestjs/common';
import { IntakeModule } from '@waybill/submissions';
import { VisitsController } from './visits.controller';

@Module({ imports: [IntakeModule], controllers: [VisitsController] })
export class InsightsApiModule {}
