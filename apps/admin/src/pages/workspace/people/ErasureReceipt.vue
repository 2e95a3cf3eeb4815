<script setup lang="ts">
import { Download } from '@lucide/vue';
import type { ErasureReceipt } from '@waybill/contracts';
import { computed, onMounted, useTemplateRef } from 'vue';
import { saveBlob } from '../../../api/save-blob';
import { count } from '../../../format/numbers';
import { exactTime } from '../../../format/time';
import { useSignIn } from '../../../stores/sign-in';
import { UiBadge, UiButton, UiNotice, UiSection, UiTable } from '../../../ui';
import { inAll } from './words';

const { receipt } = defineProps<{ receipt: ErasureReceipt }>();

const signIn = useSignIn();
const holders = computed(() => [
  ...receipt.destinations.map((holder) => ({ ...holder, isCertain: true })),
  ...receipt.possibleDestinations.map((holder) => ({ ...holder, isCertain: false })),
]);

// The button that was pressed has gone with the search.
const summary = useTemplateRef('summary');
onMounted(() => summary.value?.focus());

function save() {
  const text = `${JSON.stringify(receipt, null, 2)}\n`;
  saveBlob(new Blob([text], { type: 'application/json' }), `erasure-receipt-${receipt.id}.json`);
}
</script>

<template>
  <UiSection
    title="Receipt"
    :description="`By ${receipt.erasedBy}, ${exactTime(receipt.erasedAt, signIn.timeZone)}. It holds no answers, and does not say whose they were.`"
  >
    <template #actions><UiButton :icon="Download" @click="save">Save receipt</UiButton></template>
    <div ref="summary" tabindex="-1">
      <UiNotice tone="success">
        Erased {{ inAll(receipt) }}.
        {{
          holders.length > 0
            ? 'Have the copies at these destinations erased too.'
            : 'No destination is known to have a copy.'
        }}
      </UiNotice>
    </div>
    <UiTable
      v-if="holders.length > 0"
      label="Destinations with a copy"
      :columns="['Destination', 'Form', 'Responses', 'Copy']"
    >
      <tr v-for="holder in holders" :key="`${holder.id} ${holder.isCertain}`">
        <td class="wide">
          <div class="row wrap">
            <span class="label">{{ holder.label }}</span>
            <UiBadge v-if="holder.removed">Removed</UiBadge>
          </div>
        </td>
        <td data-label="Form">{{ holder.form.name }}</td>
        <td data-label="Responses">{{ count(holder.responseIds.length) }}</td>
        <td>{{ holder.isCertain ? 'Has a copy' : 'May have a copy' }}</td>
      </tr>
    </UiTable>
    <ul class="notes small muted">
      <li v-for="note in receipt.notes" :key="note">{{ note }}</li>
    </ul>
  </UiSection>
</template>

<style scoped>
.notes {
  margin: 0;
  padding-left: var(--space-4);
  list-style: disc;
}
</style>
