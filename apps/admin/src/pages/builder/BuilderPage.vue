<script setup lang="ts">
import { draftQuery } from '../../queries/forms';
import { useApiQuery } from '../../queries/useApiQuery';
import { useSignIn } from '../../stores/sign-in';
import { UiLoaded, UiNotice } from '../../ui';
import { useCurrentForm } from '../form/current-form';
import ClosedNotice from './ClosedNotice.vue';
import FormBuilder from './FormBuilder.vue';
import FormPreview from './FormPreview.vue';

const signIn = useSignIn();
const { form } = useCurrentForm();
const draft = useApiQuery(draftQuery(form.value.id));
</script>

<template>
  <ClosedNotice v-if="form.closed" />
  <UiLoaded v-slot="{ data }" :query="draft" what="the draft">
    <FormBuilder v-if="signIn.canManage" :draft="data" />
    <template v-else>
      <UiNotice>
        {{ data.unpublishedChanges ? 'This is the unpublished draft.' : 'This is the published form.' }}
        Owners and managers can edit it.
      </UiNotice>
      <FormPreview :definition="data.definition" />
    </template>
  </UiLoaded>
</template>
