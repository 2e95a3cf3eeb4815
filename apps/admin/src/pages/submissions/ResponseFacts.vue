<script setup lang="ts">
import type { SubmissionDetail } from '@waybill/contracts';
import {
  answerOf,
  ATTRIBUTION_DETAILS,
  filesIn,
  languageName,
  strayLabel,
  visitValues,
} from '@waybill/domain';
import { computed } from 'vue';
import { exactTime } from '../../format/time';
import { useSignIn } from '../../stores/sign-in';
import { UiNotice } from '../../ui';
import ResponseFiles from './ResponseFiles.vue';

const { response, scored } = defineProps<{ response: SubmissionDetail; scored?: boolean }>();
const signIn = useSignIn();
const filesUnder = (key: string) => filesIn(answerOf(response.answers, key));

const facts = computed(() => {
  const { phase, createdAt, submittedAt, score, outcome, formVersion, utm, id } = response;
  const [received, updated] = [createdAt, submittedAt].map((at) => exactTime(at, signIn.timeZone));
  return [
    ['Phase', phase === 'partial' ? 'Partial: the respondent has not finished' : 'Complete'],
    ['Received', received],
    ['Updated', updated !== received && updated],
    ['Imported', response.importedAt && exactTime(response.importedAt, signIn.timeZone)],
    ['Score', scored && String(score)],
    ['Outcome', outcome],
    ['Language', response.language && `${languageName(response.language, 'en')} (${response.language})`],
    ...visitValues(response, ATTRIBUTION_DETAILS).map(({ label, value }) => [label, value]),
    ...Object.entries(utm).map(([name, value]) => [strayLabel(name), value]),
    ['Form version', String(formVersion)],
    ['Response ID', id],
  ].filter(([, text]) => text);
});
</script>

<!-- The slot goes between the answers and the details. -->
<template>
  <section class="stack">
    <h3 class="sr-only">Answers</h3>
    <dl class="answers stack">
      <div v-for="{ key, label, text, declared } in response.lines" :key>
        <dt class="small muted">
          <bdi>{{ label }}</bdi><i v-if="!declared && label === key"> · not a field of the form</i>
        </dt>
        <dd v-if="filesUnder(key).length > 0"><ResponseFiles :files="filesUnder(key)" /></dd>
        <dd v-else-if="text" v-text="text" />
        <dd v-else class="muted">No answer</dd>
      </div>
      <div v-if="response.honeypot">
        <dt class="small muted">Spam trap<i> · hidden from people, and never delivered</i></dt>
        <dd v-text="response.honeypot" />
      </div>
    </dl>
  </section>
  <UiNotice v-if="response.importedAt">
    Imported from a file. It goes to a destination only when someone sends it, with Re-send or “Send past
    responses”.
  </UiNotice>
  <slot />
  <section class="stack tight">
    <h3>Details</h3>
    <dl class="facts small">
      <template v-for="([name, text], i) in facts" :key="i">
        <dt class="muted">{{ name }}</dt>
        <dd>{{ text }}</dd>
      </template>
    </dl>
  </section>
</template>

<style scoped>
dl {
  overflow-wrap: anywhere;
}

.answers {
  --gap: var(--space-3);

  dd {
    white-space: pre-wrap;
    unicode-bidi: plaintext;
  }
}

.facts {
  display: grid;
  grid-template-columns: 110px minmax(0, 1fr);
  gap: 6px var(--space-3);
}
</style>
