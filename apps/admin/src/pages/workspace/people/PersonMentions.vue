<script setup lang="ts">
import type { PersonMention } from '@waybill/contracts';
import { count, plural } from '../../../format/numbers';
import { UiSection, UiTable, UiTime } from '../../../ui';
import ResponseLink from './ResponseLink.vue';

defineProps<{ mentions: PersonMention[]; total: number }>();
</script>

<template>
  <UiSection
    :title="`Mentioned in ${plural(total, 'other response')}`"
    description="A mention, as in someone’s message, is neither exported nor erased. Open the response to judge it, and delete it there if it must go."
  >
    <UiTable label="Responses that mention the person" :columns="['Response', 'Received']">
      <tr v-for="response in mentions" :key="response.id">
        <td class="wide"><ResponseLink :response /></td>
        <td data-label="Received"><UiTime :at="response.createdAt" /></td>
      </tr>
      <template v-if="total > mentions.length" #footer
        >These are the newest {{ count(mentions.length) }}.</template
      >
    </UiTable>
  </UiSection>
</template>
