<script setup lang="ts">
import type { Destination, SlackConfig } from '@waybill/contracts';
import { UiNotice } from '../../ui';
import ConnectionField from '../connections/ConnectionField.vue';
import DestinationFields from '../DestinationFields.vue';
import type { DestinationDraft } from '../draft';
import MessageSection from '../templates/MessageSection.vue';
import PreviewPane from '../templates/PreviewPane.vue';
import TriggerField from '../TriggerField.vue';
import ChannelPicker from './ChannelPicker.vue';
import { slackProvider } from './provider';

defineProps<{ destination?: Destination }>();
const draft = defineModel<DestinationDraft<SlackConfig>>({ required: true });
</script>

<template>
  <DestinationFields :model-value="draft">
    <ConnectionField
      v-slot="{ connection }"
      v-model="draft.connectionId"
      :provider="slackProvider"
      @switched="draft.config.channelId = null"
    >
      <UiNotice v-if="connection.method === 'webhook'">
        An incoming webhook posts to the channel that was chosen for it in Slack.
      </UiNotice>
      <ChannelPicker
        v-else
        v-model="draft.config.channelId"
        :connection
        :saved-label="destination?.detail ?? undefined"
      />
    </ConnectionField>
    <MessageSection
      :model-value="draft.config.message ?? ''"
      name="config.message"
      label="Message"
      hint="Leave it empty to list every answer. Your own text may use Slack’s formatting, such as *bold*, @here or <https://example.com|a link>."
      @update:model-value="draft.config.message = $event || null"
    >
      <PreviewPane kind="slack" :draft :destination-id="destination?.id" />
    </MessageSection>
    <TriggerField v-model="draft.config.triggerOn" without-partials />
  </DestinationFields>
</template>
