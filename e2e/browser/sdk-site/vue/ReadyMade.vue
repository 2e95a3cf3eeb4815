<script setup lang="ts">
import { WaybillForm } from '@waybill/sdk/vue';
import { useTemplateRef } from 'vue';
import { report, type Settings } from '../settings';

defineProps<{ settings: Settings }>();
const handle = useTemplateRef('popup');
</script>

<template>
  <WaybillForm
    v-bind="settings.options"
    class="ours"
    :identity="settings.token && (() => settings.token)"
    @complete="({ answers }, event) => (event.preventDefault(), report('complete', answers, settings.tag))"
    @error="({ during }) => report('error', during, settings.tag)"
  />
  <WaybillForm v-if="settings.popup" ref="popup" v-bind="settings.popup" mode="popup">
    <button>Our launcher</button>
  </WaybillForm>
  <button @click="handle?.open()">Open by script</button>
</template>
