// RE2 never backtracks, so matching takes time in proportion to the pattern's size and the answer's length.
import { RE2JS, RE2JSSyntaxException } from 're2js';
import { patternSize } from './pattern-size';
import { RULE_LIMITS } from './rule-limits';

const MOST_KEPT = 250;

/** Each program, or why its pattern has none. */
const programs = new Map<string, RE2JS | string>();

function compile(pattern: string): RE2JS | string {
  if (patternSize(pattern) > RULE_LIMITS.patternSize)
    return 'This pattern is too large. Use smaller counts in braces, and the length settings for length.';
  try {
    return RE2JS.compile(pattern);
  } catch (error) {
    if (/\(\?<?[=!]|\\[1-9]/.test(pattern))
      return 'A pattern cannot look ahead, look behind or refer back to a group, since that could make it slow.';
    const cause = error instanceof RE2JSSyntaxException ? `: ${error.getDescription()}` : '';
    return `This is not a regular expression${cause}.`;
  }
}

function programOf(pattern: string): RE2JS | string {
  const program = programs.get(pattern) ?? compile(pattern);
  if (!programs.delete(pattern) && programs.size === MOST_KEPT)
    programs.delete(programs.keys().next().value ?? '');
  programs.set(pattern, program);
  return program;
}

export function patternProblem(pattern: string): string | undefined {
  if (/^\/.+\/[gimsuy]*$/.test(pattern) && !pattern.endsWith('\\/'))
    return 'Leave out the slashes around the pattern. To ignore case, start it with (?i). A real slash is \\/.';
  const program = programOf(pattern);
  return typeof program === 'string' ? program : undefined;
}

/** Whether the whole text matches. A draft's pattern that cannot run refuses nothing. */
export function matchesPattern(pattern: string, text: string): boolean {
  const program = programOf(pattern);
  // Unlike `testExact`, a matcher builds no table of states, which respondents could grow to megabytes a pattern.
  return typeof program === 'string' || program.matcher(text).matches();
}
