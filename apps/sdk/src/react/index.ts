export type {
  Handlers,
  ReadyMadeOptions,
  WaybillFormEvents,
  WaybillFormHandle,
} from '../headless/ready-made';
export type { FieldView, FormView, UseFormOptions, ValueOf } from '../headless/view-types';
export { FormProvider, useField, useFormContext } from './form-context';
export { useForm, type FieldApi, type FormApi } from './use-form';
export { WaybillForm, type WaybillFormProps } from './waybill-form';
