<script setup lang="ts">
import { MASK, presetFor, type Preset, type WebhookConfig } from '@waybill/contracts';
import { computed } from 'vue';
import { useRouter } from 'vue-router';
import { useUrlQuery } from '../../composables/useUrlQuery';
import { copyOf } from '../../edits/copy-of';
import { UiButton, UiNotice } from '../../ui';
import type { DestinationDraft } from '../draft';
import { carryOver } from './carry-over';

const SLACK_WEBHOOK = /^\s*(?:https?:\/\/)?hooks\.slack\.com\/services\//i;

const { draft } = defineProps<{ draft: DestinationDraft<WebhookConfig>; isStored: boolean }>();

const router = useRouter();
const { linkTo } = useUrlQuery();

const offer = computed(() => {
  const found = presetFor(draft.config.url);
  // A stored address is shown without its secret, and so has to be pasted again.
  return found && draft.config.url.includes(MASK) ? { ...found, inputs: {}, problem: null } : found;
});

const isSlack = computed(() => SLACK_WEBHOOK.test(draft.config.url));

const open = (kind: string) => void router.replace(linkTo({ add: kind, edit: undefined }));

function accept({ name: preset }: Preset, inputs: Record<string, string>) {
  const { name, retry, condition, ordered, rateLimit, abandoned, config } = copyOf(draft);
  carryOver(preset, {
    name,
    retry,
    condition,
    ordered,
    rateLimit,
    abandoned,
    inputs,
    triggerOn: config.triggerOn,
  });
  open(preset);
}
</script>

<template>
  <UiNotice
    v-if="offer"
    tone="accent"
    role="status"
    :title="`This looks like an address for ${offer.preset.title}`"
  >
    {{ offer.preset.title }} does not take a webhook’s body, but Waybill can send what it expects.
    {{ offer.problem }}
    {{ offer.preset.lookalikes }}
    {{ isStored ? 'The button adds a new destination beside this one.' : '' }}
    <template #actions>
      <UiButton small variant="primary" @click="accept(offer.preset, offer.inputs)">
        Use {{ offer.preset.title }}
      </UiButton>
    </template>
  </UiNotice>
  <UiNotice v-else-if="isSlack" tone="accent" role="status" title="This looks like an address for Slack">
    Slack does not take a webhook’s body. Add a Slack destination, and paste this address when you connect it.
    {{ isStored ? 'The button adds a new destination beside this one.' : '' }}
    <template #actions
      ><UiButton small variant="primary" @click="open('slack')">Use Slack</UiButton></template
    >
  </UiNotice>
</template>
