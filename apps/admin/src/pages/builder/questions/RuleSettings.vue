<script setup lang="ts">
import { domainsIn, hasSetting, type Field } from '@waybill/domain';
import NumberInput from '../../../conditions/NumberInput.vue';
import { bindTyped } from '../../../typed-text/unreadable';
import InputRow from '../parts/InputRow.vue';
import ListInput from '../parts/ListInput.vue';
import FormatSettings from './FormatSettings.vue';

defineProps<{ path: string }>();
const field = defineModel<Field>({ required: true });
</script>

<template>
  <template v-if="hasSetting(field, 'allowedDomains')">
    <ListInput
      v-model="field.allowedDomains"
      :name="`${path}.allowedDomains`"
      label="Allowed domains"
      placeholder="Any domain"
      hint="Takes only addresses at these and their subdomains. Write acme.com, or .edu for a whole ending."
      :rows="2"
      separator=", "
      :split="domainsIn"
    />
    <ListInput
      v-model="field.refusedDomains"
      :name="`${path}.refusedDomains`"
      label="Refused domains"
      placeholder="None"
      hint="Anyone who looks into the form’s code can read both lists."
      :rows="2"
      separator=", "
      :split="domainsIn"
    />
  </template>
  <InputRow v-if="hasSetting(field, 'minLength')">
    <NumberInput
      v-bind="bindTyped(field, 'minLength')"
      :name="`${path}.minLength`"
      label="Fewest characters"
      whole
    />
    <NumberInput
      v-bind="bindTyped(field, 'maxLength')"
      :name="`${path}.maxLength`"
      label="Most characters"
      whole
    />
  </InputRow>
  <FormatSettings v-if="hasSetting(field, 'pattern')" :key="field.type" :model-value="field" :path />
</template>
