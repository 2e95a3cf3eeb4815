<script setup lang="ts">
import { ApiError } from '@waybill/api-client';
import { computed, nextTick, provide, reactive, ref, useTemplateRef } from 'vue';
import { asError } from '../api/as-error';
import { concerns, FORM_STATE, type FormState } from './form-state';
import { toast } from './toast';
import UiNotice from './UiNotice.vue';

const { submit } = defineProps<{
  /** Text that it returns becomes a toast. Field errors that it throws appear under the fields they name. */
  submit: () => Promise<unknown>;
}>();

const state = reactive<FormState>({ busy: false, problems: [], fields: new Map() });
provide(FORM_STATE, state);
const element = useTemplateRef('element');
const failure = ref('');
let reachedServer = false;

const unclaimed = computed(() => {
  if (state.problems.length === 0) return failure.value;
  return state.problems
    .filter((problem) => ![...state.fields.keys()].some((name) => concerns(problem, name)))
    .map(({ message }) => message)
    .join(' ');
});

async function send() {
  if (state.busy) return;
  Object.assign(state, { busy: true, problems: [] });
  failure.value = '';
  try {
    const problems = [...state.fields].flatMap(([field, check]) => {
      const message = check();
      return message ? { field, message } : [];
    });
    reachedServer = problems.length === 0;
    if (problems[0]) throw new ApiError(400, problems[0].message, problems);
    const report = await submit();
    if (typeof report === 'string') toast(report);
  } catch (error) {
    failure.value = asError(error).message;
    if (error instanceof ApiError) state.problems = error.fields;
    await nextTick();
    revealProblem();
  } finally {
    state.busy = false;
  }
}

/** A problem goes once its field is edited, or once the check that found it passes. */
async function forgetMended({ target }: Event) {
  if (state.problems.length === 0) return;
  await nextTick();
  const { name } = target as HTMLInputElement;
  state.problems = state.problems.filter((problem) =>
    reachedServer ? !concerns(problem, name) : state.fields.get(problem.field)?.(),
  );
  if (state.problems.length === 0) failure.value = '';
}

function revealProblem() {
  const invalid = element.value?.querySelectorAll<HTMLElement>('[aria-invalid="true"]') ?? [];
  for (const control of invalid) control.closest('details')?.setAttribute('open', '');
  if (invalid[0]) invalid[0].focus();
  else element.value?.querySelector('[role="alert"]')?.scrollIntoView({ block: 'center' });
}
</script>

<template>
  <form ref="element" class="stack" novalidate @submit.prevent="send" @input="forgetMended">
    <UiNotice v-if="unclaimed" tone="danger" role="alert">{{ unclaimed }}</UiNotice>
    <slot />
  </form>
</template>
