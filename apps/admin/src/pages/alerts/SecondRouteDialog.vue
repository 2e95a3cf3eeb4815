<script setup lang="ts">
import type { SecondRoute } from '@waybill/contracts';
import { api } from '../../api/client';
import { useEdits } from '../../edits/useEdits';
import { setSecondRoute } from '../../queries/alerts';
import { UiFormDialog, UiInput, UiRadioCards } from '../../ui';

const KINDS = [
  { value: 'slack', label: 'Slack', hint: 'A message in the channel of an incoming webhook.' },
  { value: 'webhook', label: 'Webhook', hint: 'A POST with the alert as JSON.' },
] as const;

const { route } = defineProps<{ route: SecondRoute | null }>();
const emit = defineEmits<{ saved: [] }>();
// The chosen kind belongs to the address that is being typed, so someone else's choice must not replace it.
const openedKind = route?.kind ?? 'slack';
const { draft, save } = useEdits(route, {
  valuesOf: (stored) => ({ kind: openedKind, url: '', replaced: stored }),
  load: async () => (await api.get('/api/v1/alerts/status')).secondRoute,
  together: ['kind', 'url', 'replaced'],
});

async function submit() {
  const { host } = await save(() => {
    const { kind, url } = draft.value;
    return setSecondRoute({ kind, url });
  });
  emit('saved');
  return `Alerts now also go to ${host}`;
}
</script>

<template>
  <UiFormDialog
    size="medium"
    :title="route ? 'Change the second route' : 'Add a second route'"
    action="Save"
    :submit
  >
    <UiRadioCards v-model="draft.kind" name="kind" label="Send alerts to" :options="KINDS" />
    <UiInput
      v-model="draft.url"
      name="url"
      label="URL"
      type="url"
      :placeholder="
        draft.kind === 'slack' ? 'https://hooks.slack.com/services/…' : 'https://example.com/alerts'
      "
      :hint="`${draft.replaced?.host ? `It replaces the address at ${draft.replaced.host}. ` : ''}It is stored encrypted, and only its host is shown again.`"
      autocomplete="off"
      autofocus
    />
  </UiFormDialog>
</template>
