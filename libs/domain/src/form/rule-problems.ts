import { parseWithRules } from './answer-rules';
import type { Field, FormDefinition } from './definition';
import { isRuleDomain } from './domains';
import { usesDomains, usesLength, usesPattern } from './field-rules';
import { ANSWER_LENGTH } from './limits';
import { ruleTools } from './rule-tools';
import { OTHER_VALUE, takesOther } from './other-choice';
import { parseAnswer } from './parse-answer';
import { patternSize } from './pattern-size';
import { problemAt, under, type DefinitionProblem } from './problems';
import { RULE_LIMITS } from './rule-limits';
import { excerpt, folded } from './text';

type Problems = Generator<DefinitionProblem>;

/** What is wrong with the rules of a form's fields. `loadRuleTools` comes first, or a pattern's syntax goes unchecked. */
export function* ruleProblems({ steps, language }: FormDefinition): Problems {
  const room = { domains: RULE_LIMITS.domains as number, patternSize: RULE_LIMITS.patternSize as number };
  for (const [stepIndex, { fields }] of steps.entries()) {
    for (const [index, field] of fields.entries()) {
      const own = [
        ...lengthProblems(field),
        ...domainProblems(field, room),
        ...patternProblems(field, room),
        ...otherProblems(field),
      ];
      yield* under(
        ['steps', stepIndex, 'fields', index],
        own.length > 0 ? own : defaultProblems(field, language),
      );
    }
  }
}

function* lengthProblems(field: Field): Problems {
  if (!usesLength(field)) return;
  const { minLength = 0, maxLength = ANSWER_LENGTH } = field;
  const most = usesPattern(field) ? RULE_LIMITS.patternInput : ANSWER_LENGTH;
  const isWithin = (length: number, from: number, to: number) =>
    Number.isInteger(length) && length >= from && length <= to;
  if (!isWithin(minLength, 0, most)) yield* problemAt('minLength', `Use a whole number from 0 to ${most}.`);
  else if (field.maxLength !== undefined && !isWithin(maxLength, 1, most))
    yield* problemAt('maxLength', `Use a whole number from 1 to ${most}.`);
  else if (maxLength < minLength) yield* problemAt('maxLength', 'The maximum is below the minimum.');
}

function* domainProblems(field: Field, room: { domains: number }): Problems {
  if (!usesDomains(field)) return;
  for (const name of ['allowedDomains', 'refusedDomains'] as const) {
    const list = field[name] ?? [];
    if (list.length > 0 && (room.domains -= list.length) < 0) {
      yield* problemAt(name, `A form may list at most ${RULE_LIMITS.domains} domains.`);
      return;
    }
    const stray = list.find((domain) => !isRuleDomain(domain));
    if (stray !== undefined)
      yield* problemAt(
        name,
        `“${excerpt(stray, 60)}” is not a domain. Write one like acme.com, or an ending like .edu.`,
      );
  }
  const allowed = new Set(field.allowedDomains);
  const both = field.refusedDomains?.find((domain) => allowed.has(domain));
  if (both) yield* problemAt('refusedDomains', `“${both}” is both allowed and refused.`);
}

function* patternProblems(field: Field, room: { patternSize: number }): Problems {
  if (!usesPattern(field)) return;
  const problem =
    (room.patternSize -= patternSize(field.pattern)) < 0
      ? 'The patterns of this form are too large. Use smaller counts in braces, and the length settings for length.'
      : ruleTools.patterns?.patternProblem(field.pattern);
  if (problem) yield* problemAt('pattern', problem);
}

function* otherProblems(field: Field): Problems {
  if (takesOther(field) && field.options?.some(({ value }) => folded(value) === OTHER_VALUE))
    yield* problemAt(
      'other',
      `The value “${OTHER_VALUE}” stands for “Other”. Give that option another value.`,
    );
}

/** A default that is no answer at all is reported with the field's other problems. */
function defaultProblems(field: Field, language?: string): DefinitionProblem[] {
  const [read, judged] = [
    parseAnswer(field, field.defaultValue, language),
    parseWithRules(ruleTools, field, field.defaultValue, language),
  ];
  return read && 'value' in read && judged && 'problem' in judged
    ? problemAt('defaultValue', 'This breaks the question’s own rules.')
    : [];
}
