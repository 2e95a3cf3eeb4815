<script setup lang="ts">
import { BellRing, Pencil, Plus, Trash2 } from '@lucide/vue';
import type { SecondRoute } from '@waybill/contracts';
import { useTemplateRef } from 'vue';
import { useAction } from '../../composables/useAction';
import { useUrlQuery } from '../../composables/useUrlQuery';
import { removeSecondRoute, testSecondRoute } from '../../queries/alerts';
import { useSignIn } from '../../stores/sign-in';
import { confirm, UiBadge, UiButton, UiNotice } from '../../ui';
import RouteCard from './RouteCard.vue';
import SecondRouteDialog from './SecondRouteDialog.vue';

defineProps<{ route: SecondRoute | null }>();
const signIn = useSignIn();
const editing = useUrlQuery().param('edit');
const card = useTemplateRef('card');

function changed() {
  editing.value = '';
  // A test's result says nothing about another address.
  card.value?.forgetTest();
}

const remove = useAction(async () => {
  const message = 'Alerts will go by email only.';
  if (!(await confirm({ title: 'Remove the second route?', message, action: 'Remove', danger: true })))
    return;
  await removeSecondRoute();
  changed();
  return 'Second route removed';
});
</script>

<template>
  <RouteCard ref="card" title="Second route" :icon="BellRing" :test="route ? testSecondRoute : undefined">
    <template #badge>
      <UiBadge>{{ !route ? 'None' : route.kind === 'slack' ? 'Slack' : 'Webhook' }}</UiBadge>
    </template>
    <UiNotice v-if="route?.damaged" tone="danger" title="Nothing can be sent this way">
      Its stored address is damaged or lost.
      {{ signIn.canManage ? 'Press “Change” and enter it again.' : 'A manager can enter it again.' }}
    </UiNotice>
    <p v-else-if="route" class="small muted">
      Every alert also goes to <strong>{{ route.host }}</strong>, whether or not mail works.
    </p>
    <p v-else class="small muted">
      Mail may be the thing that broke. Add a Slack channel or a webhook that gets the same alerts.
    </p>
    <template #actions>
      <UiButton small :icon="route ? Pencil : Plus" @click="editing = 'route'">
        {{ route ? 'Change' : 'Add a second route' }}
      </UiButton>
      <UiButton
        v-if="route"
        small
        variant="ghost"
        :icon="Trash2"
        label="Remove the second route"
        :busy="remove.busy"
        @click="remove.run()"
      />
    </template>
  </RouteCard>
  <SecondRouteDialog v-if="editing && signIn.canManage" :route @saved="changed" @close="editing = ''" />
</template>
