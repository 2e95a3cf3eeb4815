<script setup lang="ts">
import { computed } from 'vue';
import { useSignIn } from '../../stores/sign-in';
import { UiCheckbox, UiCode, UiDisclosure, UiField } from '../../ui';
import { consentSnippet, firstTouchSnippet } from './snippets';

const OPTIONS = [
  {
    value: 'first-touch',
    label: 'Keep the first visit’s campaign',
    hint: 'Its tags, ad click IDs and referrer stay in the browser for 30 days, across your pages.',
  },
  {
    value: 'hubspot',
    label: 'Pass on HubSpot’s cookie',
    hint: 'The contact keeps its original source. The HubSpot destination needs its form-submission activity on.',
  },
  {
    value: 'data-layer',
    label: 'Send events to a tag manager',
    hint: 'Views, starts, steps, completions and bookings go to dataLayer, without any answer.',
  },
];

const tracking = defineModel<string[]>({ required: true });
const signIn = useSignIn();
const title = computed(
  () => `Attribution and analytics${tracking.value.length > 0 ? ` (${tracking.value.length})` : ''}`,
);
</script>

<template>
  <UiDisclosure :title>
    <UiField
      label="With your visitors’ consent"
      hint="Every response already has its page, its referrer, and the tags and ad click IDs in that page’s address. These options change the snippet, so paste it again."
      group
    >
      <UiCheckbox v-for="option in OPTIONS" :key="option.value" v-model="tracking" v-bind="option" />
    </UiField>
    <div v-if="tracking.includes('first-touch')" class="stack tight">
      <p class="small">Add this to the pages that have no form, once the visitor has consented.</p>
      <UiCode :text="firstTouchSnippet(signIn.publicUrl)" label="Script for other pages" copy="Copy script" />
    </div>
    <div v-if="tracking.length > 0" class="stack tight">
      <p class="small">
        If a banner asks for consent, leave <code>tracking</code> out of the snippet and call this with the
        visitor’s choice.
      </p>
      <UiCode :text="consentSnippet(tracking)" label="Consent code" copy="Copy function" />
    </div>
  </UiDisclosure>
</template>
