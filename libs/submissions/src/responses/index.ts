export { ImportService, type ImportRequest } from '../imports/import.service';
export { DrawerService } from './drawer.service';
export { recordExport, type AskedExport } from './export-record';
export { ExportService, type ExportFile } from './export.service';
export { FormErasure } from './form-erasure';
export { GridService } from './grid.service';
export { latestSubmissionTimes } from './latest-submissions';
export { SelectionService } from './selection.service';
export { ResponsesModule } from './responses.module';
