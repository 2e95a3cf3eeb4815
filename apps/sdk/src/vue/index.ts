export type {
  Handlers,
  ReadyMadeOptions,
  WaybillFormEvents,
  WaybillFormHandle,
} from '../headless/ready-made';
export type { FieldView, FormView, UseFormOptions, ValueOf } from '../headless/view-types';
export { useField, useForm, useFormContext, type FieldApi, type FormApi } from './use-form';
export { WaybillForm, type WaybillFormProps } from './waybill-form';
