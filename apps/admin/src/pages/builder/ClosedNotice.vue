<script setup lang="ts">
import { phrase } from '@waybill/domain';
import { useSignIn } from '../../stores/sign-in';
import { UiButton, UiNotice } from '../../ui';
import { useCurrentForm } from '../form/current-form';

const signIn = useSignIn();
const { form } = useCurrentForm();
</script>

<template>
  <UiNotice tone="warning" title="This form is closed">
    It takes no responses, even after publishing.
    <template v-if="form.published"
      >Visitors read “<bdi>{{ phrase(form.definition, 'closed') }}</bdi>”</template
    >
    <template v-if="signIn.canManage" #actions>
      <UiButton small :to="`/forms/${form.id}/settings?tab=general`">Reopen in Settings</UiButton>
    </template>
  </UiNotice>
</template>
