<script setup lang="ts">
import { BadgeCheck } from '@lucide/vue';
import type { AnswerColumn, DestinationName, Submission } from '@waybill/contracts';
import { answerOf, filesIn, formatAnswer, type DeliveryState } from '@waybill/domain';
import { computed } from 'vue';
import { RouterLink, useRouter } from 'vue-router';
import DeliveryBadge from '../../deliveries/DeliveryBadge.vue';
import { exactTime } from '../../format/time';
import { useSignIn } from '../../stores/sign-in';
import { UiBadge, UiCheckbox } from '../../ui';
import { useFilters } from './useFilters';

const WORST_FIRST: DeliveryState[] = ['failed', 'retrying', 'queued', 'skipped', 'delivered'];
const CELL_LENGTH = 120;

const { submission, columns, destinations } = defineProps<{
  submission: Submission;
  columns: AnswerColumn[];
  destinations: DestinationName[];
  scored: boolean;
  signed: boolean;
}>();
const ticked = defineModel<string[]>({ required: true });
const signIn = useSignIn();
const router = useRouter();
const { drawerLink } = useFilters();

const received = computed(() =>
  new Date(submission.createdAt).toLocaleString('en', {
    dateStyle: 'medium',
    timeStyle: 'short',
    timeZone: signIn.timeZone,
  }),
);
const texts = computed(() =>
  columns.map(({ key }) => {
    const answer = answerOf(submission.answers, key);
    const fileNames = filesIn(answer)
      .map(({ name }) => name)
      .join(', ');
    const text = fileNames || (answerOf(submission.optionLabels, key) ?? formatAnswer(undefined, answer));
    return text.slice(0, CELL_LENGTH);
  }),
);
const who = computed(() => {
  const { respondent } = submission;
  return respondent && (respondent.name ?? respondent.email ?? respondent.id);
});
const standings = computed(() => {
  const statuses = new Map(
    submission.destinations.map(({ destinationId, status }) => [destinationId, status]),
  );
  return WORST_FIRST.map((status) => ({
    status,
    names: destinations.flatMap(({ id, label }) => (statuses.get(id) === status ? [label] : [])).join(', '),
  })).filter(({ names }) => names);
});

function open({ target }: MouseEvent) {
  if ((target as Element).closest('a, .tick') || getSelection()?.toString()) return;
  void router.push(drawerLink(submission.id));
}
</script>

<template>
  <tr :class="{ ticked: ticked.includes(submission.id) }" @click="open">
    <td v-if="signIn.canManage" class="tick">
      <UiCheckbox
        v-model="ticked"
        :value="submission.id"
        :label="`Select ${who ?? texts.find(Boolean) ?? received}`"
        hide-label
      />
    </td>
    <td class="received">
      <div class="row">
        <RouterLink :to="drawerLink(submission.id)" class="title-link" aria-current-value="false">
          <time :datetime="submission.createdAt" :title="exactTime(submission.createdAt, signIn.timeZone)">{{
            received
          }}</time>
        </RouterLink>
        <UiBadge v-if="submission.phase === 'partial'">Partial</UiBadge>
      </div>
    </td>
    <td v-if="signed && who" class="answer">
      <BadgeCheck class="verified" role="img" aria-label="Verified" /><bdi>{{ who }}</bdi>
    </td>
    <td v-else-if="signed" />
    <td v-for="(text, i) in texts" :key="i" class="answer" v-text="text" />
    <template v-if="scored">
      <td class="score">{{ submission.score }}</td>
      <td class="score answer">{{ submission.outcome }}</td>
    </template>
    <td v-if="destinations.length > 0" class="delivery">
      <ul v-if="standings.length > 0" class="standings stack">
        <li v-for="{ status, names } in standings" :key="status" class="row">
          <DeliveryBadge :status />
          <span class="names muted truncate" :title="names">{{ names }}</span>
        </li>
      </ul>
      <span v-else class="muted">Not sent</span>
    </td>
  </tr>
</template>

<style scoped>
.verified {
  display: inline;
  margin-right: 6px;
  color: var(--success);
  vertical-align: -3px;
}

.standings {
  --gap: var(--space-1);
}

.names {
  max-width: 150px;
  font-size: var(--text-xs);
}
</style>
