<script setup lang="ts">
import { CalendarX, Inbox, SearchX, ShieldCheck, Upload } from '@lucide/vue';
import { useSignIn } from '../../stores/sign-in';
import { UiButton, UiEmpty } from '../../ui';
import { useCurrentForm } from '../form/current-form';
import { useFilters } from './useFilters';

defineEmits<{ import: [] }>();
const signIn = useSignIn();
const { form } = useCurrentForm();
const { spam, cursor, narrowed, cleared, wrongDays } = useFilters();
</script>

<template>
  <UiEmpty v-if="wrongDays" :icon="CalendarX" title="No days to show">
    Change the dates, or clear the filters.
    <template #actions><UiButton :to="cleared">Clear filters</UiButton></template>
  </UiEmpty>
  <UiEmpty v-else-if="cursor" :icon="SearchX" title="No older responses">
    There is nothing beyond the previous page.
    <template #actions><UiButton @click="cursor = ''">Show latest</UiButton></template>
  </UiEmpty>
  <UiEmpty v-else-if="narrowed" :icon="SearchX" title="No responses match">
    Try fewer words, or other filters.
    <template #actions><UiButton :to="cleared">Clear filters</UiButton></template>
  </UiEmpty>
  <UiEmpty v-else-if="spam" :icon="ShieldCheck" title="No spam">
    A response that looks automated is kept here instead of being delivered.
  </UiEmpty>
  <UiEmpty v-else :icon="Inbox" title="No responses yet">
    {{ form.published ? 'Share the form' : 'Publish the form and share it' }}, and each response appears here
    as it arrives.
    <template v-if="form.published || signIn.canManage" #actions>
      <UiButton v-if="form.published" variant="primary" :to="`/forms/${form.id}/share`"
        >Share the form</UiButton
      >
      <UiButton v-if="signIn.canManage" :icon="Upload" @click="$emit('import')">Import responses</UiButton>
    </template>
  </UiEmpty>
</template>
