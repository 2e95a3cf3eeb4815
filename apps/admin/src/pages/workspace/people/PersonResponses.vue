<script setup lang="ts">
import type { PersonResponse } from '@waybill/contracts';
import { UiBadge, UiCheckbox, UiTable, UiTime } from '../../../ui';
import ResponseLink from './ResponseLink.vue';
import { contentsOf, placesOf } from './words';

defineProps<{ responses: PersonResponse[] }>();
const except = defineModel<string[]>('except', { required: true });

function tick(id: string, isTheirs: unknown) {
  except.value = isTheirs ? except.value.filter((each) => each !== id) : [...except.value, id];
}
</script>

<template>
  <UiTable label="The person’s responses" :columns="['Response', 'Received', 'Found in']">
    <tr v-for="(response, place) in responses" :key="response.id">
      <td class="wide">
        <div class="row">
          <UiCheckbox
            :model-value="!except.includes(response.id)"
            :label="`Include response ${place + 1}, to ${response.form.name}`"
            hide-label
            @update:model-value="tick(response.id, $event)"
          />
          <ResponseLink :response>
            <UiBadge v-if="response.imported">Imported</UiBadge>
            <UiBadge v-if="response.namesAnother" tone="warning">May be someone else’s</UiBadge>
            <span class="muted">{{ contentsOf(response) }}</span>
          </ResponseLink>
        </div>
      </td>
      <td data-label="Received"><UiTime :at="response.createdAt" /></td>
      <td data-label="Found in">{{ placesOf(response) }}</td>
    </tr>
  </UiTable>
</template>
