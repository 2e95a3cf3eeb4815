import { Module } from '@nestjs/common';
import { DeliveryModule } from '@waybill/delivery';
import { SubmissionsModule } from '../submissions/submissions.module';
import { DraftsService } from './drafts.service';
import { FormFilesService } from './form-files.service';
import { FormsService } from './forms.service';

@Module({
  imports: [DeliveryModule, SubmissionsModule],
  providers: [FormsService, DraftsService, FormFilesService],
  exports: [FormsService, DraftsService, FormFilesService],
})
export class DefinitionsModule {}
