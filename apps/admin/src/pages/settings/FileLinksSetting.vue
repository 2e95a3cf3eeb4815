<script setup lang="ts">
import { answerFields, takesFiles } from '@waybill/domain';
import { computed } from 'vue';
import { api } from '../../api/client';
import { useEdits } from '../../edits/useEdits';
import { updateForm } from '../../queries/forms';
import { useSignIn } from '../../stores/sign-in';
import { UiButton, UiForm, UiRadioCards, UiSection } from '../../ui';
import { useCurrentForm } from '../form/current-form';

const CHOICES = [
  {
    value: 'members',
    label: 'Members only',
    hint: 'Members who can open this form, and their API tokens that may read.',
  },
  {
    value: 'anyone',
    label: 'Anyone with the link',
    hint: 'Also whoever a link is forwarded to. Links cannot be guessed.',
  },
] as const;

const signIn = useSignIn();
const { form } = useCurrentForm();
const { id } = form.value;
const matters = computed(
  () => form.value.fileLinks === 'anyone' || answerFields(form.value.definition).some(takesFiles),
);

const { draft, save } = useEdits(form.value, {
  valuesOf: ({ fileLinks }) => ({ fileLinks }),
  load: () => api.get('/api/v1/forms/{id}', { path: { id } }),
  live: () => form.value,
});
async function submit() {
  const { fileLinks } = await save((changes) => updateForm(id, changes));
  return fileLinks === 'anyone' ? 'Anyone with a link can open its file' : 'Only members can open files';
}
</script>

<template>
  <UiSection
    v-if="matters"
    class="card padded"
    title="Links to files"
    description="Destinations and exports get a link to each uploaded file. A change here also applies to the links that were already sent."
  >
    <UiForm :submit>
      <fieldset :disabled="!signIn.canManage" role="none">
        <UiRadioCards
          v-model="draft.fileLinks"
          name="fileLinks"
          label="Who can open them"
          :options="CHOICES"
        />
      </fieldset>
      <div v-if="signIn.canManage"><UiButton type="submit">Save links</UiButton></div>
    </UiForm>
  </UiSection>
</template>

<style scoped>
fieldset {
  min-width: 0;
  margin: 0;
  padding: 0;
  border: 0;
}
</style>
