// Never run. The type check fails if one of these mistakes passes, or if props do not fit their element.
import { createElement, type JSX } from 'react';
import { expectTypeOf } from 'vitest';
import type { form as demo } from '../define-form.test-d';
import { FormProvider, useField, useForm, WaybillForm, type FieldApi } from './index';

type Demo = typeof demo;
const address = { server: 'https://forms.example.com', form: 'demo' };

export function useMistakes() {
  const form = useForm<Demo>({
    ...address,
    onComplete: ({ answers }) => expectTypeOf(answers.plan).toEqualTypeOf<'free' | 'pro'>(),
  });
  expectTypeOf(form.field('seats')?.value).toEqualTypeOf<number | string | undefined>();
  expectTypeOf(useField<Demo, 'topics'>('topics')?.value).toEqualTypeOf<('api' | 'sso')[] | undefined>();
  createElement(FormProvider<Demo>, { form });
  useForm(address).field('any key at all')?.setValue(1);

  // @ts-expect-error No such key.
  form.field('emial');
  // @ts-expect-error No such key.
  useField<Demo>('emial');
  // @ts-expect-error No such key.
  void form.errors.emial;
  // @ts-expect-error No such key.
  useForm<Demo>({ ...address, prefill: { emial: '' } });
  // @ts-expect-error No such option.
  form.field('plan')?.setValue('gold');
  // @ts-expect-error A consent is ticked or not.
  form.setValue('terms', 'yes');
  // @ts-expect-error No such key.
  WaybillForm<Demo>({ ...address, onComplete: ({ answers }) => answers.emial });
  return form;
}

type Html = JSX.IntrinsicElements;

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
