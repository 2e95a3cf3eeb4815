<script setup lang="ts">
import { useAction } from '../../composables/useAction';
import { updateForm } from '../../queries/forms';
import { useSignIn } from '../../stores/sign-in';
import { UiButton, UiSection } from '../../ui';
import { useCurrentForm } from '../form/current-form';

const signIn = useSignIn();
const { form } = useCurrentForm();

const turn = useAction(async (countVisits: boolean) => {
  await updateForm(form.value.id, { countVisits });
  return countVisits ? 'Visits are counted from now on' : 'Visits are no longer counted';
});
</script>

<template>
  <UiSection
    class="card padded"
    :title="form.countVisits ? 'Visits are counted' : 'Visits are not counted'"
    :description="
      form.countVisits
        ? 'Insights shows views, starts, steps and devices. No cookie, address or third party is used.'
        : 'Insights still sums up responses, but shows no new views, starts, steps or devices.'
    "
  >
    <template v-if="signIn.canManage" #actions>
      <UiButton :busy="turn.busy" @click="turn.run(!form.countVisits)">
        {{ form.countVisits ? 'Turn off' : 'Turn on' }}<span class="sr-only"> counting</span>
      </UiButton>
    </template>
  </UiSection>
</template>
