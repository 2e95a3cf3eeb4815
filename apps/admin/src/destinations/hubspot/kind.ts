import { Contact } from '@lucide/vue';
import { mayHoldAddress, misfit, pairingsOf, VERIFIED_EMAIL, type HubSpotConfig } from '@waybill/contracts';
import { answerFields, type FormDefinition } from '@waybill/domain';
import type { DestinationKind } from '../destination-kind';
import HubSpotSettings from './HubSpotSettings.vue';
import { newHubSpotConfig } from './new-config';
import { hubspotProvider } from './provider';

function fieldsUnfit(config: HubSpotConfig, definition: FormDefinition): string[] {
  const { properties, emailField } = config;
  const question = answerFields(definition).find(({ key }) => key === emailField);
  const unfit = pairingsOf(config, definition, properties).filter(({ source, property: name }) => {
    const property = properties.find(({ id }) => id === name);
    return source && property && misfit(source, property);
  });
  return [
    ...(question && !mayHoldAddress(question) ? [emailField] : []),
    ...unfit.map(({ path }) => (path === 'outcomeProperty' ? 'outcome' : path.replace(/^fields\./, ''))),
  ];
}

export const hubspotKind: DestinationKind<HubSpotConfig> = {
  name: 'HubSpot',
  icon: Contact,
  group: 'records',
  historyTitle: 'HubSpot history',
  description: 'A contact for each response, with a note of its answers.',
  provider: hubspotProvider,
  settings: HubSpotSettings,
  newConfig: newHubSpotConfig,
  summary: ({ properties: { length }, note, formActivity, booking }) => [
    `${length} ${length === 1 ? 'property' : 'properties'}`,
    ...(note ? ['Note'] : []),
    ...(formActivity ? ['Form activity'] : []),
    ...(Object.values(booking).some(Boolean) ? ['Booking sync'] : []),
  ],
  fieldsUsed: ({ emailField, fields }) =>
    [...new Set([emailField, ...Object.keys(fields)])].filter((key) => key !== VERIFIED_EMAIL),
  fieldsUnfit,
  action: (_, event) => (event === 'booking' ? 'Set booking properties' : 'Create or update contact'),
};
