<script setup lang="ts">
import type { DeliveryRow, DestinationName } from '@waybill/contracts';
import { ref, watch } from 'vue';
import DeliveryActions from '../../deliveries/DeliveryActions.vue';
import DeliveryBadge from '../../deliveries/DeliveryBadge.vue';
import DeliveryTranscript from '../../deliveries/DeliveryTranscript.vue';
import { eventWords } from '../../deliveries/vocabulary';
import { plural } from '../../format/numbers';
import { exactTime } from '../../format/time';
import { deliveryQuery } from '../../queries/deliveries';
import { useApiQuery } from '../../queries/useApiQuery';
import { useSignIn } from '../../stores/sign-in';
import { UiDisclosure, UiLoaded } from '../../ui';

const { row } = defineProps<{ row: DeliveryRow; destination?: DestinationName }>();
const signIn = useSignIn();

const open = ref(false);
const delivery = useApiQuery(() => (open.value ? deliveryQuery(row.id) : undefined));
watch(() => `${row.changedAt} ${row.attempts}`, delivery.refetch);
</script>

<template>
  <UiDisclosure v-model:open="open">
    <template #summary>
      <span class="grow small">
        <span class="row">
          <span class="grow label" style="overflow-wrap: anywhere">{{
            destination?.label ?? 'Destination'
          }}</span>
          <DeliveryBadge :status="row.status" />
        </span>
        <span class="muted">
          {{ eventWords(row) }} · {{ plural(row.attempts, 'attempt') }} ·
          <time :datetime="row.changedAt">{{ exactTime(row.changedAt, signIn.timeZone) }}</time>
        </span>
      </span>
    </template>
    <template v-if="open">
      <UiLoaded v-slot="{ data }" :query="delivery" what="the transcript">
        <DeliveryTranscript :delivery="data" />
      </UiLoaded>
      <div class="actions row"><DeliveryActions :delivery="row" :off="!destination?.enabled" /></div>
    </template>
  </UiDisclosure>
</template>

<style scoped>
time {
  white-space: nowrap;
}

.actions {
  justify-content: flex-end;

  &:empty {
    display: none;
  }
}
</style>
