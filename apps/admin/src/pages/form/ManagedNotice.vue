<script setup lang="ts">
import { computed, watch } from 'vue';
import { useAction } from '../../composables/useAction';
import { count } from '../../format/numbers';
import { pushStatusQuery, stopManaging } from '../../queries/pushes';
import { useApiQuery } from '../../queries/useApiQuery';
import { useSignIn } from '../../stores/sign-in';
import { confirm, UiButton, UiNotice, UiTime } from '../../ui';
import { useCurrentForm } from './current-form';

const MOST_EDITS = 3;

const signIn = useSignIn();
const { form } = useCurrentForm();
const push = useApiQuery(pushStatusQuery(form.value.id), { every: 5000 });
watch(form, () => push.refetch());
const last = computed(() => push.data?.lastPush);
const edits = computed(() => push.data?.edits ?? []);

const stop = useAction(async () => {
  const confirmed = await confirm({
    title: 'Stop managing this form from code?',
    message:
      'The form stays as it is. Remove its file from your code too: a later push takes the form over again, unless that would overwrite something.',
    action: 'Stop managing',
  });
  if (!confirmed) return;
  await stopManaging(form.value.id);
  return 'The form is no longer managed from code';
});
</script>

<template>
  <UiNotice
    :tone="edits.length > 0 ? 'warning' : 'neutral'"
    :title="
      edits.length > 0 ? 'This form has been edited since its last push' : 'This form comes from a file'
    "
  >
    <p v-if="last">
      <bdi>{{ last.pushedBy }}</bdi> pushed it <UiTime :at="last.pushedAt" />.
      {{ edits.length > 0 ? edits.slice(0, MOST_EDITS).join(' ') : 'It has not been edited since.' }}
      <template v-if="edits.length > MOST_EDITS">And {{ count(edits.length - MOST_EDITS) }} more.</template>
    </p>
    <p v-if="signIn.canManage">
      A push that would undo an edit made here is refused, unless it is forced. To keep an edit, take it into
      the file with <code>waybill pull {{ form.slug ?? last?.slug }}</code>.
    </p>
    <template v-if="signIn.canManage" #actions>
      <UiButton small :busy="stop.busy" @click="stop.run()">Stop managing from code</UiButton>
    </template>
  </UiNotice>
</template>
