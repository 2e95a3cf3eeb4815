<script setup lang="ts">
import { CalendarCheck, CalendarClock, CalendarX } from '@lucide/vue';
import type { ResponseBooking } from '@waybill/contracts';
import { SCHEDULERS } from '@waybill/domain';
import { computed } from 'vue';
import { exactTime, meetingTime } from '../../format/time';
import { useSignIn } from '../../stores/sign-in';
import { UiBadge } from '../../ui';

const STATUSES = {
  booked: { word: 'Booked', tone: 'success', icon: CalendarCheck },
  pending: { word: 'Awaiting confirmation', tone: 'warning', icon: CalendarClock },
  cancelled: { word: 'Cancelled', tone: undefined, icon: CalendarX },
} as const;

const { booking } = defineProps<{ booking: ResponseBooking }>();
const signIn = useSignIn();
const status = computed(() => STATUSES[booking.status]);
const scheduler = computed(() => SCHEDULERS[booking.provider].title);
</script>

<template>
  <section class="stack tight" aria-label="Booking">
    <div class="row wrap">
      <h3>Booking</h3>
      <UiBadge :tone="status.tone" :icon="status.icon">{{ status.word }}</UiBadge>
      <UiBadge v-if="booking.rescheduled">Rescheduled</UiBadge>
    </div>
    <p v-if="booking.startsAt">
      <component :is="booking.status === 'cancelled' ? 's' : 'strong'">
        {{ meetingTime(booking.startsAt, signIn.timeZone) }}
      </component>
    </p>
    <p v-else>{{ scheduler }} has not said when the meeting is.</p>
    <p class="small muted">
      First booked {{ exactTime(booking.bookedAt, signIn.timeZone) }}.
      <template v-if="booking.verified">Verified by {{ scheduler }}.</template>
      <template v-else>Reported by the respondent’s browser, and not verified by {{ scheduler }}.</template>
    </p>
  </section>
</template>
