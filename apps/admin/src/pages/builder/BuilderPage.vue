<script setup lang="ts">
import { History } from '@lucide/vue';
import { ref } from 'vue';
import { draftQuery } from '../../queries/forms';
import { useApiQuery } from '../../queries/useApiQuery';
import { useSignIn } from '../../stores/sign-in';
import { UiButton, UiLoaded, UiNotice } from '../../ui';
import { useCurrentForm } from '../form/current-form';
import ClosedNotice from './ClosedNotice.vue';
import FormBuilder from './FormBuilder.vue';
import FormPreview from './FormPreview.vue';
import VersionHistory from './versions/VersionHistory.vue';

const signIn = useSignIn();
const { form } = useCurrentForm();
const draft = useApiQuery(draftQuery(form.value.id));
const showsVersions = ref(false);

function showVersions() {
  void draft.refetch();
  showsVersions.value = true;
}
</script>

<template>
  <ClosedNotice v-if="form.closed" />
  <UiLoaded v-slot="{ data }" :query="draft" what="the draft">
    <FormBuilder v-if="signIn.canManage" :draft="data" />
    <template v-else>
      <UiNotice>
        {{ data.unpublishedChanges ? 'This is the unpublished draft.' : 'This is the published form.' }}
        Owners and managers can edit it.
        <template v-if="data.version !== null" #actions>
          <UiButton small :icon="History" @click="showVersions">Version history</UiButton>
        </template>
      </UiNotice>
      <VersionHistory v-if="showsVersions" :draft="data" @close="showsVersions = false" />
      <FormPreview :definition="data.definition" />
    </template>
  </UiLoaded>
</template>
