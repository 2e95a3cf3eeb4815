<script setup lang="ts">
import type { AccountSecurity, Proof } from '@waybill/contracts';
import { ref } from 'vue';
import { useAction } from '../../composables/useAction';
import { useUrlQuery } from '../../composables/useUrlQuery';
import { askToChangeAddress, withdrawAddressChange } from '../../queries/account';
import { useSignIn } from '../../stores/sign-in';
import { UiButton, UiCode, UiDialog, UiInput, UiNotice, UiSection } from '../../ui';
import ProofDialog from './ProofDialog.vue';

defineProps<{ security: AccountSecurity }>();
const signIn = useSignIn();
const dialog = useUrlQuery().param('dialog');
const email = ref('');

async function ask(proof: Proof) {
  await askToChangeAddress({ ...proof, email: email.value });
  email.value = '';
  dialog.value = '';
  return 'Link sent';
}

const withdraw = useAction(async () => {
  await withdrawAddressChange();
  return 'Your address stays as it is';
});
</script>

<template>
  <UiSection
    class="address card padded"
    title="Address"
    :description="`You sign in as ${signIn.user?.email}.`"
  >
    <template #actions><UiButton @click="dialog = 'address'">Change address</UiButton></template>
    <UiNotice v-if="security.pendingEmail" tone="accent">
      Open the link that was mailed to {{ security.pendingEmail }}. It works for an hour.
      <template #actions>
        <UiButton small :busy="withdraw.busy" @click="withdraw.run()">Cancel the change</UiButton>
      </template>
    </UiNotice>
    <template v-if="dialog === 'address'">
      <ProofDialog
        v-if="security.canChangeAddress"
        :security
        title="Change your address"
        lead="It changes once you open the link that is mailed to the new one."
        action="Send link"
        :submit="ask"
        @close="dialog = ''"
      >
        <UiInput
          v-model="email"
          name="email"
          label="New address"
          type="email"
          autocomplete="email"
          autofocus
        />
      </ProofDialog>
      <UiDialog
        v-else
        title="Change your address"
        description="This Waybill has no mail server, so it cannot check a new address. Ask whoever runs it for:"
        @close="dialog = ''"
      >
        <UiCode :text="`waybill change-address ${signIn.user?.email} NEW`" label="Command" />
      </UiDialog>
    </template>
  </UiSection>
</template>

<style scoped>
.address {
  overflow-wrap: anywhere;
}
</style>
