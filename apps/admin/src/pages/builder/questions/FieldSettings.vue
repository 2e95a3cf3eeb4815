<script setup lang="ts">
import { ChevronDown } from '@lucide/vue';
import { hasOptions, hasSetting, isHidden, plainLabel, type Field, type FieldType } from '@waybill/domain';
import { computed, ref, watchEffect } from 'vue';
import { fieldName } from '../../../conditions/words';
import { FIELD_EDITORS } from '../../../field-types/registry';
import { UiButton, UiCheckbox, UiDisclosure, UiInput, UiNotice } from '../../../ui';
import { useEditor } from '../editor';
import { keysUsedBy } from '../edits/breakage';
import { isStandIn, keyFrom, keysOf, renameKey, unused } from '../edits/keys';
import { withType } from '../edits/new-field';
import { pathOf, type Place } from '../edits/structure';
import FieldTypeMenu from './FieldTypeMenu.vue';
import LogicSettings from './LogicSettings.vue';
import MoreSettings from './MoreSettings.vue';
import OptionList from './OptionList.vue';
import QuotingInput from './QuotingInput.vue';
import RangeList from './RangeList.vue';

const IN_PLAIN_SIGHT =
  /\.(label|type|options|ranges|maxFiles|maxMegabytes|accept|other|otherLabel|minLabel|maxLabel|workEmail|showIf|hideIf)\b/;

const { place } = defineProps<{ place: Place }>();
const field = defineModel<Field>({ required: true });
const editor = useEditor();
const path = computed(() => pathOf(place));
const typeEditor = computed(() => FIELD_EDITORS[field.value.type]);
const typeProblem = computed(() => editor.problemsAt(`${path.value}.type`)[0]);

const showMore = ref(isHidden(field.value));
watchEffect(() => {
  if (editor.problemsAt(path.value).some((problem) => !IN_PLAIN_SIGHT.test(problem.field)))
    showMore.value = true;
});

/** The first label that a new field is given also names its key, once. */
function nameKey() {
  const [key, label] = [field.value.key, plainLabel(field.value.label)];
  if (!isStandIn(key) || isStandIn(keyFrom(label)) || keysOf(editor.live).has(key)) return;
  if (editor.dependents.some((dependent) => keysUsedBy(dependent).includes(key))) return;
  editor.history.amend(() =>
    renameKey(editor.definition, field.value, unused(keyFrom(label), keysOf(editor.definition))),
  );
}

const setOther = (isOn?: boolean) =>
  Object.assign(field.value, { other: isOn || undefined, otherLabel: undefined });

function setType(type: FieldType) {
  if (type === field.value.type) return;
  const question = `Turn “${fieldName(field.value)}” into ${FIELD_EDITORS[type].name.toLowerCase()}?`;
  void editor.change(question, 'Change', ({ steps }) =>
    steps[place.step]?.fields.splice(place.field, 1, withType(field.value, type)),
  );
}
</script>

<template>
  <div class="stack">
    <QuotingInput
      v-model="field.label"
      :place
      :name="`${path}.label`"
      :label="typeEditor.labelInput?.label ?? 'Question'"
      :rows="typeEditor.labelInput?.rows"
      autocomplete="off"
      dir="auto"
      @change="nameKey"
    />
    <div class="kind row wrap">
      <FieldTypeMenu :current="field.type" @choose="setType">
        <UiButton small :icon="typeEditor.icon">
          <span class="sr-only">Type:</span> {{ typeEditor.name }}<ChevronDown class="muted" />
        </UiButton>
      </FieldTypeMenu>
      <UiCheckbox v-if="hasSetting(field, 'required')" v-model="field.required" label="Required" />
      <UiCheckbox
        v-if="hasSetting(field, 'workEmail')"
        :model-value="field.workEmail"
        label="Work addresses only"
        @update:model-value="field.workEmail = $event || undefined"
      />
    </div>
    <UiNotice v-if="typeProblem" tone="danger" role="alert">{{ typeProblem.message }}</UiNotice>
    <OptionList v-if="hasOptions(field)" :place />
    <template v-if="hasSetting(field, 'other')">
      <UiCheckbox
        :model-value="field.other"
        :name="`${path}.other`"
        label="Add “Other”, with a box to type in"
        @update:model-value="setOther"
      />
      <UiInput
        v-if="field.other"
        v-model="field.otherLabel"
        :name="`${path}.otherLabel`"
        label="Label of “Other”"
        placeholder="Other"
        autocomplete="off"
        dir="auto"
      />
    </template>
    <component :is="typeEditor.settings" v-if="typeEditor.settings" :model-value="field" :path />
    <RangeList v-if="hasSetting(field, 'ranges')" v-model="field.ranges" :path="`${path}.ranges`" />
    <LogicSettings :model-value="field" :place :path />
    <UiDisclosure v-model:open="showMore" title="More settings">
      <MoreSettings :model-value="field" :place />
    </UiDisclosure>
  </div>
</template>

<style scoped>
.kind {
  gap: var(--space-4);
}
</style>
