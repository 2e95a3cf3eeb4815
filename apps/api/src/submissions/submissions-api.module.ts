import { Module } from '@nestjs/common';
import { DeliveryModule } from '@waybill/delivery';
import { PeopleModule, ResponsesModule, RetentionModule } from '@waybill/submissions';
import { ExportController } from './export.controller';
import { ImportController } from './import.controller';
import { PeopleController } from './people.controller';
import { RetentionController } from './retention.controller';
import { SearchController } from './search.controller';
import { SubmissionsController } from './submissions.controller';

@Module({
  imports: [DeliveryModule, PeopleModule, ResponsesModule, RetentionModule],
  controllers: [
    SubmissionsController,
    ExportController,
    ImportController,
    PeopleController,
    RetentionController,
    SearchController,
  ],
})
export class SubmissionsApiModule {}
