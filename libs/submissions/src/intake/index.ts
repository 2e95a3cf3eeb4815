export type { Client } from './client';
export { IntakeModule } from './intake.module';
export { IntakeService } from './intake.service';
export { LiveForms, type LiveForm } from './live-forms';
export { PublicForms } from './public-forms';
export { UploadRefusal, UploadService } from './upload.service';
export { fileError } from './file-error';
