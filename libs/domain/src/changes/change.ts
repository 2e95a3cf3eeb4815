export const CHANGE_KINDS = ['added', 'removed', 'moved', 'changed', 'more'] as const;

/** One difference between two definitions, in words for people. */
export interface DefinitionChange {
  /** `more` stands for changes that are left out of a long list. */
  kind: (typeof CHANGE_KINDS)[number];
  /** What it concerns, such as `Question “Work email”`. Changes with one subject follow each other. */
  subject: string;
  /** The setting or option. Absent when the whole subject was added, removed or moved. */
  part?: string;
  /** A value or a place. Absent where there was none. */
  before?: string;
  after?: string;
}

export type Changes = Generator<DefinitionChange, void, undefined>;

/** Among the changes comes a null wherever enough work has been done for a server to let others have a turn. */
export type PacedChanges = Generator<DefinitionChange | null, void, undefined>;

/** A change as one line. */
export function changeText({ kind, subject, part, before, after }: DefinitionChange): string {
  const what = part ? `${subject}, ${part}` : subject;
  switch (kind) {
    case 'added':
      return `${what}: added${after ? ` (${after})` : ''}`;
    case 'removed':
      return `${what}: removed${before ? ` (${before})` : ''}`;
    case 'moved':
      return `${what}: moved from ${before} to ${after}`;
    case 'changed':
      return `${what}: ${before ?? 'not set'} → ${after ?? 'not set'}`;
    case 'more':
      return part ? `${subject}: ${part}` : subject;
  }
}

const LONGEST_VALUE = 300;
const LONGEST_NAME = 60;
/** How much of what two long values share is shown before their difference. */
const LEAD = 40;

/** Part of a text, on one line, and without characters that a terminal would obey. */
export function excerpt(text: string, longest = LONGEST_VALUE, from = 0): string {
  const part = text
    .slice(from, from + longest)
    // Cutting may have left half a character at either end.
    .replace(/^\p{Cs}|\p{Cs}$/gu, '')
    .replace(/\r?\n/g, '↵')
    .replace(/\p{Cc}/gu, ' ');
  return `${from > 0 ? '…' : ''}${part}${from + longest < text.length ? '…' : ''}`;
}

/** Of long values, the place where they begin to differ. */
export function excerpts(before?: string, after?: string): Pick<DefinitionChange, 'before' | 'after'> {
  let shared = 0;
  if (before && after) while (shared < before.length && before[shared] === after[shared]) shared++;
  const from = shared > LONGEST_VALUE - LEAD ? shared - LEAD : 0;
  return {
    ...(before !== undefined && { before: excerpt(before, LONGEST_VALUE, from) }),
    ...(after !== undefined && { after: excerpt(after, LONGEST_VALUE, from) }),
  };
}

export function quotedName(name: string): string {
  return `“${excerpt(name.replace(/\s+/g, ' ').trim(), LONGEST_NAME)}”`;
}
