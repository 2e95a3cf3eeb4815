<script setup lang="ts" generic="Item extends Choice">
import { RefreshCw } from '@lucide/vue';
import type { Choice } from '@waybill/contracts';
import { computed, ref } from 'vue';
import { useAction } from '../../composables/useAction';
import { count } from '../../format/numbers';
import type { QueryState } from '../../queries/useApiQuery';
import { UiButton, UiError, UiInput, UiSelect } from '../../ui';
import { goneOption } from './gone-option';

const SHORT_LIST = 12;

const {
  choices,
  what,
  savedLabel,
  whyGone,
  gone = undefined,
} = defineProps<{
  /** From a `choicesQuery`. */
  choices: QueryState<Item[]>;
  name: string;
  label: string;
  /** The plural, such as "channels". */
  what: string;
  hint?: string;
  /** Names the saved choice while the list does not have it. */
  savedLabel?: string;
  /** Says what became of a choice that is gone, and what to do. */
  whyGone: string;
  /** Whether the choice is gone, where the list cannot be trusted to tell. */
  gone?: boolean;
}>();
const emit = defineEmits<{ refreshed: [] }>();
const chosenId = defineModel<string | null>({ required: true });

const search = ref('');
const sorted = computed(() => [...(choices.data ?? [])].sort((a, b) => a.label.localeCompare(b.label)));
const matches = computed(() => {
  const wanted = search.value.trim().toLowerCase();
  return sorted.value.filter(({ label }) => label.toLowerCase().includes(wanted));
});
const prompt = computed(() => {
  if (!choices.data) return `Loading ${what}…`;
  if (matches.value.length === 0) return `No ${what} found`;
  return matches.value.length > SHORT_LIST || search.value
    ? `Choose from ${count(matches.value.length)}…`
    : 'Choose…';
});
const isGone = computed(() => {
  const unlisted = choices.data?.every(({ id }) => id !== chosenId.value) ?? false;
  return Boolean(chosenId.value) && (gone ?? unlisted);
});
const options = computed(() => {
  const id = chosenId.value;
  const chosen = id && (sorted.value.find((each) => each.id === id) ?? { id, label: savedLabel ?? id });
  const listed =
    chosen && !matches.value.some((each) => each.id === id) ? [chosen, ...matches.value] : matches.value;
  return [
    { value: '', label: prompt.value, disabled: true },
    ...listed.map((each) =>
      isGone.value && each.id === id ? goneOption(id, each.label) : { value: each.id, label: each.label },
    ),
  ];
});

const refresh = useAction(async () => {
  await choices.refetch();
  emit('refreshed');
  return choices.error ? undefined : `Refreshed the ${what}`;
});
</script>

<template>
  <template v-if="choices.error">
    <UiError :what="`the ${what}`" :error="choices.error" @retry="refresh.run()" />
    <slot name="without-list" />
  </template>
  <template v-else>
    <UiInput
      v-if="sorted.length > SHORT_LIST"
      v-model="search"
      type="search"
      :label="`Filter the ${what}`"
      optional
      @keydown.enter.prevent="chosenId = matches[0]?.id ?? chosenId"
    />
    <div class="stack tight">
      <UiSelect
        :model-value="chosenId ?? ''"
        :name
        :label
        :hint
        :error="isGone ? whyGone : undefined"
        :options
        @update:model-value="chosenId = $event ?? null"
      />
      <div v-if="choices.data">
        <UiButton small variant="ghost" :icon="RefreshCw" :busy="refresh.busy" @click="refresh.run()">
          Refresh list
        </UiButton>
      </div>
    </div>
  </template>
</template>
