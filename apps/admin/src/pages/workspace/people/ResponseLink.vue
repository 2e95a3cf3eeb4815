<script setup lang="ts">
import type { PersonMention } from '@waybill/contracts';
import { RouterLink } from 'vue-router';
import { UiBadge } from '../../../ui';
import { linkTo } from './words';

defineProps<{ response: PersonMention }>();
</script>

<!-- In a new tab, since a search is kept nowhere and would be lost. -->
<template>
  <div class="row wrap">
    <RouterLink :to="linkTo(response)" target="_blank">
      {{ response.form.name }}<span class="sr-only">, opens the response in a new tab</span>
    </RouterLink>
    <UiBadge v-if="response.spam">Spam</UiBadge>
    <UiBadge v-if="response.phase === 'partial'">Partial</UiBadge>
    <slot />
  </div>
</template>
