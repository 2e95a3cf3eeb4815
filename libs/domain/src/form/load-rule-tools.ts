import type { Field, FormDefinition } from './definition';
import { someField, usesFreeMail, usesPattern } from './field-rules';
import { RULE_TOOL_LOADERS, ruleTools } from './rule-tools';

function loadToolsFor(
  definition: FormDefinition,
  needsFreeMail: (field: Field) => unknown,
): Promise<unknown> | undefined {
  const loads: Promise<unknown>[] = [];
  if (!ruleTools.freeMail && someField(definition, needsFreeMail)) loads.push(RULE_TOOL_LOADERS.freeMail());
  if (!ruleTools.patterns && someField(definition, usesPattern)) loads.push(RULE_TOOL_LOADERS.patterns());
  return loads.length > 0 ? Promise.all(loads) : undefined;
}

/** Comes before a form's answers are judged. Undefined if nothing is missing. */
export function loadRuleTools(definition: FormDefinition): Promise<unknown> | undefined {
  return loadToolsFor(definition, usesFreeMail);
}

/** Enough for `definitionProblems`, which judges no address but a default. */
export function loadToolsForProblems(definition: FormDefinition): Promise<unknown> | undefined {
  return loadToolsFor(definition, (field) => usesFreeMail(field) && field.defaultValue);
}
