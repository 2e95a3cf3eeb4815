<script setup lang="ts">
import { CircleAlert, CircleCheck, CircleDashed, Mail, TriangleAlert } from '@lucide/vue';
import type { AlertStatus } from '@waybill/contracts';
import { computed } from 'vue';
import { testMail } from '../../queries/alerts';
import { UiBadge, UiCode, UiNotice, UiTime } from '../../ui';
import AllClearSetting from './AllClearSetting.vue';
import RouteCard from './RouteCard.vue';

const LOOKS = {
  not_configured: { word: 'Not set up', tone: 'warning', icon: TriangleAlert },
  unchecked: { word: 'Not checked yet', tone: 'neutral', icon: CircleDashed },
  working: { word: 'Working', tone: 'success', icon: CircleCheck },
  failing: { word: 'Failing', tone: 'danger', icon: CircleAlert },
} as const;
const EXAMPLE = 'SMTP_URL=smtp://user:password@mail.example.com:587\nMAIL_FROM="Forms <forms@example.com>"';

const { status } = defineProps<{ status: AlertStatus }>();
const mail = computed(() => status.mail);
const look = computed(() => LOOKS[mail.value.status]);
</script>

<template>
  <RouteCard title="Email" :icon="Mail" :test="mail.configuredOnApi ? testMail : undefined">
    <template #badge>
      <UiBadge :tone="look.tone" :icon="look.icon">{{ look.word }}</UiBadge>
    </template>
    <p class="small muted">
      An alert goes to the form's notification address or, without one, to the workspace's owners. The first
      goes at once, and those of the next two minutes share one mail.
      <template v-if="mail.from">Mail comes from {{ mail.from }}.</template>
      <template v-if="mail.checkedAt">
        Last contact with the mail server: <UiTime :at="mail.checkedAt" />.</template
      >
    </p>
    <UiNotice v-if="mail.error" :tone="look.tone" title="Alerts cannot be sent by email">
      {{ mail.error }} {{ mail.advice }}
    </UiNotice>
    <UiNotice v-else-if="status.unsentMailError" tone="warning" title="An alert has not gone out yet">
      {{ status.unsentMailError }} Waybill keeps trying until the day ends.
    </UiNotice>
    <UiNotice
      v-if="!mail.configuredOnApi && mail.status !== 'not_configured'"
      tone="warning"
      title="Invitations, password resets and tests are not being sent"
    >
      The API sends those, and only the workers have a mail server. Give <code>waybill api</code> the same
      SMTP_URL and MAIL_FROM.
    </UiNotice>
    <UiCode v-if="!mail.from" label="Example settings" :text="EXAMPLE" />
    <AllClearSetting :all-clear="status.allClear" />
  </RouteCard>
</template>
