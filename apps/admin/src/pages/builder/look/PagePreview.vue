<script setup lang="ts">
import { usePreferredDark } from '@vueuse/core';
import {
  asksOneAtATime,
  directionOf,
  fixedSchemeOf,
  imageUrl,
  pageClassesOf,
  pagePropertiesOf,
  type FormDefinition,
} from '@waybill/domain';
import { computed } from 'vue';

const { definition } = defineProps<{ definition: FormDefinition }>();
const prefersDark = usePreferredDark();
const theme = computed(() => definition.theme ?? {});
const properties = computed(() =>
  pagePropertiesOf(theme.value, fixedSchemeOf(theme.value) ?? (prefersDark.value ? 'dark' : 'light')),
);
</script>

<!-- The hosted page's own elements and style sheet, around the form in the slot. -->
<template>
  <div class="page-preview" :class="pageClassesOf(theme)" :style="properties" :dir="directionOf(definition)">
    <link rel="stylesheet" href="hosted.css" />
    <div v-if="theme.pageImage" class="hosted-backdrop">
      <img :src="imageUrl('.', theme.pageImage)" alt="" />
    </div>
    <div class="hosted-page">
      <div class="hosted-sheet">
        <div v-if="theme.cover" class="hosted-cover"><img :src="imageUrl('.', theme.cover)" alt="" /></div>
        <div class="hosted-main" :class="{ 'hosted-single': asksOneAtATime(theme) }"><slot /></div>
      </div>
    </div>
  </div>
</template>

<style scoped>
.page-preview {
  --page-height: min(620px, 100dvh - 124px);
  position: relative;
  flex: none;
}

.page-preview .hosted-backdrop {
  position: absolute;
}
</style>
