<script setup lang="ts">
import { languageName } from '@waybill/domain';
import { SUGGESTED_LANGUAGES } from './read-language';
</script>

<template>
  <datalist>
    <option v-for="tag in SUGGESTED_LANGUAGES" :key="tag" :value="tag">{{ languageName(tag, 'en') }}</option>
  </datalist>
</template>
