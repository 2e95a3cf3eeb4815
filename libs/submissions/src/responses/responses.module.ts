import { Module } from '@nestjs/common';
import { DeliveryModule } from '@waybill/delivery';
import { ImportService } from '../imports/import.service';
import { WorkspaceSearch } from '../search/workspace-search';
import { DrawerService } from './drawer.service';
import { Erasure } from './erasure';
import { ExportService } from './export.service';
import { FormErasure } from './form-erasure';
import { FormHistory } from './form-history';
import { GridService } from './grid.service';
import { SelectionService } from './selection.service';
import { SubmissionScanner } from './submission-scanner';

const services = [
  DrawerService,
  ExportService,
  FormErasure,
  GridService,
  ImportService,
  SelectionService,
  WorkspaceSearch,
];

@Module({
  imports: [DeliveryModule],
  providers: [...services, Erasure, FormHistory, SubmissionScanner],
  exports: services,
})
export class ResponsesModule {}
