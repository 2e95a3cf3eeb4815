<script setup lang="ts">
import { slackChannelChoiceSchema, type Connection } from '@waybill/contracts';
import { computed } from 'vue';
import { choicesQuery } from '../../queries/choices';
import { useApiQuery } from '../../queries/useApiQuery';
import { UiInput } from '../../ui';
import ChoicePicker from '../connections/ChoicePicker.vue';

const { connection } = defineProps<{ connection: Connection; savedLabel?: string }>();
const channelId = defineModel<string | null>({ required: true });

const channels = useApiQuery(() =>
  choicesQuery({ connectionId: connection.id, list: 'channels', item: slackChannelChoiceSchema }),
);
const hint = computed(() => {
  const invite = `/invite @${connection.facts.appName ?? 'Waybill'}`;
  const chosen = channels.data?.find(({ id }) => id === channelId.value);
  // Only our OAuth app is sure to have chat:write.public.
  return chosen && !chosen.member && connection.method !== 'oauth'
    ? `The app is not in ${chosen.label} yet. Type ${invite} there.`
    : `A private channel is listed once you have typed ${invite} in it.`;
});
</script>

<template>
  <ChoicePicker
    v-model="channelId"
    name="config.channelId"
    label="Channel"
    what="channels"
    why-gone="This channel was deleted or archived, or the app was removed from it. Choose another, or restore it in Slack."
    :choices="channels"
    :hint
    :saved-label
  >
    <template #without-list>
      <UiInput
        :model-value="channelId ?? ''"
        name="config.channelId"
        label="Channel link or ID"
        hint="In Slack, right-click the channel and copy its link."
        autocomplete="off"
        @update:model-value="channelId = $event ?? null"
      />
    </template>
  </ChoicePicker>
</template>
