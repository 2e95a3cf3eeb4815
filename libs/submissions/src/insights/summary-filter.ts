// The grid's filters that lead from a summary to the responses which it counted.
import { Refusal, type SubmissionFilter } from '@waybill/contracts';
import { byDialect, sql, type Sql } from '@waybill/database';
import { answerOf, type FormDefinition } from '@waybill/domain';
import type { StoredSubmission } from '../responses/stored-submission';
import { namesOf, summarizedIn } from './answer-counts';
import { campaignOf, segmentOf } from './segments';
import { nameOf, OTHER, SEGMENTS } from './tally';

export interface SummaryFilter {
  /** The definition is of the version that was answered. */
  matches(submission: StoredSubmission, definition: FormDefinition): boolean;
  /** A condition on `revisions` that holds for every match. */
  prefilter: Sql | null;
}

function hasAnswer(
  filter: SubmissionFilter,
  { answers }: StoredSubmission,
  definition: FormDefinition,
): boolean {
  const { question: key = '', answer: wanted, other, atLeast, below } = filter;
  const answer = answerOf(answers, key);
  const question = summarizedIn(definition).find(({ field }) => field.key === key);
  if (!question) return false;
  if (atLeast !== undefined || below !== undefined)
    return typeof answer === 'number' && answer >= (atLeast ?? -Infinity) && answer < (below ?? Infinity);
  if (question.type === 'number') return wanted !== undefined && answer === Number(wanted);
  return namesOf(question, answer).includes(other || wanted === undefined ? OTHER : nameOf(wanted));
}

function checkAnswerFilter({ question, answer, other, atLeast, below }: SubmissionFilter): void {
  const ways = [answer !== undefined, other, (atLeast ?? below) !== undefined].filter(Boolean).length;
  if (!question && ways > 0)
    throw Refusal.invalidField('question', 'Give the key of the question to filter by.');
  if (question && ways !== 1)
    throw Refusal.invalidField(
      'answer',
      'With `question`, give one of `answer`, `other`, or a range by `atLeast` and `below`.',
    );
}

/** Of the answer as JSON spells it. A consent that is not ticked may be absent, and a number has many spellings. */
function prefilterOf({ answer, outcome }: SubmissionFilter): Sql | null {
  if (outcome) return sql`outcome = ${outcome}`;
  if (answer === undefined || answer === 'false' || !Number.isNaN(Number(answer))) return null;
  const find = byDialect({ postgres: () => sql`strpos`, sqlite: () => sql`instr` });
  return sql`${find}(answers, ${JSON.stringify(answer).slice(1, -1)}) > 0`;
}

/** Null when none of these filters is set. */
export function summaryFilter(filter: SubmissionFilter): SummaryFilter | null {
  checkAnswerFilter(filter);
  const { question, outcome } = filter;
  const wanted = { ...filter, campaign: filter.campaign && campaignOf(filter.campaign) };
  const segments = SEGMENTS.filter((name) => wanted[name]);
  if (!question && !outcome && segments.length === 0) return null;
  return {
    prefilter: prefilterOf(filter),
    matches(submission, definition) {
      const { language, device } = submission.row;
      const segment = segmentOf(definition, { campaign: submission.utm.utm_campaign, language, device });
      return (
        segments.every((name) => segment[name] === wanted[name]) &&
        (!outcome || submission.row.outcome === outcome) &&
        (!question || hasAnswer(filter, submission, definition))
      );
    },
  };
}
