<script setup lang="ts">
import { useRouter } from 'vue-router';
import { api } from '../../api/client';
import { useAction } from '../../composables/useAction';
import { useEdits } from '../../edits/useEdits';
import { plural } from '../../format/numbers';
import { updateForm, type FormChanges } from '../../queries/forms';
import { useSignIn } from '../../stores/sign-in';
import { UiButton, UiForm, UiInput, UiSection } from '../../ui';
import { useCurrentForm } from '../form/current-form';
import { useDeleteForm } from '../form/useDeleteForm';
import AccessSection from './access/AccessSection.vue';
import ContinueLaterSetting from './ContinueLaterSetting.vue';
import CountingSetting from './CountingSetting.vue';
import IdentitySection from './IdentitySection.vue';
import MovedFromSection from './MovedFromSection.vue';
import FileLinksSetting from './FileLinksSetting.vue';
import ProofOfWorkSetting from './ProofOfWorkSetting.vue';
import RetentionSection from './retention/RetentionSection.vue';
import SlugSetting from './SlugSetting.vue';

const signIn = useSignIn();
const router = useRouter();
const { form } = useCurrentForm();
const { id } = form.value;
const load = () => api.get('/api/v1/forms/{id}', { path: { id } });
const update = (changes: FormChanges) => updateForm(id, changes);

const { draft: details, save: saveDetails } = useEdits(form.value, {
  valuesOf: ({ name, notificationEmail }) => ({ name, notificationEmail: notificationEmail ?? '' }),
  load,
  live: () => form.value,
});
async function submitDetails() {
  await saveDetails(update);
  return 'Saved';
}

const { draft: sites, save: saveSites } = useEdits(form.value, {
  valuesOf: ({ allowedOrigins }) => ({ allowedOrigins: allowedOrigins.join('\n') }),
  load,
  live: () => form.value,
});
async function submitSites() {
  const { allowedOrigins } = await saveSites(update);
  return allowedOrigins.length > 0
    ? `Allowed ${plural(allowedOrigins.length, 'site')}`
    : 'Any site is allowed';
}

const setClosed = useAction(async (closed: boolean) => {
  await update({ closed });
  return closed ? 'Form closed' : 'Form reopened';
});
const remove = useDeleteForm(() => router.push('/forms'));
</script>

<template>
  <div class="general stack">
    <UiSection class="card padded" title="Details">
      <UiForm :submit="submitDetails">
        <UiInput v-model="details.name" name="name" label="Name" :disabled="!signIn.canManage" />
        <UiInput
          v-model="details.notificationEmail"
          name="notificationEmail"
          label="Notification address"
          type="email"
          hint="Gets an alert when this form's deliveries fail. Without one, the workspace's owner does."
          :disabled="!signIn.canManage"
          optional
        />
        <div v-if="signIn.canManage"><UiButton type="submit" variant="primary">Save</UiButton></div>
      </UiForm>
    </UiSection>
    <AccessSection />
    <SlugSetting />
    <UiSection
      class="card padded"
      title="Allowed sites"
      description="Leave this empty to allow any site. With a list, the form does not load elsewhere, and a response posted from elsewhere goes to Spam. Its own link always works."
    >
      <UiForm :submit="submitSites">
        <UiInput
          v-model="sites.allowedOrigins"
          name="allowedOrigins"
          label="Sites"
          :rows="3"
          hint="One on each line. example.com and www.example.com are two sites."
          autocapitalize="off"
          spellcheck="false"
          :disabled="!signIn.canManage"
          optional
        />
        <div v-if="signIn.canManage"><UiButton type="submit">Save sites</UiButton></div>
      </UiForm>
    </UiSection>
    <ProofOfWorkSetting />
    <IdentitySection />
    <ContinueLaterSetting />
    <CountingSetting />
    <MovedFromSection />
    <FileLinksSetting />
    <RetentionSection />
    <template v-if="signIn.canManage">
      <UiSection
        class="card padded"
        :title="form.closed ? 'This form is closed' : 'Close this form'"
        description="A closed form takes no new responses. Queued deliveries still go out."
      >
        <template #actions>
          <UiButton :busy="setClosed.busy" @click="setClosed.run(!form.closed)">
            {{ form.closed ? 'Reopen form' : 'Close form' }}
          </UiButton>
        </template>
      </UiSection>
      <UiSection
        class="card padded"
        title="Delete this form"
        description="Its responses and delivery history go with it."
      >
        <template #actions>
          <UiButton variant="danger" :busy="remove.busy" @click="remove.run(form)">Delete form</UiButton>
        </template>
      </UiSection>
    </template>
  </div>
</template>

<style scoped>
.general {
  max-width: 720px;
}
</style>
