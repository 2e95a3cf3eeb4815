<script setup lang="ts">
import { MASK, presetFor, type Preset, type WebhookConfig } from '@waybill/contracts';
import { computed } from 'vue';
import { useRouter } from 'vue-router';
import { useUrlQuery } from '../../composables/useUrlQuery';
import { copyOf } from '../../edits/copy-of';
import { UiButton, UiNotice } from '../../ui';
import type { DestinationDraft } from '../draft';
import { carryOver } from './carry-over';

const { draft } = defineProps<{ draft: DestinationDraft<WebhookConfig>; isStored: boolean }>();

const router = useRouter();
const { linkTo } = useUrlQuery();

const offer = computed(() => {
  const found = presetFor(draft.config.url);
  // A stored address is shown without its secret, and so has to be pasted again.
  return found && draft.config.url.includes(MASK) ? { ...found, inputs: {}, problem: null } : found;
});

function accept({ name: preset }: Preset, inputs: Record<string, string>) {
  const { name, retry, condition, config } = copyOf(draft);
  carryOver(preset, { name, retry, condition, inputs, triggerOn: config.triggerOn });
  void router.replace(linkTo({ add: preset, edit: undefined }));
}
</script>

<template>
  <UiNotice v-if="offer" tone="accent" role="status" :title="`This address belongs to ${offer.preset.title}`">
    {{ offer.preset.title }} does not take a webhook’s body, but Waybill can send what it expects.
    {{ offer.problem }}
    {{ isStored ? 'This webhook stays until you remove it.' : '' }}
    <template #actions>
      <UiButton small variant="primary" @click="accept(offer.preset, offer.inputs)">
        Use {{ offer.preset.title }}
      </UiButton>
    </template>
  </UiNotice>
</template>
