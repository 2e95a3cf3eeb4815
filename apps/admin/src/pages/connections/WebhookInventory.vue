<script setup lang="ts">
import { CircleAlert, Webhook } from '@lucide/vue';
import { RouterLink } from 'vue-router';
import DestinationFlags from '../../destinations/DestinationFlags.vue';
import { triggerWords } from '../../destinations/triggers';
import { count } from '../../format/numbers';
import { calendarDate, exactTime } from '../../format/time';
import { webhooksQuery } from '../../queries/destinations';
import { useApiQuery } from '../../queries/useApiQuery';
import { useSignIn } from '../../stores/sign-in';
import { UiBadge, UiButton, UiEmpty, UiLoaded, UiSection, UiTable } from '../../ui';

const signIn = useSignIn();
const webhooks = useApiQuery(webhooksQuery, { every: 15_000 });
</script>

<template>
  <UiSection
    title="Webhooks"
    description="Failures are counted per form, so a form's webhooks show the same count."
  >
    <UiLoaded v-slot="{ data }" :query="webhooks" what="the webhooks">
      <UiEmpty v-if="data.length === 0" :icon="Webhook" title="No webhooks yet">
        A webhook is added in a form's Settings, and then appears here.
        <template #actions><UiButton to="/forms">Choose a form</UiButton></template>
      </UiEmpty>
      <UiTable v-else label="Webhooks" :columns="['Webhook', 'Form', 'Trigger on', 'Delivery']">
        <tr v-for="webhook in data" :key="webhook.id">
          <td class="wide">
            <div class="row wrap">
              <RouterLink :to="`/forms/${webhook.formId}/settings`" class="title-link">{{
                webhook.label
              }}</RouterLink>
              <DestinationFlags :destination="webhook" />
            </div>
          </td>
          <td class="wide" data-label="Form">{{ webhook.formName }}</td>
          <td class="wide" data-label="Trigger on">
            {{ triggerWords(webhook.triggerOn, webhook.abandoned) }}
          </td>
          <td>
            <div v-if="webhook.failedCount > 0" class="row wrap">
              <RouterLink :to="`/forms/${webhook.formId}/activity`">
                <UiBadge tone="danger" :icon="CircleAlert">{{ count(webhook.failedCount) }} failed</UiBadge>
              </RouterLink>
              <span
                v-if="webhook.lastFailureAt"
                class="muted"
                :title="exactTime(webhook.lastFailureAt, signIn.timeZone)"
              >
                Last failure {{ calendarDate(webhook.lastFailureAt, signIn.timeZone) }}
              </span>
            </div>
          </td>
        </tr>
      </UiTable>
    </UiLoaded>
  </UiSection>
</template>
