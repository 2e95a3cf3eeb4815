<script setup lang="ts">
import type { AccountSecurity, Proof, SecondFactorKey } from '@waybill/contracts';
import { computed, shallowRef } from 'vue';
import { useRouter } from 'vue-router';
import { api } from '../../api/client';
import { useUrlQuery } from '../../composables/useUrlQuery';
import { removeSecondFactor, replaceRecoveryCodes } from '../../queries/account';
import { useSignIn } from '../../stores/sign-in';
import { UiBadge, UiButton, UiNotice, UiSection, UiTime } from '../../ui';
import { ownPage } from '../sign-in/code-step';
import ProofDialog from './ProofDialog.vue';
import RecoveryCodesDialog from './RecoveryCodesDialog.vue';
import ScanKeyDialog from './ScanKeyDialog.vue';

const FEW_CODES = 3;

const { security } = defineProps<{ security: AccountSecurity }>();
const router = useRouter();
const signIn = useSignIn();
const { param } = useUrlQuery();
const [dialog, next] = [param('dialog'), param('next')];
const factorKey = shallowRef<SecondFactorKey>();
const codes = shallowRef<string[]>();

const factor = computed(() => security.secondFactor);
const requiredBy = computed(() => security.requiredBy.join(', '));

function close() {
  factorKey.value = undefined;
  dialog.value = '';
}

async function begin(body: Proof) {
  factorKey.value = await api.post('/api/v1/account/second-factor/setup', { body });
}

function show(recoveryCodes: string[]) {
  codes.value = recoveryCodes;
  close();
  void signIn.check();
}

/** Someone whom a workspace sent here goes back to the page that they asked for. */
async function codesSaved() {
  codes.value = undefined;
  if (next.value) await router.replace(ownPage(next.value));
}

async function renew(proof: Proof) {
  show((await replaceRecoveryCodes(proof)).recoveryCodes);
}

async function remove(proof: Proof) {
  await removeSecondFactor(proof);
  close();
  await signIn.check();
  return 'Second factor turned off';
}
</script>

<template>
  <UiSection
    class="card padded"
    title="Second factor"
    description="With it, signing in also takes a code from an app on your phone."
  >
    <template #actions>
      <UiBadge v-if="factor" tone="success">On</UiBadge>
      <UiButton v-else @click="dialog = 'second-factor'">Set up</UiButton>
    </template>
    <template v-if="factor">
      <UiNotice v-if="factor.keyLost" tone="warning" title="Your app's codes no longer work">
        Its key was lost when this Waybill was restored. Choose “Change app” before your recovery codes run
        out.
      </UiNotice>
      <UiNotice v-else-if="factor.recoveryCodesLeft <= FEW_CODES" tone="warning">
        Make new recovery codes, so that a lost phone cannot lock you out.
      </UiNotice>
      <p class="small">
        Turned on <UiTime :at="factor.since" />. You have {{ factor.recoveryCodesLeft }} recovery
        {{ factor.recoveryCodesLeft === 1 ? 'code' : 'codes' }} left.
      </p>
      <div class="row wrap">
        <UiButton @click="dialog = 'recovery-codes'">New recovery codes</UiButton>
        <UiButton @click="dialog = 'second-factor'">Change app</UiButton>
        <UiButton @click="dialog = 'no-second-factor'">Turn off</UiButton>
      </div>
    </template>
    <UiNotice v-else-if="requiredBy" tone="warning">You need one to work in {{ requiredBy }}.</UiNotice>

    <RecoveryCodesDialog v-if="codes" :codes @close="codesSaved" />
    <ScanKeyDialog
      v-else-if="dialog === 'second-factor' && factorKey"
      :factor-key
      @confirmed="show"
      @expired="factorKey = undefined"
      @close="close"
    />
    <ProofDialog
      v-else-if="dialog === 'second-factor'"
      :security
      :title="factor ? 'Change your app' : 'Set up a second factor'"
      :lead="
        factor
          ? 'Your present app and recovery codes work until you confirm the new app. You are then signed out everywhere else.'
          : 'You need an authenticator app or a password manager that makes codes. Turning it on signs you out everywhere else.'
      "
      action="Continue"
      :submit="begin"
      @close="close"
    />
    <ProofDialog
      v-else-if="factor && dialog === 'recovery-codes'"
      :security
      title="Make new recovery codes?"
      lead="The codes that you have now stop working."
      action="Make new codes"
      :submit="renew"
      @close="close"
    />
    <ProofDialog
      v-else-if="factor && dialog === 'no-second-factor'"
      :security
      title="Turn off your second factor?"
      lead="Signing in no longer takes a code, and your recovery codes stop working."
      action="Turn off"
      :submit="remove"
      @close="close"
    >
      <template v-if="requiredBy" #default>
        <UiNotice tone="warning">You cannot work in {{ requiredBy }} until you set one up again.</UiNotice>
      </template>
    </ProofDialog>
  </UiSection>
</template>
