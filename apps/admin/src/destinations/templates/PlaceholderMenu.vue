<script setup lang="ts">
import { Braces } from '@lucide/vue';
import { DropdownMenuGroup, DropdownMenuLabel } from 'reka-ui';
import { computed } from 'vue';
import { useCurrentForm } from '../../pages/form/current-form';
import { UiButton, UiMenu, UiMenuItem } from '../../ui';
import { useRespondentPaths } from '../useRespondentPaths';
import { placeholderGroups, type AnswerForm, type Placeholder } from './placeholders';

const { answersAs } = defineProps<{
  /** Completes "Insert into …". */
  into: string;
  answersAs?: AnswerForm;
  iconOnly?: boolean;
}>();
const emit = defineEmits<{ pick: [placeholder: Placeholder] }>();

const { form } = useCurrentForm();
const respondentPaths = useRespondentPaths();
const groups = computed(() => placeholderGroups(form.value.definition, respondentPaths.value, answersAs));
</script>

<template>
  <UiMenu>
    <template #trigger>
      <UiButton v-if="iconOnly" variant="ghost" :icon="Braces" :label="`Insert into ${into}`" />
      <UiButton v-else variant="ghost" small :icon="Braces">
        Insert<span class="sr-only"> into {{ into }}</span>
      </UiButton>
    </template>
    <div class="placeholders">
      <slot />
      <DropdownMenuGroup v-for="[title, placeholders] in groups" :key="title">
        <DropdownMenuLabel class="placeholder-group muted">{{ title }}</DropdownMenuLabel>
        <UiMenuItem v-for="each in placeholders" :key="each.name" @select="emit('pick', each)">
          {{ each.label }}
        </UiMenuItem>
      </DropdownMenuGroup>
    </div>
  </UiMenu>
</template>

<style>
.menu:has(.placeholders) {
  width: 280px;
  max-height: min(400px, var(--reka-dropdown-menu-content-available-height));
}

.placeholder-group {
  padding: var(--space-2) var(--space-2) var(--space-1);
  font-size: var(--text-xs);
  font-weight: 550;
}
</style>
