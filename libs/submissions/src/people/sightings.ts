// Where in a response or a link a person appears.
import type { PersonPlace } from '@waybill/contracts';
import { objectFromJson } from '@waybill/database';
import { filesIn, scalarsIn, type Answer } from '@waybill/domain';
import type { RevisionRow } from './all-revisions';
import type { Bearing, Person } from './person';

export interface Sighting {
  createdAt: number;
  /** Where a whole value is theirs. With none, the response is not the person's. */
  places: Set<PersonPlace>;
  isMentioned: boolean;
  namesAnother: boolean;
}

const QUOTED = /(?<=")[^"]+(?=")/g;

/** Damaged JSON is read for the texts that are left in it, so that it can still be found and erased. */
function membersOf(json: string | null): Record<string, unknown> {
  if (!json) return {};
  try {
    return objectFromJson<Record<string, unknown>>(json);
  } catch {
    return { damaged: json.match(QUOTED) ?? [] };
  }
}

function valuesIn(members: unknown): string[] {
  return Object.values(members ?? {}).flatMap((value) => scalarsIn(value).map(String));
}

function bearingsOf(person: Person, values: string[]): Set<Bearing> {
  return new Set(values.map((value) => person.bearingOf(value)));
}

/** Adds what one revision shows to what is known of its response. */
export function addSighting(sighting: Sighting, person: Person, row: RevisionRow): void {
  const answers = membersOf(row.answers);
  const { traits, ...respondent } = membersOf(row.respondent);
  const byPlace: [PersonPlace, string[]][] = [
    [row.isLatest ? 'answers' : 'earlier_revision', valuesIn(answers)],
    [row.isLatest ? 'respondent' : 'earlier_revision', [...valuesIn(respondent), ...valuesIn(traits)]],
    ['honeypot', row.honeypot ? [row.honeypot] : []],
  ];
  for (const [place, values] of byPlace) {
    const bearings = bearingsOf(person, values);
    if (bearings.has('theirs')) sighting.places.add(place);
    sighting.isMentioned ||= bearings.has('mention');
    sighting.namesAnother ||= bearings.has('another');
  }
  if (row.respondent_id === person.respondentId) sighting.places.add('respondent');

  // A tagged link is often passed on, so it does not tell who answered.
  const fileNames = Object.values(answers).flatMap((answer) =>
    filesIn(answer as Answer).map(({ name }) => name),
  );
  const beside = bearingsOf(person, [
    ...valuesIn(membersOf(row.utm)),
    ...valuesIn(membersOf(row.attribution)),
    ...fileNames,
  ]);
  sighting.isMentioned ||= beside.has('theirs') || beside.has('mention');
}

/** `recipient`: it was mailed to them or is their signed identity's. `saved`: only an answer that it saved is theirs. */
export function tieToLink(
  person: Person,
  link: { address: string; respondent_id: string | null; progress: string },
): 'recipient' | 'saved' | undefined {
  if (link.respondent_id === person.respondentId || person.bearingOf(link.address) === 'theirs')
    return 'recipient';
  const { values, damaged } = membersOf(link.progress);
  return bearingsOf(person, valuesIn(values ?? damaged)).has('theirs') ? 'saved' : undefined;
}
