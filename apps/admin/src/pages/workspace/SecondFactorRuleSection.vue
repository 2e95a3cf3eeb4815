<script setup lang="ts">
import { computed } from 'vue';
import { useAction } from '../../composables/useAction';
import { requireSecondFactor, secondFactorRuleQuery } from '../../queries/account';
import { useApiQuery } from '../../queries/useApiQuery';
import { useSignIn } from '../../stores/sign-in';
import { confirm, UiButton, UiDisclosure, UiLoaded, UiNotice, UiSection, UiSwitch } from '../../ui';

const OWN_SETUP = { path: '/account', query: { dialog: 'second-factor', next: '/workspace?tab=settings' } };

const signIn = useSignIn();
const rule = useApiQuery(secondFactorRuleQuery, { every: 15_000 });
const without = computed(() => rule.data?.membersWithout ?? []);
const lacksOwn = computed(() => without.value.some(({ id }) => id === signIn.user?.id));
const howMany = computed(() =>
  without.value.length === 1 ? '1 member has none' : `${without.value.length} members have none`,
);

const change = useAction(async (required: boolean) => {
  const message = `${howMany.value} yet, and can do nothing here before setting one up. API tokens keep working.`;
  const question = { title: 'Require a second factor?', message, action: 'Require it' };
  if (required && without.value.length > 0 && !(await confirm(question))) return;
  await requireSecondFactor(required);
  return required ? 'A second factor is now required' : 'A second factor is no longer required';
});
</script>

<template>
  <UiSection
    class="card padded"
    title="Second factor"
    description="When it is required, a member without one must set it up before they can go on."
  >
    <UiLoaded v-slot="{ data }" :query="rule" what="this setting">
      <UiSwitch
        :model-value="data.required"
        label="Require a second factor"
        :disabled="lacksOwn"
        @update:model-value="change.run"
      />
      <UiNotice v-if="lacksOwn">
        You need one yourself before you can require it.
        <template #actions><UiButton small :to="OWN_SETUP">Set up yours</UiButton></template>
      </UiNotice>
      <p v-if="without.length === 0" class="small muted">Every member has one.</p>
      <UiDisclosure v-else :title="howMany">
        <ul class="members stack tight small">
          <li v-for="{ id, name, email } in without" :key="id">
            {{ name }} <span v-if="name !== email" class="muted">{{ email }}</span>
          </li>
        </ul>
      </UiDisclosure>
    </UiLoaded>
  </UiSection>
</template>

<style scoped>
.members {
  margin: 0;
  padding: 0;
  list-style: none;
  overflow-wrap: anywhere;
}
</style>
