<script setup lang="ts">
import type { DeliveryRow } from '@waybill/contracts';
import { watch } from 'vue';
import DeliveryBadge from '../../deliveries/DeliveryBadge.vue';
import DeliveryTranscript from '../../deliveries/DeliveryTranscript.vue';
import RecipientSummary from '../../deliveries/RecipientSummary.vue';
import { errorTone, eventWords, remarkOn } from '../../deliveries/vocabulary';
import { plural } from '../../format/numbers';
import { exactTime } from '../../format/time';
import { deliveryQuery } from '../../queries/deliveries';
import { useApiQuery } from '../../queries/useApiQuery';
import { useSignIn } from '../../stores/sign-in';
import { UiBadge, UiDisclosure, UiLoaded } from '../../ui';

const { row, open } = defineProps<{
  row: DeliveryRow;
  open: boolean;
  /** What was sent, for a kind that can send more than one thing. */
  what?: string;
}>();
const emit = defineEmits<{ toggle: [open: boolean] }>();
const signIn = useSignIn();

const detail = useApiQuery(() => (open ? deliveryQuery(row.id) : undefined));
watch([() => row.changedAt, () => row.attempts], detail.refetch);
</script>

<template>
  <UiDisclosure :open @update:open="emit('toggle', $event)">
    <template #summary>
      <span class="grow row wrap small">
        <DeliveryBadge :status="row.status" history />
        <span class="label">{{ eventWords(row) }}</span>
        <span v-if="what">{{ what }}</span>
        <UiBadge v-if="row.test">Test</UiBadge>
        <span class="grow muted truncate">{{ plural(row.attempts, 'attempt') }}</span>
        <time class="muted" :datetime="row.changedAt">{{ exactTime(row.changedAt, signIn.timeZone) }}</time>
        <span v-if="remarkOn(row) && !open" class="error truncate" :data-tone="errorTone(row.status)">{{
          remarkOn(row)
        }}</span>
        <RecipientSummary v-if="!open" :recipients="row.recipients" />
      </span>
    </template>
    <UiLoaded v-if="open" v-slot="{ data }" :query="detail" what="the transcript">
      <DeliveryTranscript :delivery="data" />
    </UiLoaded>
  </UiDisclosure>
</template>

<style scoped>
.grow.muted {
  flex-basis: auto;
}

.error {
  flex-basis: 100%;
  color: var(--tone);
}

.wrap {
  row-gap: 2px;
}
</style>
