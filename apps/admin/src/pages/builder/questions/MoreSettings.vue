<script setup lang="ts">
import { coreOf, FORM_LIMITS, hasSetting, takesAnswer, type Field, type FieldSetting } from '@waybill/domain';
import { computed, useId } from 'vue';
import NumberInput from '../../../conditions/NumberInput.vue';
import { FIELD_EDITORS } from '../../../field-types/registry';
import { POINTS } from '../../../typed-text/readers';
import { bindTyped } from '../../../typed-text/unreadable';
import { UiCheckbox, UiInput, UiSelect } from '../../../ui';
import { useEditor } from '../editor';
import { keysOf, renameKey } from '../edits/keys';
import { fieldAt, pathOf, type Place } from '../edits/structure';
import InputRow from '../parts/InputRow.vue';
import ListInput from '../parts/ListInput.vue';
import RenameInput from '../parts/RenameInput.vue';
import QuotingInput from './QuotingInput.vue';
import RuleSettings from './RuleSettings.vue';

const AUTOFILL = [
  'name',
  'given-name',
  'family-name',
  'organization',
  'organization-title',
  'street-address',
  'postal-code',
  'country-name',
  'off',
];

const { place } = defineProps<{ place: Place }>();
const field = defineModel<Field>({ required: true });
const editor = useEditor();
const autofillList = useId();

const path = computed(() => pathOf(place));
const bounds = computed(() => FIELD_EDITORS[field.value.type].bounds);
const has = (setting: FieldSetting) => hasSetting(field.value, setting);

const otherKeys = computed(() =>
  [...keysOf(editor.definition)].filter((key) => key !== field.value.key).map((key) => key.toLowerCase()),
);
const keyHint = computed(() =>
  keysOf(editor.live).has(field.value.key)
    ? 'Your webhooks and exports already use this name. Earlier responses keep it if you change it.'
    : 'Names the answer in webhooks and exports. It stays when the label changes.',
);
const linesOf = (text: string) => text.split('\n').flatMap((line) => line.trim() || []);
const setKey = (key: string) =>
  editor.change(`Change the key to “${key}”?`, 'Change', (copy) =>
    renameKey(copy, fieldAt(copy, place), key),
  );
</script>

<template>
  <QuotingInput
    v-if="has('description')"
    v-model="field.description"
    :place
    :name="`${path}.description`"
    label="Help text"
    :rows="2"
    dir="auto"
  />
  <UiInput
    v-if="has('placeholder')"
    v-model="field.placeholder"
    :name="`${path}.placeholder`"
    label="Placeholder"
    dir="auto"
  />
  <UiCheckbox
    v-if="has('halfWidth')"
    :model-value="field.halfWidth"
    label="Half width"
    hint="Two such questions in a row stand side by side, where there is room."
    @update:model-value="field.halfWidth = $event || undefined"
  />
  <RuleSettings :model-value="field" :path />
  <InputRow v-if="bounds">
    <NumberInput v-bind="bindTyped(field, 'min')" :name="`${path}.min`" :label="bounds.min" />
    <NumberInput v-bind="bindTyped(field, 'max')" :name="`${path}.max`" :label="bounds.max" />
  </InputRow>
  <InputRow v-if="has('defaultValue') || has('points')">
    <UiSelect
      v-if="has('defaultValue') && coreOf(field).kind === 'choice'"
      :model-value="field.defaultValue ?? ''"
      :name="`${path}.defaultValue`"
      label="Default answer"
      :options="[{ value: '', label: 'None' }, ...(field.options ?? [])]"
      @update:model-value="field.defaultValue = $event"
    />
    <UiInput
      v-else-if="has('defaultValue')"
      v-model="field.defaultValue"
      :name="`${path}.defaultValue`"
      label="Default answer"
      :placeholder="field.options && 'Options, with commas'"
    />
    <NumberInput
      v-if="has('points')"
      v-bind="{ ...bindTyped(field, 'points'), ...POINTS }"
      :name="`${path}.points`"
      label="Points for any answer"
    />
  </InputRow>
  <template v-if="has('prefill')">
    <UiCheckbox
      :model-value="field.prefill !== false"
      label="Fill in from the page’s address"
      @update:model-value="field.prefill = $event ? undefined : false"
    />
    <UiInput
      v-if="field.prefill !== false"
      v-model="field.prefill"
      :name="`${path}.prefill`"
      label="URL parameter"
      :placeholder="field.key"
      :hint="`A link that ends in ?${field.prefill || field.key}=… fills this in.`"
    />
  </template>
  <template v-if="has('autocomplete')">
    <UiInput
      v-model="field.autocomplete"
      :name="`${path}.autocomplete`"
      label="Browser autofill"
      placeholder="Automatic"
      :list="autofillList"
    />
    <datalist :id="autofillList"><option v-for="token in AUTOFILL" :key="token" :value="token" /></datalist>
  </template>
  <RenameInput
    :name="`${path}.key`"
    label="Key"
    :hint="takesAnswer(field) ? keyHint : undefined"
    :maxlength="FORM_LIMITS.keyLength"
    :owner="field"
    member="key"
    :others="otherKeys"
    :rename="setKey"
  />
  <ListInput
    v-if="takesAnswer(field)"
    v-model="field.inputNames"
    class="mono"
    :name="`${path}.inputNames`"
    label="Other input names"
    hint="For a form in your own HTML whose input is not named after the key. One on each line, like Full Name or form_fields[email]."
    :rows="2"
    :separator="'\n'"
    :split="linesOf"
  />
</template>
