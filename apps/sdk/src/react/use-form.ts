import type { Answer } from '@waybill/domain';
import type { FormOptions } from '@waybill/form-engine';
import { useEffect, useId, useState, useSyncExternalStore } from 'react';
import type { AnyForm } from '../form-types';
import { FormBinding } from '../headless/form-binding';
import type { FieldView, FormView, UseFormOptions } from '../headless/view-types';
import { REACT_NAMES, type ReactNames } from './spelling';

export type FormApi<Form extends AnyForm = AnyForm> = FormView<ReactNames, Form>;
export type FieldApi<Value = Answer, Key extends string = string> = FieldView<ReactNames, Value, Key>;

/** Runs a published form, and gives its state with the props for your own elements. */
export function useForm<Form extends AnyForm = AnyForm>(given: UseFormOptions<Form>): FormApi<Form> {
  const options = given as FormOptions;
  const binding = useBinding(options);
  const view = useSyncExternalStore(binding.subscribe, binding.getView, () => binding.firstView);
  useEffect(() => binding.setOptions(options));
  useEffect(() => binding.start(), [binding]);
  useEffect(() => binding.rendered(view), [binding, view]);
  return view as unknown as FormApi<Form>;
}

/** In state rather than `useMemo`, which React may discard along with the answers. */
function useBinding(options: FormOptions): FormBinding<ReactNames> {
  const id = useId();
  const { server, form } = options;
  const create = () => ({ server, form, binding: new FormBinding(id, options, REACT_NAMES) });
  const [current, setCurrent] = useState(create);
  if (current.server === server && current.form === form) return current.binding;
  const next = create();
  setCurrent(next);
  return next.binding;
}
