<script setup lang="ts">
import { computed, ref } from 'vue';
import { useUrlQuery } from '../../composables/useUrlQuery';
import { useSignIn } from '../../stores/sign-in';
import { UiCode, UiInput, UiSection, UiTabs } from '../../ui';
import { useCurrentForm } from '../form/current-form';
import { htmlSnippet } from './html-snippet';
import { embedSnippet } from './snippets';
import TrackingOptions from './TrackingOptions.vue';

const tracking = defineModel<string[]>('tracking', { required: true });
const signIn = useSignIn();
const { form, hostedUrl } = useCurrentForm();
const { linkTo, param } = useUrlQuery();
const chosen = param('embed');
const buttonText = ref('');

const tracked = computed(() => tracking.value.join(' ') || undefined);

const inline = {
  name: '',
  label: 'Inline',
  advice: 'Paste this where the form should appear. It always shows the latest published version.',
  snippet: () => embedSnippet(signIn.publicUrl, form.value.id, { tracking: tracked.value }),
};
const WAYS = [
  inline,
  {
    name: 'popup',
    label: 'Popup',
    advice: 'Paste this where the button that opens the form should appear.',
    snippet: () =>
      embedSnippet(signIn.publicUrl, form.value.id, {
        mode: 'popup',
        label: buttonText.value.trim() || undefined,
        tracking: tracked.value,
      }),
  },
  {
    name: 'html',
    label: 'Your own HTML',
    advice:
      'Plain markup to restyle as you like, with no script. Keep each input’s name, and the hidden inputs. It shows every question on one page and keeps every answer, but scores only those that the form’s logic asks for.',
    snippet: () => htmlSnippet(hostedUrl.value, form.value.definition),
  },
];

const way = computed(() => WAYS.find(({ name }) => name === chosen.value) ?? inline);
const tabs = computed(() =>
  WAYS.map(({ name, label }) => ({ label, to: linkTo({ embed: name }), current: name === way.value.name })),
);
</script>

<template>
  <UiSection class="card padded" title="Embed" description="Put the form on your own site.">
    <template #actions><UiTabs label="How to embed" :tabs pills /></template>
    <UiInput
      v-if="way.name === 'popup'"
      v-model="buttonText"
      label="Button text"
      placeholder="Open the form"
      optional
    />
    <UiCode :text="way.snippet()" label="Embed snippet" copy="Copy snippet" />
    <p class="muted small">
      {{ way.advice }}
      <template v-if="form.allowedOrigins.length > 0"
        >Settings allows only {{ form.allowedOrigins.join(', ') }}.</template
      >
    </p>
    <TrackingOptions v-if="way.name !== 'html'" v-model="tracking" />
  </UiSection>
</template>
