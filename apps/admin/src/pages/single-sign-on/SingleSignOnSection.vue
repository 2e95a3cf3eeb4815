<script setup lang="ts">
import { useTemplateRef, watch } from 'vue';
import { api } from '../../api/client';
import { useAction } from '../../composables/useAction';
import { singleSignOnLinkQuery, singleSignOnQuery, unlinkSingleSignOn } from '../../queries/single-sign-on';
import { useApiQuery } from '../../queries/useApiQuery';
import { useSignIn } from '../../stores/sign-in';
import { confirm, UiButton, UiLoaded, UiNotice, UiSection } from '../../ui';
import { useDeparture } from './trip';

const signIn = useSignIn();
const status = useApiQuery(singleSignOnQuery);
const link = useApiQuery(() => (status.data?.label ? singleSignOnLinkQuery : undefined));
const { leave, problem } = useDeparture(() =>
  api.post('/api/v1/single-sign-on/link', { body: { next: '/account', email: signIn.user?.email } }),
);

const unlink = useAction(async () => {
  const message =
    'Your password keeps working. Using single sign-on with this address links the account again.';
  if (!(await confirm({ title: 'Unlink single sign-on?', message, action: 'Unlink' }))) return;
  await unlinkSingleSignOn();
  return 'Unlinked';
});

// The section is far down its page, and a failed trip comes back to the top.
watch(useTemplateRef('notice'), (notice) => notice?.scrollIntoView({ block: 'center' }));
</script>

<template>
  <UiSection v-if="status.data?.label" class="card padded" title="Single sign-on">
    <UiLoaded v-slot="{ data }" :query="link" what="your link">
      <div v-if="problem" ref="notice">
        <UiNotice tone="danger" role="alert">{{ problem }}</UiNotice>
      </div>
      <template v-if="data.linkedAt">
        <p class="muted">
          You can sign in with {{ status.data.label
          }}<template v-if="data.email">, as <strong>{{ data.email }}</strong></template
          >.
        </p>
        <div><UiButton :busy="unlink.busy" @click="unlink.run()">Unlink</UiButton></div>
      </template>
      <template v-else>
        <p class="muted">Link this account to sign in with {{ status.data.label }}, without your password.</p>
        <div><UiButton :busy="leave.busy" @click="leave.run()">Link account</UiButton></div>
      </template>
    </UiLoaded>
  </UiSection>
</template>

<style scoped>
strong {
  overflow-wrap: anywhere;
}
</style>
