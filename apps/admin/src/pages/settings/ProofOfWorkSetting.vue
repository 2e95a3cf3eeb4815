<script setup lang="ts">
import { useAction } from '../../composables/useAction';
import { updateForm } from '../../queries/forms';
import { useSignIn } from '../../stores/sign-in';
import { confirm, UiButton, UiNotice, UiSection } from '../../ui';
import { useCurrentForm } from '../form/current-form';

const WARNING =
  'Plain HTML forms and scripts that post answers cannot supply a proof. Their responses go to Spam, and are not delivered until someone marks them “Not spam”.';

const signIn = useSignIn();
const { form } = useCurrentForm();

const turn = useAction(async (proofOfWork: boolean) => {
  const question = { title: 'Ask for a proof of work?', message: WARNING, action: 'Turn on' };
  if (proofOfWork && !(await confirm(question))) return undefined;
  await updateForm(form.value.id, { proofOfWork });
  return proofOfWork ? 'Proof of work is on' : 'Proof of work is off';
});
</script>

<template>
  <UiSection
    v-if="form.proofOfWork || signIn.canManage"
    class="card padded"
    :title="form.proofOfWork ? 'Proof of work is on' : 'Proof of work'"
    description="Makes spam costly: the browser solves a puzzle, unseen, while the person types."
  >
    <template v-if="signIn.canManage" #actions>
      <UiButton :busy="turn.busy" @click="turn.run(!form.proofOfWork)">
        {{ form.proofOfWork ? 'Turn off' : 'Turn on' }}<span class="sr-only"> proof of work</span>
      </UiButton>
    </template>
    <UiNotice v-if="form.proofOfWork" tone="warning">{{ WARNING }}</UiNotice>
  </UiSection>
</template>
