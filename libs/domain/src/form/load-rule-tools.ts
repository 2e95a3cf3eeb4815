import type { FormDefinition } from './definition';
import { someField, usesFreeMail, usesPattern } from './field-rules';
import { RULE_TOOL_LOADERS, ruleTools } from './rule-tools';

/** Comes before a form's answers or its definition are checked. Undefined if nothing is missing. */
export function loadRuleTools(definition: FormDefinition): Promise<unknown> | undefined {
  const loads: Promise<unknown>[] = [];
  if (!ruleTools.freeMail && someField(definition, usesFreeMail)) loads.push(RULE_TOOL_LOADERS.freeMail());
  if (!ruleTools.patterns && someField(definition, usesPattern)) loads.push(RULE_TOOL_LOADERS.patterns());
  return loads.length > 0 ? Promise.all(loads) : undefined;
}
