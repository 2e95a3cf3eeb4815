import { Module } from '@nestjs/common';
import { DeliveryModule } from '@waybill/delivery';
import { DrawerService } from './drawer.service';
import { Erasure } from './erasure';
import { ExportService } from './export.service';
import { FormHistory } from './form-history';
import { GridService } from './grid.service';
import { SelectionService } from './selection.service';
import { SubmissionScanner } from './submission-scanner';

const services = [DrawerService, Erasure, ExportService, GridService, SelectionService];

@Module({
  imports: [DeliveryModule],
  providers: [...services, FormHistory, SubmissionScanner],
  exports: services,
})
export class SubmissionsModule {}
