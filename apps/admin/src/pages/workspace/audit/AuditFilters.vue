<script setup lang="ts">
import { SlidersHorizontal } from '@lucide/vue';
import type { AuditSubjects } from '@waybill/contracts';
import { computed, ref, watch } from 'vue';
import { useUrlQuery } from '../../../composables/useUrlQuery';
import { UiButton, UiInput, UiSelect } from '../../../ui';
import { actionChoices, actorChoices, formChoices } from './choices';

const { subjects, wrongDays } = defineProps<{
  subjects?: AuditSubjects;
  wrongDays?: { from?: string; to?: string };
}>();
const from = defineModel<string>('from', { required: true });
const to = defineModel<string>('to', { required: true });
const { param } = useUrlQuery();
const action = param('action', ['cursor']);
const actorId = param('actorId', ['cursor']);
const formId = param('formId', ['cursor']);

const inUse = computed(() => [action, actorId, formId, from, to].filter(({ value }) => value).length);
const unfolded = ref(false);
watch(
  () => wrongDays,
  (problem) => problem && (unfolded.value = true),
  { immediate: true },
);
</script>

<template>
  <div class="stack tight small" role="search" aria-label="Audit log">
    <UiButton class="fold" :icon="SlidersHorizontal" :aria-expanded="unfolded" @click="unfolded = !unfolded">
      Filters{{ inUse ? ` (${inUse})` : '' }}
    </UiButton>
    <div class="filters" :class="{ unfolded }">
      <UiSelect v-model="action" label="Action" :options="actionChoices()" />
      <UiSelect v-model="actorId" label="Member" :options="actorChoices(subjects?.actors ?? [], actorId)" />
      <UiSelect v-model="formId" label="Form" :options="formChoices(subjects?.forms ?? [], formId)" />
      <UiInput v-model="from" type="date" label="From" :error="wrongDays?.from" :max="to || '9999-12-31'" />
      <UiInput v-model="to" type="date" label="To" :min="from" max="9999-12-31" :error="wrongDays?.to" />
      <slot />
    </div>
  </div>
</template>

<style scoped>
.filters {
  display: flex;
  flex-wrap: wrap;
  align-items: start;
  gap: var(--space-2);

  > div {
    flex: 1 1 136px;
  }

  > :slotted(.button) {
    align-self: end;
  }
}

.fold {
  align-self: start;
}

@media (width >= 720px) {
  .fold {
    display: none;
  }
}

@media (width < 720px) {
  .filters:not(.unfolded) {
    display: none;
  }

  .filters > div {
    flex-basis: 45%;

    &:first-child {
      flex-basis: 100%;
    }
  }
}
</style>
