import type { Answer } from '@waybill/domain';
import type { FormOptions } from '@waybill/form-engine';
import {
  computed,
  inject,
  onBeforeUnmount,
  onMounted,
  provide,
  shallowReactive,
  shallowReadonly,
  shallowRef,
  toValue,
  unref,
  useId,
  watch,
  type ComputedRef,
  type MaybeRef,
  type MaybeRefOrGetter,
} from 'vue';
import type { AnyForm, KeyOf } from '../form-types';
import { FormBinding } from '../headless/form-binding';
import type { FieldView, FormView, UseFormOptions, ValueOf } from '../headless/view-types';

/** Vue spells props as HTML does. */
type VueNames = Record<never, never>;

export type FormApi<Form extends AnyForm = AnyForm> = Readonly<FormView<VueNames, Form>>;
export type FieldApi<Value = Answer, Key extends string = string> = FieldView<VueNames, Value, Key>;

type MaybeRefs<Options> = { [Name in keyof Options]: MaybeRef<Options[Name]> };

const FORM = /* @__PURE__ */ Symbol('Waybill form');

/**
 * Runs a published form, and gives its state with the props for your own elements. The result is a reactive object,
 * so do not destructure it.
 */
export function useForm<Form extends AnyForm = AnyForm>(
  given: MaybeRefOrGetter<MaybeRefs<UseFormOptions<Form>>>,
): FormApi<Form> {
  const id = useId();
  const options = computed(() => {
    const entries = Object.entries(toValue(given)).map(([name, value]) => [name, unref(value)]);
    return Object.fromEntries(entries) as FormOptions;
  });
  let binding = new FormBinding<VueNames>(id, options.value, {});
  let stop: (() => void) | undefined;
  const view = shallowRef(binding.firstView);
  const form = shallowReactive({ ...view.value });

  function show(): void {
    view.value = binding.getView();
    for (const name of Object.keys(form)) if (!(name in view.value)) Reflect.deleteProperty(form, name);
    Object.assign(form, view.value);
  }

  binding.subscribe(show);
  onMounted(() => (stop = binding.start()));
  onBeforeUnmount(() => stop?.());
  watch(view, () => binding.rendered(view.value), { flush: 'post' });
  watch(options, (now, before) => {
    if (now.server === before.server && now.form === before.form) return binding.setOptions(now);
    stop?.();
    binding = new FormBinding<VueNames>(id, now, {});
    binding.subscribe(show);
    show();
    stop &&= binding.start();
  });

  const api = shallowReadonly(form);
  provide(FORM, api);
  return api as unknown as FormApi<Form>;
}

/** The form of the nearest component above that called `useForm`. */
export function useFormContext<Form extends AnyForm = AnyForm>(): FormApi<Form> {
  const form = inject<FormApi<Form> | null>(FORM, null);
  if (!form) throw new Error('Waybill: useField and useFormContext need useForm in a component above them.');
  return form;
}

/** One field of that form. Undefined unless the current step shows it. */
export function useField<Form extends AnyForm = AnyForm, Key extends KeyOf<Form> = KeyOf<Form>>(
  key: MaybeRefOrGetter<Key>,
): ComputedRef<FieldApi<ValueOf<Form, Key>, Key> | undefined> {
  const form = useFormContext<Form>();
  return computed(() => form.field(toValue(key)));
}
