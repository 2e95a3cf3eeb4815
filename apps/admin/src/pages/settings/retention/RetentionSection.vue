<script setup lang="ts">
import { computed, ref, watch } from 'vue';
import { retentionQuery } from '../../../queries/retention';
import { useApiQuery } from '../../../queries/useApiQuery';
import { useSignIn } from '../../../stores/sign-in';
import { UiButton, UiLoaded, UiSection } from '../../../ui';
import { useCurrentForm } from '../../form/current-form';
import KeptResponses from './KeptResponses.vue';
import RetentionForm from './RetentionForm.vue';
import { isOn } from './words';

const signIn = useSignIn();
const { form } = useCurrentForm();
const { id } = form.value;
const retention = useApiQuery(retentionQuery(id));

const isSet = computed(() => retention.data !== undefined && isOn(retention.data));
const isOpen = ref(false);
watch(isSet, (set) => (isOpen.value ||= set), { immediate: true });

const description = computed(() => {
  if (!retention.data) return undefined;
  return isSet.value || isOpen.value
    ? 'A response is removed this many days after its last activity, but never while a delivery of it is waiting or has failed.'
    : 'Responses are kept until someone deletes them.';
});
</script>

<template>
  <UiSection class="card padded" title="Retention" :description>
    <template v-if="retention.data && !isOpen && signIn.canManage" #actions>
      <UiButton @click="isOpen = true">Set up<span class="sr-only"> retention</span></UiButton>
    </template>
    <UiLoaded v-if="isOpen || !retention.data" v-slot="{ data }" :query="retention" what="the retention">
      <RetentionForm :form-id="id" :stored="data" />
      <KeptResponses v-if="isSet" :form-id="id" :times="data" />
    </UiLoaded>
  </UiSection>
</template>
