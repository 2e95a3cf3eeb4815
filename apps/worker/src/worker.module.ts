import { Module } from '@nestjs/common';
import { ScheduleModule } from '@nestjs/schedule';
import { AlertingModule } from '@waybill/alerting';
import { Scrubber } from '@waybill/database';
import { DeliveryModule } from '@waybill/delivery';
import { LaterModule, RetentionModule, SearchIndexModule, TalliesModule } from '@waybill/submissions';
import { AlertChores } from './alert-chores';
import { ChoreRunner } from './chore-runner';
import { DatabaseChores } from './database-chores';
import { DeliveryChores } from './delivery-chores';
import { InsightChores } from './insight-chores';
import { RespondentChores } from './respondent-chores';
import { RetentionChores } from './retention-chores';
import { SearchChores } from './search-chores';
import { WorkerLifecycle } from './worker-lifecycle';

@Module({
  imports: [
    ScheduleModule.forRoot(),
    DeliveryModule,
    AlertingModule,
    LaterModule,
    RetentionModule,
    SearchIndexModule,
    TalliesModule,
  ],
  providers: [
    WorkerLifecycle,
    ChoreRunner,
    DeliveryChores,
    AlertChores,
    DatabaseChores,
    InsightChores,
    RespondentChores,
    RetentionChores,
    SearchChores,
    Scrubber,
  ],
})
export class WorkerModule {}
