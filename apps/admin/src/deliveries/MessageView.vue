<script setup lang="ts">
import { plural } from '../format/numbers';
import { UiDisclosure } from '../ui';
import { readableBody } from './readable-body';

defineProps<{
  title: string;
  hideTitle?: boolean;
  firstLine: string;
  message: { headers: Record<string, string>; body: string };
  /** An email's headers are its point; a request's only get in the way of its body. */
  showHeaders?: boolean;
}>();
</script>

<template>
  <div class="stack tight" role="group" :aria-label="title">
    <div v-if="!hideTitle" class="row">
      <span class="grow label">{{ title }}</span>
      <slot name="actions" />
    </div>
    <div class="message">
      <p class="mono">{{ firstLine }}</p>
      <UiDisclosure v-if="Object.keys(message.headers).length > 0" :open="showHeaders" class="headers">
        <template #summary>
          <span class="small muted">{{ plural(Object.keys(message.headers).length, 'header') }}</span>
        </template>
        <dl class="mono">
          <div v-for="(value, name) in message.headers" :key="name">
            <dt class="muted">{{ `${name}: ` }}</dt>
            <dd>{{ value }}</dd>
          </div>
        </dl>
      </UiDisclosure>
      <pre v-if="message.body" tabindex="0">{{ readableBody(message.body) }}</pre>
    </div>
    <slot />
  </div>
</template>

<style scoped>
.message {
  border: 1px solid var(--border);
  border-radius: var(--radius);
  background: var(--surface-sunken);
  line-height: 20px;

  > * {
    padding: var(--space-2) var(--space-3);
  }

  > * + * {
    border-top: 1px solid var(--border);
  }

  > .headers {
    padding-block: 2px;
  }
}

dt,
dd {
  display: inline;
}

pre {
  max-height: 280px;
  overflow-y: auto;
  outline-offset: -2px;
  white-space: pre-wrap;
}
</style>
