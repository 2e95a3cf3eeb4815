export type { WaybillFormEvents, WaybillFormHandle } from '../headless/ready-made';
export type { UseFormOptions } from '../headless/view-types';
export { useField, useForm, useFormContext, type FieldApi, type FormApi } from './use-form';
export { WaybillForm, type WaybillFormProps } from './waybill-form';
