<script setup lang="ts">
import { refDebounced } from '@vueuse/core';
import type { BulkAction, TroubleGroup } from '@waybill/contracts';
import { computed, ref } from 'vue';
import { meetingTime } from '../../format/time';
import { useApiQuery } from '../../queries/useApiQuery';
import { actInBulk, bulkPreviewQuery } from '../../queries/workspace-activity';
import { useSignIn } from '../../stores/sign-in';
import { UiDisclosure, UiError, UiFormDialog, UiInput, UiNotice } from '../../ui';
import { BULK_WORDS, exceptionsIn } from './bulk-words';

const TYPING_PAUSE_MS = 300;
/** An outage adds to the count, and someone else may repair it, while the dialog is open. */
const RECOUNT_EVERY_MS = 5000;

const { action, groupId, groups } = defineProps<{
  action: BulkAction;
  /** Blank for everything. */
  groupId: string;
  groups: TroubleGroup[];
}>();
const emit = defineEmits<{
  close: [];
  sending: [target: string | undefined, groupsBefore: TroubleGroup[]];
}>();

const signIn = useSignIn();
const words = BULK_WORDS[action];
const group = computed(() => groups.find(({ id }) => id === groupId));
const since = ref('');
const nothing = computed(() => {
  if (groupId && !group.value) return 'This trouble is over, or has another cause now.';
  return since.value ? 'There is nothing to retry since that time.' : words.nothing;
});
// The reader's own clock may be in another zone.
const timeThere = meetingTime(new Date().toISOString(), signIn.timeZone);
const countedSince = refDebounced(since, TYPING_PAUSE_MS);
const scope = computed(() => ({ group: groupId || undefined, since: countedSince.value || undefined }));
const counting = useApiQuery(() => bulkPreviewQuery({ action, ...scope.value }), { every: RECOUNT_EVERY_MS });
/** Only ever the count of what is typed now. */
const preview = computed(() =>
  since.value === countedSince.value && !counting.error ? counting.data : undefined,
);
const toDo = computed(() => (preview.value?.destinations ? preview.value : undefined));

async function act() {
  const sends = action === 'retry' || (action === 'resume' && Boolean(toDo.value?.deliveries));
  const [target, groupsBefore] = [group.value?.target, groups];
  const result = await actInBulk(action, scope.value);
  if (sends && (result.count > 0 || result.continuing)) emit('sending', target, groupsBefore);
  emit('close');
  return words.report(result);
}
</script>

<template>
  <UiFormDialog
    :title="groupId ? words.ofGroup : words.ofEverything"
    :description="
      groupId
        ? group?.title
        : `All destinations ${signIn.isOwner ? '' : 'of the forms you can open '}in ${signIn.workspace?.name}`
    "
    :action="toDo ? words.confirm(toDo) : words.ofGroup"
    :not-ready="!toDo"
    :submit="act"
    @close="emit('close')"
  >
    <UiError v-if="counting.error" what="the count" :error="counting.error" @retry="counting.refetch()" />
    <UiNotice
      v-else
      role="status"
      :tone="toDo ? 'accent' : 'neutral'"
      :title="toDo ? words.willDo(toDo) : preview ? nothing : 'Counting…'"
      :busy="!preview"
    >
      {{ toDo && words.effect(toDo) }}
    </UiNotice>
    <UiNotice v-for="sentence in preview && exceptionsIn(preview)" :key="sentence" tone="warning">
      {{ sentence }}
    </UiNotice>
    <UiDisclosure v-if="action === 'retry'" title="Only since a time">
      <UiInput
        v-model="since"
        name="since"
        label="First queued since"
        type="datetime-local"
        max="9999-12-31T23:59"
        :hint="`A time in ${signIn.timeZone}, where it is ${timeThere}. Older deliveries stay as they are.`"
        optional
      />
    </UiDisclosure>
  </UiFormDialog>
</template>
