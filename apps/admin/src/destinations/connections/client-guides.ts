import type { Connection } from '@waybill/contracts';
import type { ClientGuide } from './provider-guide';
import { SALESFORCE_TOKEN_PATH } from './salesforce-domain';

export const oauth2Provider: ClientGuide = {
  name: 'oauth2',
  id: 'oauth2',
  title: 'OAuth client',
  intro:
    'For an API that issues tokens for a client ID and secret, the OAuth “client credentials” grant. Waybill gets a token now, and renews it by itself.',
  labels: { id: 'Client ID', secret: 'Client secret' },
  fits: () => true,
};

export const salesforceProvider: ClientGuide = {
  name: 'oauth2',
  id: 'salesforce',
  title: 'Salesforce',
  intro:
    'In Salesforce’s Setup, create an external client app with the “api” scope. Enable its client credentials flow, and choose the user that it runs as.',
  labels: { id: 'Consumer key', secret: 'Consumer secret' },
  fits: ({ facts }) => Boolean(facts.instanceUrl && facts.tokenUrl?.endsWith(SALESFORCE_TOKEN_PATH)),
};

export function clientGuideOf(connection: Connection): ClientGuide {
  return salesforceProvider.fits(connection) ? salesforceProvider : oauth2Provider;
}

/** The hosts that an OAuth client's token may go to. */
export function reachInWords({ facts: { origins = '' } }: Connection): string {
  const hosts = origins.split(' ').map((origin) => origin.replace(/^https:\/\//, ''));
  return `Its token goes only to ${new Intl.ListFormat('en-GB').format(hosts)}.`;
}
