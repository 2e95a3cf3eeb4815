import {
  respondentValue,
  storedValue,
  valuesIn,
  type HubSpotConfig,
  type HubSpotOption,
} from '@waybill/contracts';
import {
  answerFields,
  answerItems,
  answerOf,
  isAnswered,
  isHidden,
  otherText,
  standingMeeting,
  visitValue,
  takesOther,
  type Answer,
  type Field,
  type CurrentBooking,
} from '@waybill/domain';
import { DateTime } from 'luxon';
import type { Payload } from '../kind';
import { shortened } from '../shortening';
import type { Values } from './api';

const LONGEST_TEXT = 65_536;

export interface ContactValues {
  values: Values;
  warnings: string[];
}

/** Without its definition, a response gives the same properties, but no option's label. */
type Response = Pick<Payload, 'phase' | 'answers' | 'utm' | 'respondent' | 'language' | 'attribution'> & {
  definition?: Payload['definition'];
  submission: Pick<Payload['submission'], 'score' | 'outcome'>;
};

/** The booking of one of a contact's responses. */
export interface Meeting {
  booking: CurrentBooking;
  /** The properties that it is sent to. */
  properties: string[];
}

/** Collects values in the form that each property stores. What has no value is left out, so nothing is wiped. */
class Collector {
  private readonly values = new Map<string, string>();
  readonly warnings: string[] = [];

  constructor(private readonly config: HubSpotConfig) {}

  get result(): ContactValues {
    return { values: Object.fromEntries(this.values), warnings: this.warnings };
  }

  /** One that the property did not take when it was saved goes as it is: HubSpot may take it by now. */
  add(name: string | null, items: HubSpotOption[]): void {
    const property = this.property(name);
    if (!property || items.length === 0) return;
    const stored = items.map((item) => storedValue(item, property) ?? item.value);
    const text = property.type === 'text' ? stored.join(', ') : [...new Set(stored)].join(';');
    if (text.length > LONGEST_TEXT)
      this.warnings.push(`“${property.id}” was shortened to fit HubSpot's limit.`);
    this.values.set(property.id, shortened(text, LONGEST_TEXT));
  }

  /** What was typed for "Other" fits only text. A list gets its own "Other" option, where it has one. */
  addChoices(name: string, field: Field, answer: Answer): void {
    const property = this.property(name);
    const typed = otherText(field, answer);
    const items = answerItems(field, answer).flatMap((item) => {
      if (!property || item.value !== typed || storedValue(item, property) !== undefined) return item;
      const other = { value: 'other', label: field.otherLabel || 'Other' };
      if (storedValue(other, property) !== undefined) return other;
      this.warnings.push(`“${property.id}” has no “Other” option, so what was typed for that was left out.`);
      return [];
    });
    this.add(name, items);
  }

  addText(name: string | null, text: string | null | undefined): void {
    this.add(name, valuesIn(text ?? '', this.property(name)));
  }

  /** A list of languages may lack a region's, such as `de-AT`, and still have the language itself. */
  addLanguage(name: string, language: string | undefined): void {
    const property = this.property(name);
    const isTaken = (value: string) => property && storedValue({ value, label: value }, property);
    this.addText(name, (language && [language, language.replace(/-.*/, '')].find(isTaken)) ?? language);
  }

  addMoment(name: string | null, at: number, zone: string): void {
    const local = DateTime.fromMillis(at, { zone });
    const type = this.property(name)?.type;
    if (type === 'date') this.addText(name, local.toISODate());
    else this.addText(name, (type === 'text' ? local : local.toUTC()).toISO({ suppressMilliseconds: true }));
  }

  clear(name: string | null): void {
    if (name) this.values.set(name, '');
  }

  private property(name: string | null) {
    return this.config.properties.find(({ id }) => id === name);
  }
}

export function responseValues(response: Response, config: HubSpotConfig): ContactValues {
  const { definition, answers, utm, submission, phase } = response;
  const collector = new Collector(config);
  const fields = new Map(definition && answerFields(definition).map((field) => [field.key, field]));
  for (const [key, name] of Object.entries(config.fields)) {
    const answer = answerOf(answers, key);
    const field = fields.get(key);
    if (!isAnswered(answer)) continue;
    if (typeof answer === 'string' && (!field || isHidden(field))) collector.addText(name, answer);
    else if (field && takesOther(field)) collector.addChoices(name, field, answer);
    else collector.add(name, answerItems(field, answer));
  }
  for (const [tag, name] of Object.entries(config.utm)) collector.addText(name, answerOf(utm, tag));
  for (const [path, name] of Object.entries(config.respondent ?? {}))
    collector.addText(name, String(respondentValue(response.respondent, path)));
  for (const [key, name] of Object.entries(config.attribution ?? {})) {
    if (key === 'language') collector.addLanguage(name, response.language);
    else collector.addText(name, visitValue(response, key));
  }
  if (phase === 'complete') {
    collector.addText(config.scoreProperty, String(submission.score));
    collector.addText(config.outcomeProperty, submission.outcome);
    for (const [name, text] of Object.entries(config.staticProperties)) collector.addText(name, text);
  }
  return collector.result;
}

export function bookingProperties({ booking }: HubSpotConfig): string[] {
  return Object.values(booking).filter((name) => name !== null);
}

/**
 * Each property shows the standing one of the meetings that are sent to it, so forms that keep their meetings in
 * different properties do not mix. A date property gets the day in the HubSpot account's time zone.
 */
export function bookingValues(meetings: Meeting[], config: HubSpotConfig, timeZone: string): ContactValues {
  const { startsAt, bookedAt, status } = config.booking;
  const collector = new Collector(config);
  const sentTo = (name: string | null) =>
    meetings.filter(({ properties }) => name && properties.includes(name)).map(({ booking }) => booking);

  const timed = standingMeeting(sentTo(startsAt));
  if (timed && timed.status !== 'booked') collector.clear(startsAt);
  else if (timed?.startsAt) collector.addMoment(startsAt, timed.startsAt, timeZone);
  else if (timed) {
    collector.warnings.push(`The scheduler has not given the meeting's time, so “${startsAt}” was not set.`);
    // Whatever time the contact has is another meeting's.
    if (sentTo(startsAt).length > 1) collector.clear(startsAt);
  }

  const dated = standingMeeting(sentTo(bookedAt));
  if (dated) collector.addMoment(bookedAt, dated.bookedAt, timeZone);

  const state = standingMeeting(sentTo(status))?.status;
  if (state === 'pending') collector.clear(status);
  else if (state) collector.addText(status, state === 'booked' ? 'Booked' : 'Cancelled');
  return collector.result;
}
