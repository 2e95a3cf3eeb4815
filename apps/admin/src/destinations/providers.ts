import type { Connection } from '@waybill/contracts';
import { clientGuideOf, oauth2Provider, salesforceProvider } from './connections/client-guides';
import type { ProviderGuide } from './connections/provider-guide';
import { KINDS } from './kinds';

const SERVICES = Object.values(KINDS).flatMap(({ provider }) =>
  provider?.name === 'oauth2' ? [] : (provider ?? []),
);

/** All that can be connected, by what stands for it in the URL. */
export const PROVIDERS = new Map<string, ProviderGuide>([
  ...SERVICES.map((guide) => [guide.name, guide] as const),
  ...[salesforceProvider, oauth2Provider].map((guide) => [guide.id, guide] as const),
]);

export function providerOf(connection: Connection): ProviderGuide | undefined {
  return connection.provider === 'oauth2' ? clientGuideOf(connection) : PROVIDERS.get(connection.provider);
}
