import { loadRuleTools, ruleTools, type FormDefinition } from '@waybill/domain';
import { shallowRef } from 'vue';

/** What has loaded of the pattern engine and the list of free mail providers. It changes when one arrives. */
export const loadedTools = shallowRef({ ...ruleTools });

/** For a computed value that checks this form, which is then computed again once it can check all of it. */
export function followRuleTools(definition: FormDefinition): void {
  void loadedTools.value;
  // Without them, the server still checks the form when it is published.
  loadRuleTools(definition)?.then(() => (loadedTools.value = { ...ruleTools }), console.warn);
}
