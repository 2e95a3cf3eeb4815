<script setup lang="ts">
import {
  PRESETS,
  type Destination,
  type PresetInput,
  type PresetInputs,
  type PresetName,
  type ShownPresetRequest,
} from '@waybill/contracts';
import { computed } from 'vue';
import { UiDisclosure, UiInput } from '../../ui';
import { salesforceProvider } from '../connections/client-guides';
import ConnectionField from '../connections/ConnectionField.vue';
import DestinationFields from '../DestinationFields.vue';
import type { DestinationDraft } from '../draft';
import SecretInput from '../SecretInput.vue';
import BesideSettings from '../templates/BesideSettings.vue';
import MessageSection from '../templates/MessageSection.vue';
import PreviewPane from '../templates/PreviewPane.vue';
import TriggerField from '../TriggerField.vue';
import { takeCarriedOver } from './carry-over';
import ColumnRows from './ColumnRows.vue';

type PresetConfig = ShownPresetRequest & { preset: PresetName; inputs: PresetInputs };

const { destination } = defineProps<{ destination?: Destination }>();
const draft = defineModel<DestinationDraft<PresetConfig>>({ required: true });
const preset = PRESETS[draft.value.config.preset];

const carried = destination ? undefined : takeCarriedOver(preset.name);
if (carried) {
  const { inputs, triggerOn, ...settings } = carried;
  Object.assign(draft.value, settings);
  Object.assign(draft.value.config, { triggerOn, inputs: { ...draft.value.config.inputs, ...inputs } });
}

const pathOf = ({ name }: PresetInput) => `config.inputs.${name}`;

function bind<Value extends PresetInputs[string]>(input: PresetInput, blank: Value) {
  return {
    name: pathOf(input),
    modelValue: (draft.value.config.inputs[input.name] ?? blank) as Value,
    'onUpdate:modelValue': (value = blank) => (draft.value.config.inputs[input.name] = value),
  };
}
const bindText = (input: PresetInput) => ({
  ...bind<string>(input, ''),
  label: input.label,
  hint: input.help,
});

const lines = preset.inputs.filter(({ type }) => type === 'text' || type === 'secret');
const firstBlank = computed(() => lines.find(({ name }) => !draft.value.config.inputs[name]));
const focused = firstBlank.value;

function placeOf(field: string): string | undefined {
  const input = preset.inputs.find((each) => `${field}.`.startsWith(`${pathOf(each)}.`));
  return input && (field.slice(pathOf(input).length + 1) || input.label);
}

const preview = computed(() => {
  const needsConnection = preset.needsConnection && !draft.value.connectionId;
  const step = needsConnection
    ? `Connect ${preset.title}`
    : firstBlank.value && `Fill in “${firstBlank.value.label}”`;
  return {
    kind: 'request' as const,
    draft: draft.value,
    destinationId: destination?.id,
    waitsFor: step && `${step} to see what would be sent.`,
    placeOf,
  };
});
</script>

<template>
  <DestinationFields :model-value="draft">
    <UiDisclosure :open="!destination && !carried" :title="`First, in ${preset.title}`">
      <ol class="steps small muted">
        <li v-for="step in preset.steps" :key="step">{{ step }}</li>
      </ol>
      <p class="small muted">{{ preset.testNote }}</p>
    </UiDisclosure>
    <ConnectionField
      v-if="preset.needsConnection"
      v-model="draft.connectionId"
      :provider="salesforceProvider"
    />
    <template v-for="input in preset.inputs" :key="input.name">
      <MessageSection v-if="input.type === 'message'" v-bind="bindText(input)">
        <PreviewPane v-bind="preview" />
      </MessageSection>
      <template v-else-if="input.type === 'mapping'">
        <ColumnRows v-bind="bind<Record<string, string>>(input, {})" :input />
        <BesideSettings><PreviewPane v-bind="preview" /></BesideSettings>
      </template>
      <SecretInput
        v-else-if="input.type === 'secret'"
        v-bind="bindText(input)"
        :placeholder="input.placeholder"
        :autofocus="input === focused"
      />
      <UiInput
        v-else
        v-bind="bindText(input)"
        :placeholder="input.placeholder"
        :autofocus="input === focused"
        autocomplete="off"
        autocapitalize="off"
        spellcheck="false"
      />
    </template>
    <TriggerField v-model="draft.config.triggerOn" />
  </DestinationFields>
</template>

<style scoped>
.steps {
  display: grid;
  gap: var(--space-1);
  margin-top: calc(-1 * var(--space-2));
  padding-left: var(--space-5);
  list-style: decimal;
}
</style>
