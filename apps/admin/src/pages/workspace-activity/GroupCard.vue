<script setup lang="ts">
import { CircleCheck, CircleDashed } from '@lucide/vue';
import type { TroubleGroup, WorkspaceCard } from '@waybill/contracts';
import { computed } from 'vue';
import { RouterLink } from 'vue-router';
import { useUrlQuery } from '../../composables/useUrlQuery';
import { count, plural } from '../../format/numbers';
import { useSignIn } from '../../stores/sign-in';
import { UiBadge, UiIconTile, UiNotice, UiTime } from '../../ui';
import { CAUSE_ICONS, isAllPaused, statusOf } from './group-look';
import GroupActions from './GroupActions.vue';

const { group, linked, isRepairing } = defineProps<{
  group: TroubleGroup;
  /** Its destination that an alert's link named. */
  linked?: WorkspaceCard;
  isRepairing: boolean;
}>();
const signIn = useSignIn();
const { linkTo } = useUrlQuery();

const status = computed(() => statusOf(group, isRepairing));
const forms = computed(() => {
  const named = linked
    ? [linked.form, ...group.forms.filter(({ id }) => id !== linked.form.id)]
    : group.forms;
  const others = group.formCount - named.length;
  const names = [...named.map(({ name }) => name), ...(others > 0 ? [`${count(others)} more`] : [])];
  return new Intl.ListFormat('en-GB').format(names);
});
</script>

<template>
  <article class="card padded" :class="status.tone" :aria-label="group.title">
    <div class="heading row">
      <UiIconTile :icon="CAUSE_ICONS[group.cause]" />
      <div class="grow">
        <h3>{{ group.title }}</h3>
        <p class="row wrap small muted">
          <UiBadge :tone="status.tone" :icon="status.icon">{{ status.word }}</UiBadge>
          <span v-if="group.since"
            >{{ group.cause === 'paused' ? 'Oldest queued' : 'Began' }} <UiTime :at="group.since"
          /></span>
        </p>
      </div>
    </div>
    <ul class="counts figures small muted">
      <li v-if="group.failedCount > 0" data-tone="danger">
        <strong>{{ count(group.failedCount) }}</strong> undelivered
      </li>
      <li v-if="group.waitingCount > 0" data-tone="warning">
        <strong>{{ count(group.waitingCount) }}</strong> waiting
      </li>
      <li><strong>{{ count(group.formCount) }}</strong> {{ group.formCount === 1 ? 'form' : 'forms' }}</li>
    </ul>
    <UiNotice
      v-if="group.reconnectId"
      tone="danger"
      :title="group.lastError ?? 'Its account must be connected again'"
    >
      Responses are still stored. Reconnect the account, then retry what has failed.
    </UiNotice>
    <UiNotice v-else-if="group.lastError" :tone="group.answeredAt ? 'neutral' : status.tone">
      <strong class="error">{{ group.lastError }}</strong>
      {{ status.word === 'Recovering' ? '' : group.advice }}
      <RouterLink v-if="group.latest" :to="linkTo({ delivery: group.latest.deliveryId })"
        >Open the delivery</RouterLink
      >
    </UiNotice>
    <UiNotice v-else-if="group.cause === 'stalled'" tone="warning">
      Nothing has been delivered for over 15 minutes, although no attempt has failed.
    </UiNotice>
    <p v-if="group.answeredAt" class="verdict small" data-tone="success">
      <CircleCheck />
      <span
        ><strong>It has answered well since.</strong> Latest success <UiTime :at="group.answeredAt" />.</span
      >
    </p>
    <p v-else-if="group.lastErrorAt && !group.reconnectId" class="verdict small muted">
      <CircleDashed />
      <span>No success since that error, <UiTime :at="group.lastErrorAt" />.</span>
    </p>
    <GroupActions v-if="signIn.canManage" class="actions" :group :is-repairing />
    <p class="members small muted">
      <RouterLink :to="linkTo({ group: group.id, cursor: undefined })">{{
        plural(group.destinationCount, 'destination')
      }}</RouterLink>
      in {{ forms }}.
      <template v-if="group.pausedCount > 0 && status.word !== 'Paused'">
        {{ isAllPaused(group) && group.pausedCount > 1 ? 'All are' : plural(group.pausedCount, 'is', 'are') }}
        paused.
      </template>
    </p>
  </article>
</template>

<style scoped src="../activity/figures.css"></style>
<style scoped>
article {
  display: grid;
  grid-template-columns: minmax(0, 1fr);
  gap: var(--space-3) 0;
  padding-block: var(--space-4);
  overflow-wrap: anywhere;

  &.danger {
    border-color: color-mix(in srgb, var(--danger) 35%, var(--border));
  }
}

.heading {
  align-items: start;
  gap: var(--space-3);
}

h3 {
  margin-bottom: 2px;
  font-size: var(--text-lg);
  line-height: 1.3;
}

article .counts {
  display: flex;
  gap: 0 var(--space-5);
}

/* A long error must not push the actions off a phone's screen. The delivery has it whole. */
.error {
  display: -webkit-box;
  overflow: hidden;
  -webkit-box-orient: vertical;
  -webkit-line-clamp: 4;
}

.verdict {
  display: flex;
  gap: var(--space-2);

  svg {
    margin-top: 2px;
  }

  svg,
  strong {
    color: var(--tone);
  }
}

@media (width >= 1180px) {
  article {
    grid-template-columns: minmax(0, 1fr) auto;
  }

  .counts,
  .notice,
  .verdict,
  .members {
    grid-column: 1 / -1;
  }

  .actions {
    grid-area: 1 / 2;
    align-self: start;
    margin-left: var(--space-4);
  }
}
</style>
