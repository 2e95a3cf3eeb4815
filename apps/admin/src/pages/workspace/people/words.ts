import type { PersonMention, PersonPlace, PersonResponse } from '@waybill/contracts';
import { plural } from '../../../format/numbers';

interface Counts {
  responseCount: number;
  fileCount?: number;
  linkCount: number;
}

export const IDENTIFIERS = [
  { value: 'email', label: 'Email address' },
  { value: 'phone', label: 'Phone number' },
  { value: 'respondentId', label: 'Signed identity’s ID' },
] as const;

const PLACES: Record<PersonPlace, string> = {
  answers: 'an answer',
  respondent: 'the signed identity',
  earlier_revision: 'an earlier revision',
  honeypot: 'the spam trap',
  link: 'a link to continue',
};

export const placesOf = ({ foundIn }: PersonResponse) => foundIn.map((place) => PLACES[place]).join(', ');

export function contentsOf({ revisionCount, fileCount, booked }: PersonResponse): string {
  const parts = [
    revisionCount > 1 && plural(revisionCount, 'revision'),
    fileCount > 0 && plural(fileCount, 'file'),
    booked && 'a booking',
  ];
  return parts.filter(Boolean).join(', ');
}

/** "2 responses, 1 file and 1 link to continue later". */
export function inAll({ responseCount, fileCount = 0, linkCount }: Counts): string {
  const parts = [
    (responseCount > 0 || linkCount === 0) && plural(responseCount, 'response'),
    fileCount > 0 && plural(fileCount, 'file'),
    linkCount > 0 && `${plural(linkCount, 'link')} to continue later`,
  ];
  return new Intl.ListFormat('en-GB').format(parts.filter((part) => part !== false));
}

export function linkTo({ id, form, spam }: PersonMention): string {
  return `/forms/${form.id}/submissions/${id}${spam ? '?spam=true' : ''}`;
}
