import { Module } from '@nestjs/common';
import { DeliveryModule } from '@waybill/delivery';
import { FormsModule } from '@waybill/forms';
import { ResponsesModule } from '@waybill/submissions';
import { DraftsController } from './drafts.controller';
import { FormAccessController } from './form-access.controller';
import { FormFilesController } from './form-files.controller';
import { FormImagesController } from './form-images.controller';
import { FormPresenter } from './form-presenter';
import { FormsController } from './forms.controller';
import { VersionsController } from './versions.controller';
import { PushesController } from './pushes.controller';

@Module({
  imports: [DeliveryModule, FormsModule, ResponsesModule],
  providers: [FormPresenter],
  controllers: [
    FormsController,
    DraftsController,
    VersionsController,
    FormAccessController,
    FormFilesController,
    FormImagesController,
    PushesController,
  ],
})
export class FormsApiModule {}
