export { DefinitionsModule } from './definitions.module';
export { DraftsService } from './drafts.service';
export { FormFilesService } from './form-files.service';
export { FormsService } from './forms.service';
export { SAMPLE_FORM } from './sample-form';
export { isObject, paced, pacedJson } from './paced';
