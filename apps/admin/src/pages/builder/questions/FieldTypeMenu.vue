<script setup lang="ts">
import { FIELD_TYPES, type FieldType } from '@waybill/domain';
import { FIELD_EDITORS } from '../../../field-types/registry';
import { UiMenu, UiMenuItem } from '../../../ui';

defineProps<{ current?: FieldType }>();
defineEmits<{ choose: [type: FieldType] }>();
</script>

<template>
  <UiMenu align="start">
    <template #trigger><slot /></template>
    <UiMenuItem
      v-for="type in FIELD_TYPES"
      :key="type"
      :icon="FIELD_EDITORS[type].icon"
      :checked="current && current === type"
      @select="$emit('choose', type)"
    >
      {{ FIELD_EDITORS[type].name }}
    </UiMenuItem>
  </UiMenu>
</template>
