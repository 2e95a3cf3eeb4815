// Writes formulas as conditions within a form's limits. What does not fit is given to a hidden field, which has an
// answer exactly when its own condition holds, and so can be tested with one rule.
import {
  compareInOrder,
  FORM_LIMITS,
  type Condition,
  type ConditionGroup,
  type Field,
  type Operator,
} from '@waybill/domain';

import {
  all,
  ALWAYS,
  any,
  mapRules,
  NEVER,
  rulesOf,
  scoreRuleOf,
  test,
  type Among,
  type Formula,
} from './formula';
import type { Names } from './text';

const { conditionDepth, conditionsInGroup } = FORM_LIMITS;

function group(type: ConditionGroup['type'], parts: Condition[]): Condition {
  let conditions = parts.flatMap((part) => (part.type === type ? part.conditions : [part]));
  while (conditions.length > conditionsInGroup) {
    const whole = conditions;
    conditions = Array.from({ length: Math.ceil(whole.length / conditionsInGroup) }, (_, index) => ({
      type,
      conditions: whole.slice(index * conditionsInGroup, (index + 1) * conditionsInGroup),
    }));
  }
  return conditions.length === 1 && conditions[0] ? conditions[0] : { type, conditions };
}

function amongCondition({ field, choices, bits }: Among): Condition {
  const isRating = field.type === 'rating';
  const rule = (operator: Operator, value?: string): Condition => ({
    type: 'answer',
    key: field.key,
    operator,
    ...(value !== undefined && { value: isRating ? Number(value) : value }),
  });
  const isTaken = (_: string, index: number) => Boolean((bits >> BigInt(index + 1)) & 1n);
  const [taken, others] = [choices.filter(isTaken), choices.filter((value, index) => !isTaken(value, index))];
  const [orNone, andSome] = bits & 1n ? [[rule('not_answered')], []] : [[], [rule('answered')]];
  if (isRating && taken.length > 1 && others.length > 0) {
    if (choices.slice(0, taken.length).every(isTaken))
      return group('any', [rule('at_most', taken.at(-1)), ...orNone]);
    if (!choices.slice(0, others.length).some(isTaken))
      return group('any', [rule('at_least', taken[0]), ...orNone]);
  }
  return taken.length + orNone.length <= others.length + andSome.length
    ? group('any', [...taken.map((value) => rule('is', value)), ...orNone])
    : group('all', [...andSome, ...others.map((value) => rule('is_not', value))]);
}

const depthOf = (condition: Condition): number =>
  'conditions' in condition ? 1 + Math.max(...condition.conditions.map(depthOf)) : 0;

/** The same formula with the score tested only at its top, since a hidden field's condition cannot test it. */
function scoreFirst(formula: Formula): Formula {
  const marks = [...new Set(rulesOf(formula).flatMap((rule) => scoreRuleOf(rule)?.value ?? []))].sort(
    (a, b) => a - b,
  );
  const score = (operator: 'is' | 'greater_than' | 'less_than', value?: number) =>
    value === undefined ? ALWAYS : test({ type: 'score', operator, value });
  const at = (total: number) =>
    mapRules(formula, (part) => {
      const rule = scoreRuleOf(part);
      return !rule ? part : compareInOrder(total, rule.operator, rule.value) ? ALWAYS : NEVER;
    });
  const cases = [undefined, ...marks].flatMap((low, index) => {
    const high = marks[index];
    const between = low === undefined ? -Infinity : high === undefined ? Infinity : (low + high) / 2;
    const range = all(score('greater_than', low), score('less_than', high), at(between));
    return low === undefined ? [range] : [all(score('is', low), at(low)), range];
  });
  return any(...cases);
}

export class ConditionWriter {
  private readonly helpers = new Map<string, Field>();
  private readonly namedKeys = new Map<number, string>();

  /** `place` puts a hidden field into the form, after every field so far. */
  constructor(
    private readonly keys: Names,
    private readonly place: (helper: Field) => void,
  ) {}

  /** For a formula that is neither always nor never true. */
  write(formula: Formula): Condition {
    const direct = this.spell(formula);
    if (depthOf(direct) <= conditionDepth) return direct;
    return this.fit(rulesOf(formula).some(scoreRuleOf) ? this.spell(scoreFirst(formula)) : direct);
  }

  /** A hidden field that has an answer when the condition holds, or always. */
  helper(showIf: Condition | undefined, key: string, label: string): Field {
    const id = JSON.stringify([key, showIf]);
    let field = this.helpers.get(id);
    if (!field) {
      field = {
        key: this.keys.claim(key),
        type: 'hidden',
        label,
        defaultValue: 'yes',
        prefill: false,
        showIf,
      };
      this.helpers.set(id, field);
      this.place(field);
    }
    return field;
  }

  private keyFor(condition: Condition): string {
    const field = this.helper(condition, 'logic_helper', '');
    field.label ||= field.key.replace('l', 'L').replaceAll('_', ' ');
    return field.key;
  }

  private spell(formula: Formula): Condition {
    if (formula.kind === 'test') return formula.rule;
    if (formula.kind === 'among') return amongCondition(formula);
    if (formula.kind !== 'named')
      return group(
        formula.kind,
        formula.parts.map((part) => this.spell(part)),
      );
    const key = this.namedKeys.get(formula.number) ?? this.keyFor(this.write(formula.of));
    this.namedKeys.set(formula.number, key);
    return { type: 'answer', key, operator: formula.holds ? 'answered' : 'not_answered' };
  }

  /** Gives away the largest parts that it can, so that one hidden field does the work of several. */
  private fit(condition: Condition, depth: number = conditionDepth): Condition {
    if (!('conditions' in condition) || depthOf(condition) <= depth) return condition;
    const testsScore = (part: Condition): boolean =>
      'conditions' in part ? part.conditions.some(testsScore) : part.type === 'score';
    if (depth <= 1 && !testsScore(condition))
      return { type: 'answer', key: this.keyFor(this.fit(condition)), operator: 'answered' };
    return { ...condition, conditions: condition.conditions.map((part) => this.fit(part, depth - 1)) };
  }
}
