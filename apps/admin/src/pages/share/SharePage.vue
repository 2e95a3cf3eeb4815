<script setup lang="ts">
import { computed, ref } from 'vue';
import { useSignIn } from '../../stores/sign-in';
import { UiButton, UiCode, UiNotice, UiSection } from '../../ui';
import { useCurrentForm } from '../form/current-form';
import EmbedCard from './EmbedCard.vue';
import NextSteps from './NextSteps.vue';
import SdkCard from './SdkCard.vue';

const signIn = useSignIn();
const { form, hostedUrl } = useCurrentForm();
const tracking = ref<string[]>([]);
const link = computed(() => (form.value.slug ? `${signIn.publicUrl}/f/${form.value.slug}` : hostedUrl.value));
</script>

<template>
  <div class="stack">
    <UiNotice v-if="form.closed" tone="warning" title="This form is closed">
      Its link and embeds take no responses until it is reopened in Settings.
    </UiNotice>
    <UiNotice
      v-else-if="form.unpublishedChanges"
      :tone="form.published ? 'accent' : 'warning'"
      :title="form.published ? 'This form has unpublished changes' : 'This form is not published'"
    >
      {{
        form.published ? `Respondents see version ${form.version}.` : 'Its link and embeds work once it is.'
      }}
      <template v-if="signIn.canManage" #actions>
        <UiButton small :to="`/forms/${form.id}/build`">Review the draft</UiButton>
      </template>
    </UiNotice>
    <UiNotice v-if="form.requireIdentity" title="This form requires a signed identity">
      Its link and its embeds work only with a token that your backend has signed.
    </UiNotice>
    <NextSteps v-if="signIn.canManage && form.published && !form.closed && form.health === 'no_activity'" />
    <UiSection class="card padded" title="Link" description="A page of its own, to send or post anywhere.">
      <template v-if="signIn.canManage && !form.slug" #actions>
        <UiButton small :to="`/forms/${form.id}/settings?tab=general`">Make it readable</UiButton>
      </template>
      <UiCode :text="link" label="Hosted link" copy="Copy link" />
    </UiSection>
    <EmbedCard v-model:tracking="tracking" />
    <SdkCard :tracking />
  </div>
</template>
