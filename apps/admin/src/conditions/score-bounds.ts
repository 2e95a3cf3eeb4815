import {
  answerFields,
  coreOf,
  hasOptions,
  hasSetting,
  type Field,
  type FormDefinition,
  type Rule,
} from '@waybill/domain';

export interface Bounds {
  least: number;
  most: number;
}

const sum = (numbers: number[]) => Math.round(numbers.reduce((total, each) => total + each, 0) * 1e6) / 1e6;

/** Bounds on what a field adds to the score, counting no answer as 0. Undefined when it gives no points. */
export function pointsBounds(field: Field): Bounds | undefined {
  if (!hasSetting(field, 'points')) return undefined;
  const each = ((hasOptions(field) ? field.options : field.ranges) ?? []).map(({ points = 0 }) => points);
  const earned =
    coreOf(field).kind === 'choices'
      ? [sum(each.filter((points) => points < 0)), sum(each.filter((points) => points > 0))]
      : [0, ...each];
  const totals = [0, ...earned.map((points) => sum([points, field.points ?? 0]))];
  return totals.some(Boolean) ? { least: Math.min(...totals), most: Math.max(...totals) } : undefined;
}

export function scoreBounds(definition: FormDefinition): Bounds {
  const each = answerFields(definition).flatMap((field) => pointsBounds(field) ?? []);
  return { least: sum(each.map(({ least }) => least)), most: sum(each.map(({ most }) => most)) };
}

/** A rule may be well made, and yet ask for a score that nobody can get. */
export function isOutOfReach(rule: Rule, definition: FormDefinition): boolean {
  if (rule.type !== 'score') return false;
  const { least, most } = scoreBounds(definition);
  const { operator, value } = rule;
  const unmet = {
    is: value < least || value > most,
    is_not: value === least && value === most,
    greater_than: value >= most,
    at_least: value > most,
    less_than: value <= least,
    at_most: value < least,
  };
  return unmet[operator];
}

export function boundsWords({ least, most }: Bounds): string {
  return `${least} to ${most}`;
}
