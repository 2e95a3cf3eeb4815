<script setup lang="ts">
import { computed, useTemplateRef } from 'vue';
import { LIQUID_TAG } from '../templates/straighten-tags';

/** Far more than a template may have. A paste this long is shown plainly, so that the page stays quick. */
const MOST_LINES_DRAWN = 5000;

// A textarea over an unseen copy of its text, which gives it its height, line numbers and marks.
defineOptions({ inheritAttrs: false });
defineProps<{ markedLines: number[]; invalid: boolean }>();
const text = defineModel<string>({ required: true });

const AROUND_TAGS = new RegExp(`(${LIQUID_TAG.source})`);
/** Every second piece of a line is a tag. */
const lines = computed(() => text.value.split('\n', MOST_LINES_DRAWN).map((line) => line.split(AROUND_TAGS)));

const textarea = useTemplateRef('textarea');
defineExpose({ textarea });
</script>

<template>
  <div class="box control" :class="{ invalid }">
    <div class="sheet">
      <div aria-hidden="true">
        <div
          v-for="(pieces, i) in lines"
          :key="i"
          class="line"
          :class="{ marked: markedLines.includes(i + 1) }"
        >
          <span v-for="(piece, j) in pieces" :key="j" :class="{ tag: j % 2 }">{{ piece }}</span>
        </div>
      </div>
      <textarea
        ref="textarea"
        v-model="text"
        dir="ltr"
        autocomplete="off"
        autocapitalize="off"
        autocorrect="off"
        spellcheck="false"
        v-bind="$attrs"
      />
    </div>
  </div>
</template>

<style scoped>
.box {
  --numbers: 4.5ch;
  max-height: 46dvh;
  padding: 0;
  overflow-y: auto;
  font-family: var(--font-mono);
  line-height: 1.6;

  @media (width >= 720px) {
    font-size: var(--text-sm);
  }

  &:has(:focus-visible) {
    outline: 2px solid var(--accent-solid);
    outline-offset: -1px;
  }

  &.invalid {
    border-color: var(--danger-solid);
    outline-color: var(--danger-solid);
  }
}

.sheet {
  position: relative;
  min-height: 8lh;
  padding-block: var(--space-2);
}

.line,
textarea {
  padding-inline: var(--numbers) var(--space-2);
  white-space: pre-wrap;
  overflow-wrap: anywhere;
}

.line {
  position: relative;
  min-height: 1lh;
  color: transparent;
  counter-increment: line;

  &::before {
    content: counter(line);
    position: absolute;
    right: calc(100% - var(--numbers) + 1.5ch);
    color: var(--text-muted);
    white-space: nowrap;
  }
}

.marked {
  background: var(--danger-soft);

  &::before {
    color: var(--danger);
    font-weight: 700;
  }
}

.tag {
  border-radius: 3px;
  background: color-mix(in srgb, var(--accent-solid) 16%, transparent);
}

textarea {
  position: absolute;
  inset: 0;
  width: 100%;
  height: 100%;
  padding-block: var(--space-2);
  overflow: hidden;
  border: 0;
  outline: none;
  background: none;
  resize: none;
}
</style>
