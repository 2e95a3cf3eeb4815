import type * as freeMail from './free-mail';
import type * as patterns from './patterns';

/** The two large things that rules need. Each loads only for a form that uses it. */
export interface RuleTools {
  freeMail: typeof freeMail;
  patterns: typeof patterns;
}

/** Those that have loaded so far. */
export const ruleTools: Partial<RuleTools> = {};

export const RULE_TOOL_LOADERS = {
  freeMail: async () => (ruleTools.freeMail = await import('./free-mail')),
  patterns: async () => (ruleTools.patterns = await import('./patterns')),
};
