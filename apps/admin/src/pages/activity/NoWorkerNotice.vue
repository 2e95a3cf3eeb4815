<script setup lang="ts">
import { UiNotice } from '../../ui';
</script>

<template>
  <UiNotice tone="warning" role="alert" title="No worker is running">
    Responses are still stored and queued, but nothing is delivered until <code>waybill worker</code> or
    <code>waybill serve</code> runs.
  </UiNotice>
</template>
