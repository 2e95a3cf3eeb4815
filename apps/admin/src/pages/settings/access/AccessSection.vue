<script setup lang="ts">
import { computed, ref, watch } from 'vue';
import { formAccessQuery } from '../../../queries/form-access';
import { membersQuery } from '../../../queries/members';
import { useApiQuery } from '../../../queries/useApiQuery';
import { useSignIn } from '../../../stores/sign-in';
import { UiButton, UiLoaded, UiSection } from '../../../ui';
import { useCurrentForm } from '../../form/current-form';
import AccessEditor from './AccessEditor.vue';

const signIn = useSignIn();
const { form } = useCurrentForm();

const asked = ref(false);
const isOpen = computed(() => asked.value || form.value.restricted);
const access = useApiQuery(() => (isOpen.value ? formAccessQuery(form.value.id) : undefined), {
  every: 15_000,
});
const members = useApiQuery(() => (isOpen.value ? membersQuery : undefined), { every: 15_000 });
watch(
  () => form.value.restricted,
  () => (asked.value = false),
);
</script>

<template>
  <UiSection
    v-if="isOpen || signIn.canManage"
    class="card padded"
    title="Who can open this form"
    :description="
      form.restricted
        ? 'Other members, and their API tokens, see nothing of it. Respondents can fill it in as usual.'
        : 'Everyone in this workspace can open it and read its responses.'
    "
  >
    <template v-if="!isOpen" #actions>
      <UiButton @click="asked = true">Restrict<span class="sr-only"> this form</span></UiButton>
    </template>
    <UiLoaded v-if="isOpen" v-slot="{ data: stored }" :query="access" what="who can open it">
      <UiLoaded v-slot="{ data: team }" :query="members" what="the members">
        <AccessEditor :access="stored" :members="team" @cancel="asked = false" />
      </UiLoaded>
    </UiLoaded>
  </UiSection>
</template>
