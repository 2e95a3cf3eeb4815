// Never run. The type check fails if one of these mistakes passes, or if props do not fit their element.
import { expectTypeOf } from 'vitest';
import { h, ref, type NativeElements as Html } from 'vue';
import type { form as demo } from '../define-form.test-d';
import { useField, useForm, WaybillForm, type FieldApi } from './index';

type Demo = typeof demo;
const address = { server: 'https://forms.example.com', form: 'demo' };

export function useMistakes() {
  const form = useForm<Demo>({
    ...address,
    identity: ref<string>(),
    onComplete: ({ answers }) => expectTypeOf(answers.plan).toEqualTypeOf<'free' | 'pro'>(),
  });
  useForm<Demo>(() => ({
    ...address,
    onComplete: ({ answers }) => expectTypeOf(answers.email).toBeString(),
  }));
  expectTypeOf(useField<Demo, 'plan'>('plan').value?.value).toEqualTypeOf<'free' | 'pro' | undefined>();
  h(WaybillForm, { ...address, mode: 'popup' });

  // @ts-expect-error No such key.
  form.field('emial');
  // @ts-expect-error No such key.
  useField<Demo>(() => 'emial');
  // @ts-expect-error No such key.
  useForm<Demo>({ ...address, prefill: { emial: '' } });
  // @ts-expect-error No such option.
  form.setValue('topics', ['billing']);
  // @ts-expect-error No such key.
  new WaybillForm<Demo>({ ...address, onComplete: ({ answers }) => answers.emial });
  return form;
}

export function fit(form: ReturnType<typeof useMistakes>, field: FieldApi) {
  form.field('plan') satisfies FieldApi | undefined;
  form.formProps satisfies Html['form'];
  form.headingProps satisfies Html['h2'];
  form.honeypotProps satisfies Html['input'];
  form.submitButton.props satisfies Html['button'];
  field.labelProps satisfies Html['label'];
  field.controlProps satisfies Html['div'];
  field.errorProps satisfies Html['p'];
  field.inputProps satisfies Html['input'] & Html['textarea'] & Html['select'];
  field.options[0]?.props satisfies (Html['input'] & Html['option']) | undefined;
}
