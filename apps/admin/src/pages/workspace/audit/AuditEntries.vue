<script setup lang="ts">
import type { AuditEntry, AuditSubjects } from '@waybill/contracts';
import { computed } from 'vue';
import { calendarDate } from '../../../format/time';
import { useSignIn } from '../../../stores/sign-in';
import AuditEntryRow from './AuditEntryRow.vue';

const { entries } = defineProps<{ entries: AuditEntry[]; subjects?: AuditSubjects }>();
const signIn = useSignIn();
const days = computed(() => {
  const byDay = new Map<string, AuditEntry[]>();
  for (const entry of entries) {
    const day = calendarDate(entry.createdAt, signIn.timeZone);
    byDay.set(day, [...(byDay.get(day) ?? []), entry]);
  }
  return byDay;
});
</script>

<template>
  <div v-for="[day, ofDay] in days" :key="day" class="stack tight">
    <h3 class="muted small">{{ day }}</h3>
    <ol class="card" :aria-label="`Entries of ${day}`">
      <AuditEntryRow v-for="entry in ofDay" :key="entry.id" :entry :subjects />
    </ol>
  </div>
</template>
