import { Module } from '@nestjs/common';
import { DeliveryModule } from '@waybill/delivery';
import { ResponsesModule } from '@waybill/submissions';
import { ActivityController } from './activity.controller';
import { CopiesController } from './copies.controller';
import { DestinationsController } from './destinations.controller';
import { PreviewsController } from './previews.controller';
import { RecoveryController } from './recovery.controller';
import { RepairController } from './repair.controller';
import { WorkspaceActivityController } from './workspace-activity.controller';

@Module({
  imports: [DeliveryModule, ResponsesModule],
  controllers: [
    ActivityController,
    CopiesController,
    DestinationsController,
    PreviewsController,
    RecoveryController,
    RepairController,
    WorkspaceActivityController,
  ],
})
export class DeliveryApiModule {}
