import { lastDayProblem, submissionFilterSchema } from '@waybill/contracts';

function dayProblem(day: string): string | undefined {
  // A date box shows nothing of what it cannot read, so the message has to.
  if (day && !submissionFilterSchema.shape.from.safeParse(day).success)
    return `Could not read “${day}”. Choose a date.`;
  return undefined;
}

/** What is wrong with the days in a link, which may hold any text. */
export function dayProblems(from: string, to: string): { from?: string; to?: string } | undefined {
  const problems = { from: dayProblem(from), to: dayProblem(to) };
  if (!problems.from) problems.to ??= lastDayProblem({ from, to });
  return problems.from || problems.to ? problems : undefined;
}
