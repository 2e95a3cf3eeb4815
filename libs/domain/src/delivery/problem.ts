export const ERROR_LENGTH_LIMIT = 500;

/** Why an attempt failed or a delivery was skipped. Only our own words, so it is safe in an alert. */
export interface Problem {
  code: string;
  summary: string;
  advice?: string;
}

export const SKIP_REASONS = {
  turnedOff: { code: 'destination_off', summary: 'The destination was turned off.' },
  responseDeleted: { code: 'response_deleted', summary: 'The response was deleted.' },
  superseded: { code: 'superseded', summary: 'Superseded by a later delivery of this response.' },
  noLongerMatches: {
    code: 'no_longer_matches',
    summary: 'The respondent changed their answers, and they no longer meet the condition.',
  },
  conditionUnmet: {
    code: 'condition_unmet',
    summary: "The response does not meet the destination's condition.",
  },
  completed: { code: 'completed', summary: 'The respondent has finished the form after all.' },
  cameBack: { code: 'came_back', summary: 'The respondent came back, so the wait has begun again.' },
  inSpam: { code: 'in_spam', summary: 'The response is in Spam.' },
  alreadyThere: { code: 'already_there', summary: 'The response is there already.' },
  neverTold: {
    code: 'never_told',
    summary: 'The destination was not told of the meeting that is cancelled.',
  },
} satisfies Record<string, Problem>;

const noLongerTakes = (what: string): Problem => ({
  code: 'trigger_removed',
  summary: `The destination no longer takes ${what}.`,
});

/** The reason to skip a delivery whose trigger the destination has lost. */
export const TRIGGER_REMOVED = {
  partial: noLongerTakes('partial responses'),
  complete: noLongerTakes('complete responses'),
  abandoned: noLongerTakes('abandoned responses'),
  booking: noLongerTakes('bookings'),
};

export const UNREADABLE_RESPONSE: Problem = {
  code: 'unreadable_response',
  summary: 'The stored response is damaged and cannot be read, so nothing was sent.',
  advice:
    'Open the response to see what is left of it. Restore it from a backup and retry, or dismiss this delivery.',
};

export const DISMISSED = 'dismissed';

export function dismissedBy(member: string): Problem {
  return { code: DISMISSED, summary: `Dismissed by ${member}.` };
}

/** The error that people read: our summary, then what the other side said, which may echo answers. */
export function errorText(problem: Problem, detail: string | null): string {
  const characters = [...(detail ? `${problem.summary} ${detail}` : problem.summary)];
  let text = '';
  for (const character of characters) {
    if (text.length + character.length >= ERROR_LENGTH_LIMIT) return `${text}…`;
    text += character;
  }
  return text;
}
