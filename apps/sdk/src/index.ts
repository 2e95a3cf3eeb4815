export type {
  Answer,
  Answers,
  Attribution,
  ChoiceOption,
  Ending,
  Field,
  FormDefinition,
  PublicField,
  Step,
  TextPart,
  UploadedFile,
} from '@waybill/domain';
export {
  createFormController,
  forgetFirstTouch,
  loadForm,
  rememberFirstTouch,
  type AddedFile,
  type ContinueLater,
  type FormAddress,
  type FormController,
  type FormOptions,
  type FormSnapshot,
  type Identity,
  type LoadedForm,
  type Tracking,
} from '@waybill/form-engine';
export { defineForm, type DestinationSource, type FieldSource, type FormSource } from './define-form';
export type { AnswersOf, AnyForm, KeyOf } from './form-types';
export { loadTextFiller } from './load-text-filler';
