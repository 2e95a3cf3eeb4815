import type { PersonMention, PersonPlace, PersonResponse } from '@waybill/contracts';
import { plural } from '../../../format/numbers';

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

export function responsesAndLinks(responseCount: number, linkCount: number): string {
  const responses = plural(responseCount, 'response');
  return linkCount > 0 ? `${responses} and ${plural(linkCount, 'link')} to continue later` : responses;
}

export function linkTo({ id, form, spam }: PersonMention): string {
  return `/forms/${form.id}/submissions/${id}${spam ? '?spam=true' : ''}`;
}
