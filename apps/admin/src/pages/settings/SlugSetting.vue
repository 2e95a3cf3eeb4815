<script setup lang="ts">
import { LONGEST_SLUG } from '@waybill/contracts';
import { computed } from 'vue';
import { api } from '../../api/client';
import { useEdits } from '../../edits/useEdits';
import { updateForm } from '../../queries/forms';
import { useSignIn } from '../../stores/sign-in';
import { UiButton, UiForm, UiInput, UiSection } from '../../ui';
import { useCurrentForm } from '../form/current-form';
import { slugFrom } from './slug-from';

const signIn = useSignIn();
const { form } = useCurrentForm();
const { id } = form.value;

const { draft, save } = useEdits(form.value, {
  valuesOf: ({ slug }) => ({ slug: slug ?? '' }),
  load: () => api.get('/api/v1/forms/{id}', { path: { id } }),
  live: () => form.value,
});
const typed = computed(() => draft.value.slug.trim().toLowerCase());
const meant = computed(() => slugFrom(typed.value));

const advice = computed(() => {
  if (typed.value === meant.value) return undefined;
  if (typed.value.length > LONGEST_SLUG && meant.value && typed.value.startsWith(meant.value))
    return `A slug has at most ${LONGEST_SLUG} characters.`;
  return meant.value
    ? `A slug is only the end of the link, in letters, digits and hyphens. Type “${meant.value}”.`
    : 'Type a few words in the letters a to z, joined by hyphens, like “demo-request”.';
});
const hint = computed(() => {
  const { slug } = form.value;
  if (meant.value === (slug ?? '') || advice.value) return `The link is ${signIn.publicUrl}/f/${slug ?? id}`;
  return `The link will be ${signIn.publicUrl}/f/${meant.value || id}`;
});

async function submit() {
  const former = form.value.slug;
  const { slug } = await save((changes) => updateForm(id, changes));
  return former && former !== slug ? `Saved. Links with “${former}” still lead here.` : 'Saved';
}
</script>

<template>
  <UiSection
    class="slug card padded"
    title="Readable link"
    description="A slug stands for the form’s ID in its link, in embeds and in code. Links with the ID or an earlier slug keep working."
  >
    <UiForm :submit>
      <UiInput
        v-model="draft.slug"
        name="slug"
        label="Slug"
        :placeholder="slugFrom(form.name)"
        :hint
        :check="() => advice"
        autocapitalize="off"
        autocomplete="off"
        spellcheck="false"
        :disabled="!signIn.canManage"
        optional
      />
      <div v-if="signIn.canManage" class="row wrap">
        <UiButton type="submit">Save slug</UiButton>
        <UiButton
          v-show="advice && meant"
          class="suggestion"
          type="submit"
          variant="ghost"
          @click="draft.slug = meant"
        >
          <span class="truncate">Save as “{{ meant }}”</span>
        </UiButton>
      </div>
    </UiForm>
  </UiSection>
</template>

<style scoped>
.slug {
  overflow-wrap: anywhere;
}

.suggestion {
  max-width: 100%;
}
</style>
