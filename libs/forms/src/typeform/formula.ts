// Statements about a response, which simplify themselves as they are combined.
import { Refusal } from '@waybill/contracts';
import {
  choicesOf,
  OTHER_VALUE,
  compareInOrder,
  folded,
  type AnswerRule,
  type Field,
  type Operator,
  type ScoreRule,
} from '@waybill/domain';

interface Common {
  /** Equal for formulas that are written alike. */
  id: string;
  /** About how many rules it takes to write. */
  size: number;
}

/** For a question with one answer out of a list. Bit 0 stands for no answer, and the next bits for its choices. */
export type Among = Common & { kind: 'among'; field: Field; choices: string[]; bits: bigint };
export type Test = Common & { kind: 'test'; rule: AnswerRule | ScoreRule };
/** A long formula that counts as one rule, because a hidden field will stand for it. */
export type Named = Common & { kind: 'named'; of: Formula; holds: boolean; number: number };
export type Group = Common & { kind: 'all' | 'any'; parts: Formula[] };
export type Formula = Among | Test | Named | Group;

export const ALWAYS: Formula = { kind: 'all', parts: [], id: 'all()', size: 0 };
export const NEVER: Formula = { kind: 'any', parts: [], id: 'any()', size: 0 };

const everything = (choices: string[]) => (2n << BigInt(choices.length)) - 1n;

function amongBits({ field, choices }: Pick<Among, 'field' | 'choices'>, bits: bigint): Formula {
  if (bits === 0n) return NEVER;
  if (bits === everything(choices)) return ALWAYS;
  const chosen = (bits >> 1n).toString(2).replaceAll('0', '').length;
  const size =
    bits & 1n ? Math.min(chosen + 1, choices.length - chosen) : Math.min(chosen, choices.length - chosen + 1);
  return { kind: 'among', field, choices, bits, size, id: `${field.key}:${bits.toString(32)}` };
}

/** The question has one of the answers that `takes` accepts. */
export function among(field: Field, takes: (value: string) => boolean): Formula {
  const choices = (choicesOf(field) ?? []).map(({ value }) => value);
  if (field.other) choices.push(OTHER_VALUE);
  const digits = choices.map((value) => (takes(value) ? '1' : '0')).reverse();
  return amongBits({ field, choices }, BigInt(`0b${digits.join('')}0`));
}

export function hasOneChoice({ type }: Field): boolean {
  return type === 'single_choice' || type === 'dropdown' || type === 'rating';
}

export function test(rule: AnswerRule | ScoreRule): Formula {
  const key = rule.type === 'answer' ? rule.key : '';
  return { kind: 'test', rule, size: 1, id: JSON.stringify([key, rule.operator, rule.value]) };
}

export function answered(field: Field): Formula {
  return hasOneChoice(field)
    ? among(field, () => true)
    : test({ type: 'answer', key: field.key, operator: 'answered' });
}

export function named(of: Formula, number: number, holds = true): Formula {
  return { kind: 'named', of, holds, number, size: 1, id: `${holds ? '' : '!'}#${number}` };
}

const OPPOSITES = {
  is: 'is_not',
  is_not: 'is',
  contains: 'not_contains',
  not_contains: 'contains',
  answered: 'not_answered',
  not_answered: 'answered',
  greater_than: 'at_most',
  at_most: 'greater_than',
  less_than: 'at_least',
  at_least: 'less_than',
} as const satisfies Record<Operator, Operator>;

const holdsUnanswered = (operator: Operator) => operator === 'is_not' || operator.startsWith('not_');

export function not(formula: Formula): Formula {
  switch (formula.kind) {
    case 'all':
      return any(...formula.parts.map(not));
    case 'any':
      return all(...formula.parts.map(not));
    case 'among':
      return amongBits(formula, everything(formula.choices) ^ formula.bits);
    case 'named':
      return named(formula.of, formula.number, !formula.holds);
    case 'test': {
      const { rule } = formula;
      if (rule.type === 'score') return test({ ...rule, operator: OPPOSITES[rule.operator] });
      const operator = OPPOSITES[rule.operator];
      const opposite = test({ ...rule, operator });
      // No answer is neither above nor below a number.
      return holdsUnanswered(operator) || holdsUnanswered(rule.operator)
        ? opposite
        : any(opposite, test({ type: 'answer', key: rule.key, operator: 'not_answered' }));
    }
  }
}

export function isGroup(formula: Formula): formula is Group {
  return 'parts' in formula;
}

/** Rules about different subjects say nothing about each other. */
function subjectOf(formula: Formula): string {
  if (formula.kind === 'among') return formula.field.key;
  if (formula.kind === 'named') return `#${formula.number}`;
  return formula.kind === 'test' && formula.rule.type === 'answer' ? formula.rule.key : '';
}

/** What `rule` comes to where `fact` has that truth, if that decides it. */
function decide(rule: Formula, fact: Formula, truth: boolean): boolean | undefined {
  if (rule.id === fact.id) return truth;
  if (rule.kind === 'named' && fact.kind === 'named') return !truth;
  if (rule.kind === 'among' && fact.kind === 'among') {
    const possible = truth ? fact.bits : everything(fact.choices) ^ fact.bits;
    return (possible & rule.bits) === 0n ? false : (possible & ~rule.bits) === 0n ? true : undefined;
  }
  if (rule.kind !== 'test' || fact.kind !== 'test') return undefined;
  const [asked, known] = [rule.rule, fact.rule];
  if (typeof asked.value === 'number' && typeof known.value === 'number') {
    // One number from each stretch that the two mark off stands for all of it.
    const [a, b] = [asked.value, known.value];
    const cases = [-Infinity, a, (a + b) / 2, b, Infinity, ...(asked.type === 'score' ? [] : [undefined])];
    const holds = (operator: Operator, value: number, given?: number) =>
      given === undefined ? holdsUnanswered(operator) : compareInOrder(given, operator, value);
    const verdicts = new Set(
      cases
        .filter((given) => holds(known.operator, b, given) === truth)
        .map((given) => holds(asked.operator, a, given)),
    );
    return verdicts.size === 1 ? verdicts.has(true) : undefined;
  }
  const isOpposite = asked.operator === OPPOSITES[known.operator] && asked.value === known.value;
  if (isOpposite && (truth || holdsUnanswered(asked.operator) || holdsUnanswered(known.operator)))
    return !truth;
  const is = (operator: Operator) => known.operator === (truth ? operator : OPPOSITES[operator]);
  if (is('not_answered')) return holdsUnanswered(asked.operator);
  if (asked.operator.endsWith('answered'))
    return holdsUnanswered(known.operator) === truth ? undefined : asked.operator === 'answered';
  if (is('is') && (asked.operator === 'is' || asked.operator === 'is_not'))
    return (folded(asked.value ?? '') === folded(known.value ?? '')) === (asked.operator === 'is');
  return undefined;
}

/** The formula with each rule replaced by what `change` gives for it. */
export function mapRules(formula: Formula, change: (rule: Formula) => Formula): Formula {
  if (!isGroup(formula)) return change(formula);
  const parts = formula.parts.map((part) => mapRules(part, change));
  return parts.every((part, index) => part === formula.parts[index]) ? formula : combine(formula.kind, parts);
}

/** Against more facts than this about one subject a rule is not compared, which would take quadratic time. */
const MOST_FACTS = 20;
const MOST_RULES = 6000;

function combine(kind: Group['kind'], given: Formula[]): Formula {
  // The other parts of an `all` matter only where a part holds, and those of an `any` only where it does not.
  const truth = kind === 'all';
  const [neutral, decisive] = truth ? [ALWAYS, NEVER] : [NEVER, ALWAYS];
  if (given.reduce((sum, part) => sum + (isGroup(part) ? part.size : 1), 0) > MOST_RULES)
    throw new Refusal(
      400,
      `This Typeform’s logic makes a condition of over ${MOST_RULES} rules. Split it into smaller forms.`,
    );
  const distinct = new Map<string, Formula>();
  for (const part of given.flatMap((each) => (each.kind === kind ? each.parts : [each]))) {
    const place = part.kind === 'among' ? part.field.key : part.id;
    const twin = distinct.get(place);
    const merged =
      part.kind === 'among' && twin?.kind === 'among'
        ? amongBits(part, truth ? part.bits & twin.bits : part.bits | twin.bits)
        : part;
    if (merged === decisive) return decisive;
    distinct.set(place, merged);
  }

  const facts = new Map<string, Formula[]>();
  for (const part of distinct.values()) {
    const known = facts.get(subjectOf(part)) ?? [];
    if (!isGroup(part) && known.length < MOST_FACTS) facts.set(subjectOf(part), [...known, part]);
  }
  const settle = (rule: Formula, self: Formula) => {
    for (const fact of facts.get(subjectOf(rule)) ?? []) {
      const verdict = fact === self ? undefined : decide(rule, fact, truth);
      if (verdict !== undefined) return verdict ? ALWAYS : NEVER;
    }
    return rule;
  };
  const before = [...distinct.values()];
  const parts = before.map((part) => {
    const settled = mapRules(part, (rule) => settle(rule, part));
    // Two rules that say the same must not each be dropped for the other.
    if (settled !== part && !isGroup(part))
      facts.set(subjectOf(part), facts.get(subjectOf(part))?.filter((fact) => fact !== part) ?? []);
    return settled;
  });
  if (parts.some((part, index) => part !== before[index])) return combine(kind, parts);
  if (parts.length < 2) return parts[0] ?? neutral;
  const size = parts.reduce((sum, part) => sum + part.size, 0);
  return { kind, parts, size, id: `${kind}(${parts.map(({ id }) => id).join()})` };
}

export const all = (...parts: Formula[]): Formula => combine('all', parts);
export const any = (...parts: Formula[]): Formula => combine('any', parts);

/** What it comes to for a respondent who answered none of those questions. */
export function unanswered(formula: Formula, isAbsent: (key: string) => boolean): Formula {
  return mapRules(formula, (rule) => {
    if (rule.kind === 'among' && isAbsent(rule.field.key)) return rule.bits & 1n ? ALWAYS : NEVER;
    if (rule.kind !== 'test' || rule.rule.type === 'score' || !isAbsent(rule.rule.key)) return rule;
    return holdsUnanswered(rule.rule.operator) ? ALWAYS : NEVER;
  });
}

export function rulesOf(formula: Formula): Formula[] {
  return isGroup(formula) ? formula.parts.flatMap(rulesOf) : [formula];
}

export function scoreRuleOf(formula: Formula): ScoreRule | undefined {
  return formula.kind === 'test' && formula.rule.type === 'score' ? formula.rule : undefined;
}
