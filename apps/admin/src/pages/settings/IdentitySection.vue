<script setup lang="ts">
import { computed, ref } from 'vue';
import { api } from '../../api/client';
import { useEdits } from '../../edits/useEdits';
import { updateForm } from '../../queries/forms';
import { identityKeysQuery } from '../../queries/identity-keys';
import { useApiQuery } from '../../queries/useApiQuery';
import { useSignIn } from '../../stores/sign-in';
import { UiButton, UiCheckbox, UiCode, UiDisclosure, UiForm, UiNotice, UiSection } from '../../ui';
import { useCurrentForm } from '../form/current-form';

const signIn = useSignIn();
const { form } = useCurrentForm();
const { id } = form.value;

const wasOpened = ref(form.value.requireIdentity || form.value.onePerRespondent);
const isOpen = computed(() => wasOpened.value || form.value.requireIdentity || form.value.onePerRespondent);
const identityKeys = useApiQuery(() => (isOpen.value ? identityKeysQuery : undefined), { every: 15_000 });

const { draft, save } = useEdits(form.value, {
  valuesOf: ({ requireIdentity, onePerRespondent }) => ({ requireIdentity, onePerRespondent }),
  load: () => api.get('/api/v1/forms/{id}', { path: { id } }),
  live: () => form.value,
});
async function submit() {
  wasOpened.value = true;
  await save((changes) => updateForm(id, changes));
  return 'Saved';
}

const SNIPPET = `import { signIdentity } from '@waybill/sdk/server';

const identity = await signIdentity(
  { id: user.id, email: user.email, name: user.name },
  { key: process.env.WAYBILL_IDENTITY_KEY },
);`;
</script>

<template>
  <UiSection
    v-if="isOpen || signIn.canManage"
    class="card padded"
    title="Signed identity"
    description="For a form inside your product: your backend says who is answering."
  >
    <template v-if="!isOpen" #actions>
      <UiButton @click="wasOpened = true">Set up<span class="sr-only"> signed identity</span></UiButton>
    </template>
    <template v-if="isOpen">
      <UiForm :submit>
        <UiCheckbox
          v-model="draft.requireIdentity"
          label="Require a signed identity"
          hint="A submission without one is refused, also at the form's own link."
          :disabled="!signIn.canManage"
        />
        <UiCheckbox
          v-model="draft.onePerRespondent"
          label="One response per person"
          :hint="`Earlier signed responses count, and deleting one lets its respondent answer again.${draft.requireIdentity ? '' : ' Unsigned responses are not limited.'}`"
          :disabled="!signIn.canManage"
        />
        <UiNotice
          v-if="identityKeys.data?.length === 0"
          :tone="draft.requireIdentity ? 'warning' : 'neutral'"
          title="The workspace has no identity key"
        >
          {{
            draft.requireIdentity
              ? 'Until it has one, this form refuses every submission.'
              : 'Your backend needs one to sign with.'
          }}
          <template v-if="signIn.canManage" #actions>
            <UiButton small to="/workspace?tab=identity&dialog=new-key">Add a key</UiButton>
          </template>
        </UiNotice>
        <div v-if="signIn.canManage"><UiButton type="submit">Save identity</UiButton></div>
      </UiForm>
      <UiDisclosure title="How to sign">
        <UiCode :text="SNIPPET" label="Code that signs an identity" copy="Copy code" />
        <p class="small muted">
          In another language, sign a JWT with HS256 and the claims <code>sub</code> and <code>exp</code>.
          Give it to the widget or the SDK as <code>identity</code>, or post it as <code>_identity</code>.
        </p>
      </UiDisclosure>
    </template>
  </UiSection>
</template>
