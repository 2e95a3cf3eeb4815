<script setup lang="ts">
import { X } from '@lucide/vue';
import { answerFields, conditionProblems, type Operator, type Rule } from '@waybill/domain';
import { computed, useId } from 'vue';
import { unreadableAt } from '../typed-text/unreadable';
import { UiButton, UiSelect } from '../ui';
import { boundsWords, isOutOfReach, scoreBounds } from './score-bounds';
import { operatorsOf, subjectOf, subjectsIn, withOperator, withValue, type Scope } from './rules';
import RuleValue from './RuleValue.vue';
import { fieldName, operatorWords, takesValue } from './words';

const { rule, scope } = defineProps<{ rule: Rule; scope: Scope }>();
const emit = defineEmits<{ change: [rule: Rule | undefined] }>();
const id = useId();

const field = computed(() =>
  answerFields(scope.definition).find(({ key }) => rule.type === 'answer' && key === rule.key),
);
const problem = computed(() => {
  const unreadable = unreadableAt(rule, 'value');
  return unreadable
    ? { path: ['value'], message: unreadable.problem }
    : conditionProblems(rule, scope.definition, scope)[0];
});

const subjects = computed(() => {
  const offered = subjectsIn(scope);
  if (offered.some(({ value }) => value === subjectOf(rule))) return offered;
  const label = field.value
    ? fieldName(field.value)
    : `Removed: ${rule.type === 'answer' ? rule.key : rule.type}`;
  return [{ value: subjectOf(rule), label, rule, disabled: true }, ...offered];
});
const operators = computed(() =>
  operatorsOf(rule, field.value).map((value) => ({ value, label: operatorWords(value, field.value) })),
);

function markIfAtFault(...members: string[]) {
  const atFault = members.includes(String(problem.value?.path[0]));
  return atFault ? { 'aria-invalid': true, 'aria-describedby': id } : {};
}

function setOperator(operator: Operator = rule.operator) {
  emit(
    'change',
    rule.type === 'answer' ? withOperator(rule, operator, field.value) : ({ ...rule, operator } as Rule),
  );
}

function setSubject(chosen?: string) {
  const subject = subjects.value.find(({ value }) => value === chosen);
  emit('change', subject && { ...subject.rule });
}
</script>

<template>
  <div class="rule">
    <div class="parts">
      <div class="subject">
        <UiSelect
          :model-value="subjectOf(rule)"
          label="What to test"
          hide-label
          :options="subjects"
          v-bind="markIfAtFault('key', 'type')"
          @update:model-value="setSubject"
        />
      </div>
      <UiSelect
        :model-value="rule.operator"
        label="Comparison"
        hide-label
        :options="operators"
        v-bind="markIfAtFault('operator')"
        @update:model-value="setOperator"
      />
      <RuleValue
        v-if="takesValue(rule.operator)"
        :rule
        :field
        :definition="scope.definition"
        v-bind="markIfAtFault('value')"
        @change="emit('change', withValue(rule, $event))"
      />
    </div>
    <UiButton variant="ghost" :icon="X" label="Remove rule" @click="emit('change', undefined)" />
    <p v-if="problem" :id class="problem small">{{ problem.message }}</p>
    <p v-else-if="isOutOfReach(rule, scope.definition)" class="problem doubt small">
      This never holds: scores run from {{ boundsWords(scoreBounds(scope.definition)) }}.
    </p>
  </div>
</template>

<style scoped>
.rule {
  display: grid;
  grid-template-columns: minmax(0, 1fr) auto;
  gap: var(--space-1);
}

.parts {
  display: flex;
  flex-wrap: wrap;
  gap: 6px;

  > * {
    flex: 1 1 100px;
    min-width: 0;
  }

  > .subject {
    flex: 1.4 1 150px;
  }
}

.problem {
  grid-column: 1 / -1;
  color: var(--danger);
}

.doubt {
  color: var(--warning);
}
</style>
