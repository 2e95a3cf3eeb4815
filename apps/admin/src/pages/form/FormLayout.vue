<script setup lang="ts">
import { hasStatus } from '@waybill/api-client';
import { watch } from 'vue';
import { useRoute } from 'vue-router';
import { formQuery } from '../../queries/forms';
import { useApiQuery } from '../../queries/useApiQuery';
import { UiLoaded } from '../../ui';
import NotFoundPage from '../not-found/NotFoundPage.vue';
import FormFrame from './FormFrame.vue';

const { formId } = defineProps<{ formId: string }>();
const route = useRoute();
const form = useApiQuery(() => formQuery(formId), { every: 15_000 });
watch(
  () => route.path,
  () => route.params.formId === form.data?.id && form.refetch(),
);
</script>

<template>
  <FormFrame v-if="form.data" :key="form.data.id" :form="form.data" />
  <NotFoundPage v-else-if="hasStatus(form.error, 400, 404)" />
  <UiLoaded v-else :query="form" what="the form" />
</template>
