import type { Operator } from '../../form/definition';
import { folded } from '../../form/text';
import type { Comparison } from '../field-type';

export const EQUALITY_OPERATORS: readonly Operator[] = ['is', 'is_not', 'answered', 'not_answered'];

export const CONTAINING_OPERATORS: readonly Operator[] = [
  'is',
  'is_not',
  'contains',
  'not_contains',
  'answered',
  'not_answered',
];

export const ORDERING_OPERATORS: readonly Operator[] = [
  'is',
  'is_not',
  'greater_than',
  'at_least',
  'less_than',
  'at_most',
  'answered',
  'not_answered',
];

export function compareInOrder<Value extends number | string>(
  left: Value,
  operator: Operator,
  right: Value,
): boolean {
  if (operator === 'greater_than') return left > right;
  if (operator === 'at_least') return left >= right;
  if (operator === 'less_than') return left < right;
  if (operator === 'at_most') return left <= right;
  return (left === right) === (operator === 'is');
}

/**
 * Takes every operator, since a destination's condition also meets responses to earlier versions, in which the field
 * may have had another type.
 */
export const compareScalar: Comparison = (given, operator, wanted) => {
  if (operator === 'contains') return given.contains(folded(wanted));
  return operator === 'is'
    ? given.is(folded(wanted))
    : compareInOrder(given.number, operator, Number(wanted));
};
