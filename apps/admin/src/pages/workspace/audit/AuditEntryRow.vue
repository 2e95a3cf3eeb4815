<script setup lang="ts">
import type { AuditEntry, AuditSubjects } from '@waybill/contracts';
import { computed } from 'vue';
import { RouterLink } from 'vue-router';
import { exactTime } from '../../../format/time';
import { useSignIn } from '../../../stores/sign-in';
import { detailLines } from './details';
import { sentenceOf } from './sentence';

const { entry, subjects } = defineProps<{ entry: AuditEntry; subjects?: AuditSubjects }>();
const signIn = useSignIn();
const sentence = computed(() => sentenceOf(entry));
const lines = computed(() => detailLines(entry, sentence.value.told, signIn.timeZone, subjects));
const time = computed(() =>
  new Date(entry.createdAt).toLocaleTimeString('en', { timeZone: signIn.timeZone }),
);
const form = computed(() => subjects?.forms.find(({ id, gone }) => id === entry.form?.id && !gone));

/** Names are those of the time, so this says what has become of them. */
const notes = computed(() => {
  const actor = subjects?.actors.find(({ id }) => id === entry.actor.id);
  const isFormGone = subjects?.forms.some(({ id, gone }) => id === entry.form?.id && gone);
  return [
    entry.actor.email !== entry.actor.name && entry.actor.email,
    actor?.gone && 'no longer a member',
    actor && !actor.gone && !entry.actor.name.startsWith(actor.name) && `now called ${actor.name}`,
    entry.address && `from ${entry.address}`,
    isFormGone && entry.action !== 'form.deleted' && 'the form has been deleted',
    form.value && form.value.name !== entry.form?.name && `the form is now called “${form.value.name}”`,
  ].filter(Boolean);
});
</script>

<template>
  <li class="entry">
    <div class="words">
      <p>
        <template v-for="(part, index) in sentence.parts" :key="index">
          <RouterLink v-if="part.is === 'form' && form" :to="`/forms/${form.id}`"
            ><bdi>{{ part.text }}</bdi></RouterLink
          >
          <bdi v-else-if="part.is" class="name">{{ part.text }}</bdi>
          <template v-else>{{ part.text }}</template>
        </template>
      </p>
      <p v-for="{ label, from, value } in lines" :key="label" class="small">
        <span class="muted">{{ label }}: </span>
        <template v-if="from !== undefined"
          ><span class="muted">from </span><bdi>{{ from }}</bdi><span class="muted"> to </span></template
        >
        <bdi>{{ value }}</bdi>
      </p>
      <p v-if="notes.length > 0" class="notes muted">{{ notes.join(' · ') }}</p>
    </div>
    <time
      class="muted small"
      :datetime="entry.createdAt"
      :title="exactTime(entry.createdAt, signIn.timeZone)"
      >{{ time }}</time
    >
  </li>
</template>

<style scoped>
.entry {
  display: flex;
  align-items: baseline;
  gap: 0 var(--space-4);
  padding: 10px min(20px, var(--gutter));

  & + & {
    border-top: 1px solid var(--border);
  }

  @media (width < 720px) {
    flex-direction: column-reverse;
  }
}

.words {
  flex: 1;
  min-width: 0;
  overflow-wrap: anywhere;
}

.name,
a {
  font-weight: 550;
}

.notes {
  font-size: var(--text-xs);
}

time {
  font-variant-numeric: tabular-nums;
  white-space: nowrap;
}
</style>
