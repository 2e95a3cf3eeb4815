<script setup lang="ts">
import { computed, ref } from 'vue';
import { useSignIn } from '../../stores/sign-in';
import { UiCode, UiDisclosure, UiSelect } from '../../ui';
import { useCurrentForm } from '../form/current-form';
import { sdkSnippet } from './snippets';

const FRAMEWORKS = [
  { value: 'vue', label: 'Vue' },
  { value: 'react', label: 'React' },
] as const;

const { tracking } = defineProps<{ tracking: string[] }>();
const signIn = useSignIn();
const { form } = useCurrentForm();
const framework = ref<'vue' | 'react'>('vue');
const snippet = computed(() =>
  sdkSnippet(
    framework.value,
    signIn.publicUrl,
    form.value.slug ?? form.value.id,
    form.value.requireIdentity,
    tracking,
  ),
);
</script>

<template>
  <UiDisclosure class="card padded" title="Use it in a Vue or React app">
    <div class="framework"><UiSelect v-model="framework" label="Framework" :options="FRAMEWORKS" /></div>
    <UiCode :text="snippet" label="SDK code" copy="Copy code" />
    <p class="muted small">
      <code>@waybill/sdk</code> is not in the npm registry: pack it from Waybill’s own <code>dist/sdk</code>,
      as <code>docs/sdk.md</code> shows. It also gives the form’s steps, logic and retries to inputs of your
      own.
    </p>
  </UiDisclosure>
</template>

<style scoped>
.framework {
  max-width: 200px;
}
</style>
