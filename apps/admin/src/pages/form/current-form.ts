import type { Form } from '@waybill/contracts';
import { inject, type InjectionKey, type Ref } from 'vue';

interface CurrentForm {
  form: Readonly<Ref<Form>>;
  hostedUrl: Readonly<Ref<string>>;
}

export const CURRENT_FORM: InjectionKey<CurrentForm> = Symbol('current form');

/** The loaded form, for any component on a page under `/forms/{id}`. */
export function useCurrentForm(): CurrentForm {
  const current = inject(CURRENT_FORM);
  if (!current) throw new Error('useCurrentForm() is for the pages under /forms/{id}.');
  return current;
}
