// The rules that an author sets on an answer. They judge what a respondent gives, and never what is stored, imported,
// made up for a test or compared with in a condition.
import type { Field } from './definition';
import { closestDomain } from './domains';
import { usesFreeMail, usesDomains, usesLength, usesPattern } from './field-rules';
import { plainFigures } from './keyboards';
import { otherText, parseWithOther } from './other-choice';
import type { Parsed } from './parsed';
import { RULE_LIMITS } from './rule-limits';
import type { RuleTools } from './rule-tools';
import { isLongerThan } from './text';

const MOST_DOMAINS_NAMED = 3;

const tooLong = (text: string, max: number): Parsed | undefined =>
  isLongerThan(text, max) ? { problem: 'tooLong', values: { max } } : undefined;

function byLength(field: Field, text: string): Parsed | undefined {
  if (!usesLength(field)) return undefined;
  const { minLength: min = 0, maxLength = Infinity } = field;
  return isLongerThan(text, min - 1) ? tooLong(text, maxLength) : { problem: 'tooShort', values: { min } };
}

/** The closest entry decides, so a list can refuse one subdomain of an allowed domain, and the other way round. */
function byDomain(field: Field, address: string, { freeMail }: Partial<RuleTools>): Parsed | undefined {
  const domain = address.slice(address.indexOf('@') + 1);
  if (usesDomains(field)) {
    const { allowedDomains = [], refusedDomains } = field;
    const [allowed, refused] = [closestDomain(domain, allowedDomains), closestDomain(domain, refusedDomains)];
    if (allowed > refused) return undefined;
    if (refused > 0) return { problem: 'domainRefused', values: { domain } };
    if (allowedDomains.length > 0) {
      const more = allowedDomains.length > MOST_DOMAINS_NAMED ? ['…'] : [];
      const domains = [...allowedDomains.slice(0, MOST_DOMAINS_NAMED), ...more].join(', ');
      return { problem: 'domainNotAllowed', values: { domains } };
    }
  }
  return usesFreeMail(field) && freeMail?.isFreeMail(domain) ? { problem: 'workEmail' } : undefined;
}

/** Digits from another keyboard are stored as the plain ones that the pattern asks for. */
function byPattern(field: Field, text: string, { patterns }: Partial<RuleTools>): Parsed | undefined {
  if (!usesPattern(field) || !patterns) return undefined;
  const refusal = tooLong(text, RULE_LIMITS.patternInput);
  if (refusal ?? patterns.matchesPattern(field.pattern, text)) return refusal;
  const plain = plainFigures(text);
  const isRespelt = plain !== text && [...plain].length === [...text].length;
  if (isRespelt && patterns.matchesPattern(field.pattern, plain)) return { value: plain };
  return { problem: 'invalidFormat', ...(field.patternMessage && { message: field.patternMessage }) };
}

/** What both the browser and the server make of a respondent's answer. A rule whose tool is missing refuses nothing. */
export function parseWithRules(
  tools: Partial<RuleTools>,
  field: Field,
  raw: unknown,
  language?: string,
): Parsed | undefined {
  const parsed = parseWithOther(field, raw, language);
  if (!parsed || 'problem' in parsed) return parsed;
  const { value } = parsed;
  const ofText =
    typeof value === 'string'
      ? (byLength(field, value) ?? byDomain(field, value, tools) ?? byPattern(field, value, tools))
      : undefined;
  return ofText ?? tooLong(otherText(field, value), RULE_LIMITS.otherLength) ?? parsed;
}
