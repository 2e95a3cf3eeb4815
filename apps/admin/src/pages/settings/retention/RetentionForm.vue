<script setup lang="ts">
import { LONGEST_RETENTION_DAYS, type FormRetention } from '@waybill/contracts';
import { useEdits } from '../../../edits/useEdits';
import { plural } from '../../../format/numbers';
import { countExpired, loadRetention, setRetention } from '../../../queries/retention';
import { useSignIn } from '../../../stores/sign-in';
import { readNumber } from '../../../typed-text/readers';
import TypedInput from '../../../typed-text/TypedInput.vue';
import { confirm, UiButton, UiForm } from '../../../ui';
import { isOn, isShorter, sumOf, whatIsRemoved } from './words';

const { formId, stored } = defineProps<{ formId: string; stored: FormRetention }>();

const BOXES = [
  { name: 'days', label: 'Days for responses', hint: 'Empty keeps them.' },
  { name: 'partialDays', label: 'Days for partial responses', hint: 'If they should go sooner.' },
  { name: 'spamDays', label: 'Days for Spam', hint: 'If it should go sooner.' },
] as const;

const signIn = useSignIn();
const read = (text: string) =>
  readNumber(text.replace(/(?<=\d)\s*days?\s*$/i, ''), { min: 1, max: LONGEST_RETENTION_DAYS, whole: true });

const { draft, conflicts, save } = useEdits(stored, {
  valuesOf: ({ days, partialDays, spamDays }) => ({
    days: days ?? undefined,
    partialDays: partialDays ?? undefined,
    spamDays: spamDays ?? undefined,
  }),
  load: () => loadRetention(formId),
  live: () => stored,
});

/** Leaves a save without storing anything, and with the boxes as they were typed. */
class Declined extends Error {}

async function agreesTo(times: FormRetention): Promise<boolean> {
  const expired = await countExpired(formId, times);
  const now = sumOf(expired.removable);
  return confirm({
    title:
      now > 0 ? `Remove ${plural(now, 'response')} now?` : 'Remove responses when they reach their time?',
    message: whatIsRemoved(expired),
    action: now > 0 ? 'Save and remove' : 'Save',
    danger: now > 0,
  });
}

async function submit() {
  try {
    const saved = await save(async (changes, current) => {
      const { days = null, partialDays = null, spamDays = null } = { ...current, ...changes };
      const times = { days, partialDays, spamDays };
      const confirmed = isShorter(current, times);
      if (confirmed && !(await agreesTo(times))) throw new Declined();
      return setRetention(formId, { ...times, confirmed });
    });
    return isOn(saved) ? 'Retention saved' : 'Responses are kept until someone deletes them';
  } catch (error) {
    if (error instanceof Declined) return undefined;
    throw error;
  }
}
</script>

<template>
  <UiForm :submit>
    <div :key="conflicts" class="boxes">
      <TypedInput
        v-for="{ name, label, hint } in BOXES"
        :key="name"
        v-model="draft[name]"
        :name
        :label
        :hint
        :read
        inputmode="numeric"
        :disabled="!signIn.canManage"
      />
    </div>
    <div v-if="signIn.canManage"><UiButton type="submit">Save retention</UiButton></div>
  </UiForm>
</template>

<style scoped>
.boxes {
  display: grid;
  grid-template-columns: repeat(auto-fit, minmax(190px, 1fr));
  align-items: start;
  gap: var(--space-3);
}
</style>
