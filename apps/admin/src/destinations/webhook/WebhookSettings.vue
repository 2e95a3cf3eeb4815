<script setup lang="ts">
import type { Destination, WebhookConfig } from '@waybill/contracts';
import { inject } from 'vue';
import { UiInput } from '../../ui';
import DestinationFields from '../DestinationFields.vue';
import type { DestinationDraft } from '../draft';
import PresetOffer from '../presets/PresetOffer.vue';
import { IS_RESTORED } from '../restored';
import TriggerField from '../TriggerField.vue';
import HeaderRows from './HeaderRows.vue';
import RedirectCheckbox from './RedirectCheckbox.vue';
import TimeoutInput from './TimeoutInput.vue';

defineProps<{ destination?: Destination }>();
const draft = defineModel<DestinationDraft<WebhookConfig>>({ required: true });
const isRestored = inject(IS_RESTORED, false);
</script>

<template>
  <DestinationFields :model-value="draft">
    <UiInput
      v-model="draft.config.url"
      name="config.url"
      label="URL"
      type="url"
      placeholder="https://example.com/hooks/forms"
      autocomplete="off"
      autofocus
    />
    <PresetOffer :draft :is-stored="Boolean(destination) || isRestored" />
    <template v-if="isRestored">
      <HeaderRows v-model="draft.config.headers" />
      <UiInput
        v-model="draft.secret"
        name="secret"
        label="Signing secret"
        hint="Paste the one that your receiver has. Otherwise Waybill makes a new one."
        autocomplete="off"
        spellcheck="false"
        optional
      />
    </template>
    <TriggerField v-model="draft.config.triggerOn" />
    <template #advanced>
      <HeaderRows v-if="!isRestored" v-model="draft.config.headers" />
      <RedirectCheckbox v-model="draft.config.redirectIsDelivered" />
      <UiInput
        v-if="!destination && !isRestored"
        v-model="draft.secret"
        name="secret"
        label="Signing secret"
        hint="Only if your receiver already has one. Otherwise Waybill makes it."
        autocomplete="off"
        spellcheck="false"
        optional
      />
      <TimeoutInput v-model="draft.config.timeoutSeconds" />
    </template>
  </DestinationFields>
</template>
