/** What a template can name beside `answers.KEY`, `texts.KEY`, `utm.NAME`, `respondent.traits.NAME` and a click ID. */
export const TEMPLATE_NAMES = {
  'form.name': 'Form name',
  'form.id': 'Form ID',
  'submission.id': 'Response ID',
  'submission.url': 'Link to the response',
  'submission.submittedAt': 'Time of the response',
  'submission.phase': 'Partial or complete',
  'submission.score': 'Score',
  'submission.outcome': 'Outcome',
  'submission.sessionId': 'Session ID',
  language: 'Language',
  'attribution.page': 'Page',
  'attribution.referrer': 'Referrer',
  'attribution.clickIds': 'All click IDs',
  'attribution.hubspotutk': 'HubSpot cookie',
  'respondent.id': 'Respondent ID',
  'respondent.email': 'Respondent email',
  'respondent.name': 'Respondent name',
  'respondent.traits': 'All traits',
  'booking.change': 'Made, moved, updated or cancelled',
  'booking.status': 'Booking status',
  'booking.startsAt': 'Meeting time',
  'booking.provider': 'Scheduler',
  'booking.id': 'Booking ID',
  'booking.bookedAt': 'Time of the booking',
  'booking.previousStartsAt': 'Meeting time before the change',
  'booking.changedAt': 'Time of the change',
  'booking.sequence': 'Number of the change',
  'booking.verified': 'Whether the scheduler confirmed it',
  key: "The delivery's key",
  event: 'Partial, complete or booking',
  test: 'Whether it is a test',
} as const;

/** Those that no respondent has a say in, which are all that a header may use. */
export const HEADER_NAMES: readonly (keyof typeof TEMPLATE_NAMES)[] = [
  'key',
  'event',
  'test',
  'form.id',
  'submission.id',
  'submission.phase',
  'submission.submittedAt',
];

/** How a template names a question's answer. A dot in a key would otherwise be read as a step. */
export function answerName(key: string, root: 'answers' | 'texts' = 'answers'): string {
  return /^[a-z][\w-]*$/i.test(key) ? `${root}.${key}` : `${root}['${key}']`;
}
