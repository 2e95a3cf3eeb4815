<script setup lang="ts">
import type { Draft } from '@waybill/contracts';
import { ref } from 'vue';
import type { Action } from '../../../composables/useAction';
import { useApiQuery } from '../../../queries/useApiQuery';
import { versionsQuery } from '../../../queries/versions';
import { UiButton, UiLoaded } from '../../../ui';
import { useCurrentForm } from '../../form/current-form';
import VersionRow from './VersionRow.vue';

// One page of rows, and on request the page after it.
const { cursor } = defineProps<{ draft: Draft; restore?: Action<[number]>; cursor?: string }>();
const { form } = useCurrentForm();
const page = useApiQuery(() => versionsQuery({ id: form.value.id, cursor }));
const showsOlder = ref(false);
</script>

<template>
  <li v-if="!page.data"><UiLoaded :query="page" what="the versions" /></li>
  <template v-else>
    <li v-for="version in page.data.items" :key="version.number">
      <VersionRow :version :draft :restore />
    </li>
    <template v-if="page.data.nextCursor">
      <VersionList v-if="showsOlder" :cursor="page.data.nextCursor" :draft :restore />
      <li v-else><UiButton small @click="showsOlder = true">Show older versions</UiButton></li>
    </template>
  </template>
</template>
