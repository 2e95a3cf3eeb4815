import {
  answerFields,
  coreOf,
  holdsEmail,
  plainLabel,
  USUAL_UTM,
  type FormDefinition,
} from '@waybill/domain';
import type { HubSpotProperty, HubSpotSettings } from './hubspot';
import { misfit, questionSource } from './hubspot-mapping';

/** HubSpot's standard property for each HTML autofill token. */
const BY_AUTOCOMPLETE = new Map([
  ['given-name', 'firstname'],
  ['family-name', 'lastname'],
  ['organization', 'company'],
  ['organization-title', 'jobtitle'],
  ['tel', 'phone'],
  ['url', 'website'],
  ['street-address', 'address'],
  ['address-level2', 'city'],
  ['postal-code', 'zip'],
  ['country-name', 'country'],
]);

/** HubSpot's standard property for each click ID that it has one for. */
const BY_CLICK_ID = { gclid: 'hs_google_click_id', fbclid: 'hs_facebook_click_id' };

/** For the settings screen, which shows them before they are saved. */
export function suggestClickIdMapping(
  properties: HubSpotProperty[],
  taken: string[],
): Record<string, string> {
  const isFree = (name: string) => !taken.includes(name) && properties.some(({ id }) => id === name);
  return Object.fromEntries(Object.entries(BY_CLICK_ID).filter(([, name]) => isFree(name)));
}

const bare = (name: string) => name.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '');

/** The first email question, and each question or campaign tag that has a fitting property of its own name. */
export function suggestHubSpotMapping(
  definition: FormDefinition,
  properties: HubSpotProperty[],
): Partial<Pick<HubSpotSettings, 'emailField'>> & Pick<HubSpotSettings, 'fields' | 'utm'> {
  const questions = answerFields(definition);
  const emailField = questions.find(holdsEmail)?.key;
  const byName = new Map([
    ...properties.map((property) => [bare(property.label), property] as const),
    ...properties.map((property) => [bare(property.id), property] as const),
  ]);
  byName.delete('');
  const taken = new Set<string>();
  const take = (names: string[], fits: (property: HubSpotProperty) => boolean) => {
    const found = names
      .flatMap((name) => byName.get(bare(name)) ?? [])
      .find((property) => !taken.has(property.id) && fits(property));
    if (found) taken.add(found.id);
    return found?.id;
  };
  const chosen = (pairs: [string, string | undefined][]) =>
    Object.fromEntries(pairs.filter((pair): pair is [string, string] => pair[1] !== undefined));

  const fields = questions
    .filter(({ key }) => key !== emailField)
    .map((field): [string, string | undefined] => {
      const token = field.autocomplete ?? (coreOf(field).format === 'phone' ? 'tel' : '');
      const names = [field.key, plainLabel(field.label), BY_AUTOCOMPLETE.get(token) ?? ''];
      return [field.key, take(names, (property) => !misfit(questionSource(field), property))];
    });
  const utm = chosen(USUAL_UTM.map((tag) => [tag, take([tag], ({ type }) => type === 'text')]));
  return { emailField, fields: chosen(fields), utm };
}
