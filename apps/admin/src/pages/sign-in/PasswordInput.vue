<script setup lang="ts">
import { Eye, EyeOff } from '@lucide/vue';
import { SHORTEST_PASSWORD } from '@waybill/contracts';
import { ref } from 'vue';
import { UiButton, UiField } from '../../ui';

const { name = 'password', label = 'Password' } = defineProps<{
  name?: string;
  label?: string;
  /** A password that is being chosen, rather than recalled. */
  choosing?: boolean;
  /** Tells a password manager whose it is, when the form has no field for that. */
  account?: string;
  autofocus?: boolean;
}>();
const model = defineModel<string>({ required: true });
const visible = ref(false);
</script>

<template>
  <UiField
    v-slot="{ control }"
    :name
    :label
    :hint="choosing ? `At least ${SHORTEST_PASSWORD} characters.` : undefined"
  >
    <input v-if="account" :value="account" autocomplete="username" hidden readonly />
    <div class="password">
      <input
        v-model="model"
        v-bind="control"
        class="control"
        :type="visible ? 'text' : 'password'"
        :autocomplete="choosing ? 'new-password' : 'current-password'"
        :autofocus
        autocapitalize="none"
        spellcheck="false"
      />
      <UiButton
        class="reveal"
        variant="ghost"
        small
        :icon="visible ? EyeOff : Eye"
        :label="visible ? 'Hide what is typed' : 'Show what is typed'"
        @click="visible = !visible"
      />
    </div>
  </UiField>
</template>

<style scoped>
.password {
  position: relative;

  .control {
    padding-right: 40px;
  }

  .reveal {
    position: absolute;
    top: 50%;
    right: 3px;
    translate: 0 -50%;
  }
}
</style>
