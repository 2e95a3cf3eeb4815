import {
  fitsType,
  HUBSPOT_SOURCES,
  misfit,
  optionsOfProperty,
  outcomeSource,
  questionSource,
  respondentLabel,
  storedValue,
  valuesIn,
  visitSource,
  type HubSpotConfig,
  type HubSpotProperty,
  type HubSpotSource,
} from '@waybill/contracts';
import { answerFields, answerOf, USUAL_UTM, VISIT_DETAILS, type FormDefinition } from '@waybill/domain';
import { fieldName } from '../../conditions/words';
import { FIELD_EDITORS } from '../../field-types/registry';
import { readNumber } from '../../typed-text/readers';
import { goneOption } from '../connections/gone-option';
import type { MappingOption, MappingRow } from '../mapping';

const PROPERTY_GONE = 'This property was deleted in HubSpot, or can no longer be written.';

/** In order of label. Labels repeat in HubSpot, and those that do get their internal name. */
export function propertyOptions(
  properties: HubSpotProperty[],
): (MappingOption & { property: HubSpotProperty })[] {
  const sorted = [...properties].sort((a, b) => a.label.localeCompare(b.label));
  return sorted.map((property, i) => {
    const { id, label } = property;
    const repeated = sorted[i - 1]?.label === label || sorted[i + 1]?.label === label;
    return { value: id, label: repeated ? `${label} (${id})` : label, property };
  });
}

/** The rows of each table on the mapping screen, with the properties that each may fill. */
export function mappingRows(
  config: HubSpotConfig,
  definition: FormDefinition,
  properties: HubSpotProperty[],
  respondentPaths: string[] = [],
) {
  const all = propertyOptions(properties);
  const row = (id: string, label: string, source: HubSpotSource, chosen?: string | null): MappingRow => {
    const property = properties.find((each) => each.id === chosen);
    const options = all.filter((each) => each.property === property || fitsType(source, each.property));
    const savedLabel = config.properties.find((each) => each.id === chosen)?.label;
    const gone = chosen ? PROPERTY_GONE : undefined;
    return { id, label, options, savedLabel, error: property ? misfit(source, property) : gone };
  };
  const questions = answerFields(definition);
  const removed = Object.keys(config.fields).filter((key) => !questions.some((each) => each.key === key));

  return {
    fields: [
      ...questions
        .filter(({ key }) => key !== config.emailField || answerOf(config.fields, key))
        .map((field) => ({
          ...row(field.key, fieldName(field), questionSource(field), answerOf(config.fields, field.key)),
          note: FIELD_EDITORS[field.type].name,
        })),
      ...removed.map((id) => ({
        id,
        label: id,
        options: all.filter(({ value }) => value === answerOf(config.fields, id)),
        error: 'This question was removed. Choose “Not sent”.',
      })),
    ],
    utm: [...new Set([...USUAL_UTM, ...Object.keys(config.utm)])].map((tag) =>
      row(tag, tag, HUBSPOT_SOURCES.utm, answerOf(config.utm, tag)),
    ),
    respondent: [...new Set([...respondentPaths, ...Object.keys(config.respondent ?? {})])].map((path) =>
      row(path, respondentLabel(path), HUBSPOT_SOURCES.respondent, config.respondent?.[path]),
    ),
    attribution: VISIT_DETAILS.map(({ key, label }) =>
      row(key, label, visitSource(key), config.attribution?.[key]),
    ),
    result: [
      row('scoreProperty', 'Score', HUBSPOT_SOURCES.score, config.scoreProperty),
      row('outcomeProperty', 'Outcome', outcomeSource(definition), config.outcomeProperty),
    ],
    booking: [
      {
        ...row('startsAt', 'Meeting start', HUBSPOT_SOURCES.startsAt, config.booking.startsAt),
        note: 'Cleared if cancelled',
      },
      {
        ...row('bookedAt', 'Booked on', HUBSPOT_SOURCES.bookedAt, config.booking.bookedAt),
        note: 'When it was booked',
      },
      {
        ...row('status', 'Booking status', HUBSPOT_SOURCES.status, config.booking.status),
        note: 'Booked or Cancelled',
      },
    ],
  };
}

/** A row for each fixed value. An option that HubSpot no longer has is listed, so that it can be seen and changed. */
export function fixedValueRows(config: HubSpotConfig, properties: HubSpotProperty[]) {
  return Object.entries(config.staticProperties).map(([id, text]) => {
    const property = properties.find((each) => each.id === id);
    const chosen = valuesIn(text, property).map(
      (each) => (property && storedValue(each, property)) ?? each.value,
    );
    const offered = property && optionsOfProperty(property);
    const gone = chosen.filter((value) => value && offered?.every((option) => option.value !== value));
    const optionError = gone.length > 0 ? 'HubSpot no longer has this option. Choose another.' : undefined;
    const reading = property?.type === 'number' ? readNumber(text) : undefined;
    const unreadable = reading && 'problem' in reading ? reading.problem : undefined;
    const field = {
      name: `config.staticProperties.${id}`,
      label: property?.label ?? goneOption(id, config.properties.find((each) => each.id === id)?.label).label,
      error: property ? (optionError ?? unreadable) : PROPERTY_GONE,
      check: () => unreadable,
    };
    const options = offered && [...gone.map((value) => goneOption(value)), ...offered];
    return { id, text, chosen, field, type: property?.type, options };
  });
}
export type FixedValueRow = ReturnType<typeof fixedValueRows>[number];
