<script setup lang="ts">
import { asksOneAtATime, fixedSchemeOf, stylesOf } from '@waybill/domain';
import { computed, onMounted, useTemplateRef } from 'vue';
import { drawArtwork } from './template-artwork';
import type { Template } from './templates';

const { template } = defineProps<{ template: Template }>();
const cover = useTemplateRef('cover');
const theme = computed(() => template.definition.theme ?? {});
const isOnCard = computed(() => Boolean(theme.value.pageColor ?? theme.value.pagePattern));
const colours = computed(() => {
  const { accent, background, text } = stylesOf(theme.value, fixedSchemeOf(theme.value) ?? 'light');
  const page = theme.value.pageColor ?? `color-mix(in srgb, ${accent} 18%, ${background})`;
  return {
    '--mark': accent,
    '--sheet': background,
    color: text,
    background: isOnCard.value ? page : background,
  };
});

onMounted(() => cover.value && template.artwork && drawArtwork(cover.value, template.artwork));
</script>

<template>
  <span class="sample" :class="{ single: asksOneAtATime(theme) }" :style="colours" aria-hidden="true">
    <canvas v-if="template.artwork" ref="cover" width="400" height="240" />
    <span class="sheet" :class="{ raised: isOnCard }"
      ><i class="heading" /><i class="answer" /><i class="action"
    /></span>
  </span>
</template>

<style scoped>
.sample {
  grid-column: 1 / -1;
  display: flex;
  flex-direction: column;
  height: 64px;
  margin-block: 2px 6px;
  overflow: hidden;
  border-radius: 5px;
  box-shadow: 0 0 0 1px var(--border);
}

canvas {
  flex: none;
  height: 18px;
  object-fit: cover;
}

.single {
  flex-direction: row-reverse;

  canvas {
    width: 38%;
    height: 100%;
  }
}

.sheet {
  display: grid;
  gap: 5px;
  width: 104px;
  margin: auto;
  padding: 6px 10px;
}

.raised {
  padding-block: 9px;
  border-radius: 4px;
  background: var(--sheet);
  box-shadow: var(--shadow);
}

i {
  border-radius: 2px;
}

.heading {
  width: 60%;
  height: 5px;
  background: currentColor;
}

.answer {
  height: 10px;
  border: 1px solid;
  opacity: 0.35;
}

.action {
  width: 28%;
  height: 7px;
  background: var(--mark);
}
</style>
