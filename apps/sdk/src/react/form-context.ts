import { createContext, createElement, useContext, type ReactElement, type ReactNode } from 'react';
import type { AnyForm, KeyOf } from '../form-types';
import type { ValueOf } from '../headless/view-types';
import type { FieldApi, FormApi } from './use-form';

const FormContext = /* @__PURE__ */ createContext<unknown>(undefined);

/** Lets the components inside it call `useField` and `useFormContext`. */
export function FormProvider<Form extends AnyForm>(props: {
  form: FormApi<Form>;
  children?: ReactNode;
}): ReactElement {
  return createElement(FormContext.Provider, { value: props.form }, props.children);
}

/** The form of the nearest `FormProvider`. */
export function useFormContext<Form extends AnyForm = AnyForm>(): FormApi<Form> {
  const form = useContext(FormContext);
  if (!form) throw new Error('Waybill: useField and useFormContext need a <FormProvider> around them.');
  return form as FormApi<Form>;
}

/** One field of that form. Undefined unless the current step shows it. */
export function useField<Form extends AnyForm = AnyForm, Key extends KeyOf<Form> = KeyOf<Form>>(
  key: Key,
): FieldApi<ValueOf<Form, Key>, Key> | undefined {
  return useFormContext<Form>().field(key);
}
