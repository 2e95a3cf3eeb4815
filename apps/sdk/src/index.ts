export type { Answer, Answers, Ending, PublicField, UploadedFile } from '@waybill/domain';
export { defineForm, type DestinationSource, type FieldSource, type FormSource } from './define-form';
export type { AnswersOf, AnyForm, KeyOf } from './form-types';
