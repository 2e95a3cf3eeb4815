<script setup lang="ts">
import type { DestinationCard } from '@waybill/contracts';
import HealthBadge from '../../deliveries/HealthBadge.vue';
import DestinationHeading from '../../destinations/DestinationHeading.vue';
import { useSignIn } from '../../stores/sign-in';
import CardActions from './CardActions.vue';
import CardFigures from './CardFigures.vue';
import CardNotices from './CardNotices.vue';
import DaysChart from './DaysChart.vue';

defineProps<{ card: DestinationCard }>();
const signIn = useSignIn();
</script>

<template>
  <article :id="card.id" class="card padded" :class="card.status" :aria-label="card.label">
    <DestinationHeading :destination="card">
      <template #status>
        <span role="status" class="row wrap">
          <HealthBadge :health="card.status" :mail-not-sent="card.mailNotSent" />
        </span>
      </template>
    </DestinationHeading>
    <div class="numbers">
      <CardFigures :card />
      <DaysChart :days="card.days" />
    </div>
    <CardNotices :card />
    <CardActions v-if="signIn.canManage" class="actions" :card />
  </article>
</template>

<style scoped>
article {
  display: grid;
  grid-template-columns: minmax(0, 1fr);
  gap: var(--space-3) 0;
  padding-block: var(--space-4);
}

.needs_attention {
  border-color: color-mix(in srgb, var(--danger) 35%, var(--border));
}

.numbers {
  display: grid;
  grid-template-columns: minmax(0, 1fr) 270px;
  align-items: end;
  gap: var(--space-3) var(--space-6);

  @media (width < 720px) {
    grid-template-columns: minmax(0, 1fr);
  }
}

@media (width >= 1180px) {
  article {
    grid-template-columns: minmax(0, 1fr) auto;
  }

  .numbers,
  .notices {
    grid-column: 1 / -1;
  }

  .actions {
    grid-area: 1 / 2;
    align-self: start;
    margin-left: var(--space-4);
  }
}
</style>
