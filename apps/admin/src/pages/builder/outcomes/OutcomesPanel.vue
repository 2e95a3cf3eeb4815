<script setup lang="ts">
import { Plus } from '@lucide/vue';
import { FORM_LIMITS, phrase, type Outcome } from '@waybill/domain';
import { computed } from 'vue';
import { boundsWords, pointsBounds, scoreBounds } from '../../../conditions/score-bounds';
import { plural } from '../../../format/numbers';
import { toast, UiButton, UiNotice, UiSection } from '../../../ui';
import { copyOf } from '../../../edits/copy-of';
import { focusOn, useEditor } from '../editor';
import { allFields, unused } from '../edits/keys';
import { move } from '../edits/structure';
import SortableList from '../parts/SortableList.vue';
import EndingFields from './EndingFields.vue';
import OutcomeCard from './OutcomeCard.vue';

const editor = useEditor();
const outcomes = computed(() => editor.definition.outcomes);
const scoring = computed(() => allFields(editor.definition).filter(pointsBounds));

function insert(index: number, { name, ...rest }: Omit<Outcome, 'id'>) {
  // Never an id used before: a destination's condition on a deleted outcome must not latch on to this one.
  const id = `outcome_${Math.random().toString(36).slice(2, 10)}`;
  const names = new Set(outcomes.value.map((outcome) => outcome.name));
  outcomes.value.splice(index, 0, { ...rest, id, name: unused(name, names, ' ') });
  editor.open = `outcomes.${index}`;
  void focusOn(`${editor.open}.name`);
}

/** The first two are the pair that most forms want. Later ones go before the one that takes everyone else. */
function add() {
  const { length } = outcomes.value;
  const hasFallback = length > 0 && !outcomes.value.at(-1)?.when;
  if (length === 1 && !hasFallback) return insert(1, { name: 'Not qualified' });
  const value = Math.max(Math.ceil(scoreBounds(editor.definition).most / 2), 1);
  insert(hasFallback ? length - 1 : length, {
    name: length === 0 ? 'Qualified' : 'Outcome',
    when: { type: 'score', operator: 'at_least', value },
  });
}

function moveTo(from: number, to: number) {
  if (!outcomes.value[to]) return;
  move(outcomes.value, from, outcomes.value, to);
  editor.open = '';
  editor.announcement = `Moved to place ${to + 1} of ${outcomes.value.length}`;
  void focusOn(`move outcomes.${to}`);
}

async function remove({ name }: Outcome, index: number) {
  if (!(await editor.change(`Delete “${name}”?`, 'Delete', (copy) => copy.outcomes.splice(index, 1)))) return;
  editor.open = '';
  toast(`Deleted “${name}”. Undo brings it back.`);
  await focusOn('add outcome');
}
</script>

<template>
  <div class="stack loose">
    <UiSection
      title="Outcomes"
      description="Sort respondents by score or answers. Each gets the first outcome that applies, and its ending."
    >
      <UiNotice v-if="scoring.length > 0" tone="accent">
        Scores run from {{ boundsWords(scoreBounds(editor.definition)) }}, over
        {{ plural(scoring.length, 'question') }}.
      </UiNotice>
      <UiNotice v-else>
        No question gives points yet. Open a choice, number or rating under Questions to give it some.
      </UiNotice>
      <SortableList v-if="outcomes.length > 0" class="stack tight" group="outcomes" @move="moveTo">
        <OutcomeCard
          v-for="(outcome, index) in outcomes"
          :key="index"
          :model-value="outcome"
          :index
          @move="moveTo(index, index + $event)"
          @duplicate="insert(index + 1, copyOf(outcome))"
          @delete="remove(outcome, index)"
        />
      </SortableList>
      <div v-if="outcomes.length < FORM_LIMITS.outcomes">
        <UiButton name="add outcome" :icon="Plus" @click="add">Add outcome</UiButton>
      </div>
    </UiSection>
    <UiSection
      class="card padded"
      title="Usual ending"
      description="For everyone whose outcome has no ending of its own."
    >
      <EndingFields
        :model-value="editor.definition.ending"
        path="ending"
        :usual-title="phrase(editor.definition, 'thanks')"
        @update:model-value="editor.definition.ending = $event ?? {}"
      />
    </UiSection>
  </div>
</template>
