<script setup lang="ts">
import { LINK_DAYS } from '@waybill/domain';
import { useAction } from '../../composables/useAction';
import { alertStatusQuery } from '../../queries/alerts';
import { updateForm } from '../../queries/forms';
import { useApiQuery } from '../../queries/useApiQuery';
import { useSignIn } from '../../stores/sign-in';
import { confirm, UiButton, UiNotice, UiSection } from '../../ui';
import { useCurrentForm } from '../form/current-form';

const signIn = useSignIn();
const { form } = useCurrentForm();
const status = useApiQuery(alertStatusQuery);

const turn = useAction(async (continueLater: boolean) => {
  const question = {
    title: 'Turn off “Continue later”?',
    message: 'The links that respondents have been mailed stop working until it is turned on again.',
    action: 'Turn off',
  };
  if (!continueLater && !(await confirm(question))) return undefined;
  await updateForm(form.value.id, { continueLater });
  return continueLater ? '“Continue later” is on' : '“Continue later” is off';
});
</script>

<template>
  <UiSection
    v-if="form.continueLater || signIn.canManage"
    class="card padded"
    :title="form.continueLater ? 'Continue later is on' : 'Continue later'"
    :description="`Respondents can be mailed a link that brings back their answers for ${LINK_DAYS} days.`"
  >
    <template v-if="signIn.canManage" #actions>
      <UiButton :busy="turn.busy" @click="turn.run(!form.continueLater)">
        {{ form.continueLater ? 'Turn off' : 'Turn on' }}<span class="sr-only"> continue later</span>
      </UiButton>
    </template>
    <template v-if="form.continueLater">
      <UiNotice
        v-if="status.data?.mail.status === 'not_configured'"
        tone="warning"
        title="No mail server is configured"
      >
        Respondents are not offered a link until there is one. {{ status.data.mail.advice }}
      </UiNotice>
      <UiNotice
        v-else-if="status.data?.mail.status === 'failing'"
        tone="warning"
        title="Links are not being mailed"
      >
        {{ status.data.mail.error }} {{ status.data.mail.advice }}
      </UiNotice>
      <UiNotice v-if="form.requireIdentity && form.allowedOrigins.length === 0" tone="warning">
        Respondents are not offered a link, because they must sign in and it could lead only to the hosted
        page. Add your site under “Allowed sites”.
      </UiNotice>
    </template>
    <p v-else-if="status.data?.mail.status === 'not_configured'" class="small muted">
      It needs a mail server, and none is configured.
    </p>
  </UiSection>
</template>
