import type { RuleTools } from '@waybill/domain';
import type * as answerRules from './answer-rules';
import type * as campaigns from './campaigns';
import type * as carryOver from './carry-over';
import type * as continueLater from './continue-later';
import type * as solver from './proof-solver';
import type * as uploads from './uploads/file-actions';

/** The engine's code that a plain form does without. One that is named for a `Feature` loads with the form. */
export interface Parts extends RuleTools {
  uploads: typeof uploads;
  answerRules: typeof answerRules;
  continueLater: typeof continueLater;
  campaigns: typeof campaigns;
  carryOver: typeof carryOver;
  solver: typeof solver;
}

/** Those that have loaded so far, for every form of the page. */
export const parts: Partial<Parts> = {};
