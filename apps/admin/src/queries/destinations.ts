import { defineQueryOptions } from '@pinia/colada';
import { allPages, type RequestBody } from '@waybill/api-client';
import type { DestinationKindName } from '@waybill/contracts';
import { api } from '../api/client';
import type { DestinationDraft } from '../destinations/draft';
import { mutate, mutateWithoutWaiting } from './cache';
import { keys } from './keys';

export const destinationsQuery = defineQueryOptions((formId: string) => ({
  key: [...keys.destinations, formId],
  query: () =>
    allPages((query) => api.get('/api/v1/forms/{id}/destinations', { path: { id: formId }, query })),
}));

export const webhooksQuery = defineQueryOptions({
  key: keys.webhooks,
  query: () => allPages((query) => api.get('/api/v1/webhooks', { query })),
});

type Settings = Omit<DestinationDraft, 'configVersion'>;
type KindWithConfig<Body = RequestBody<'post', '/api/v1/forms/{id}/destinations'>> = Body extends {
  kind: infer Kind;
  config: infer Config;
}
  ? { kind: Kind; config: Config }
  : never;

interface DestinationEdits extends Partial<Omit<Settings, 'concurrency' | 'connectionId'>> {
  /** Null asks for the kind's default. */
  concurrency?: number | null;
  connectionId?: string | null;
  ifConfigVersion?: string;
}

const SHOW_DESTINATIONS = [keys.destinations, keys.activity, keys.deliveries];

export function addDestination(formId: string, kind: DestinationKindName, { config, ...settings }: Settings) {
  // A config is sent as it was typed, even half filled in, so that the server says what is wrong with it.
  const body = { ...settings, ...({ kind, config } as KindWithConfig) };
  const request = api.post('/api/v1/forms/{id}/destinations', { path: { id: formId }, body });
  return mutateWithoutWaiting(request, ...SHOW_DESTINATIONS, keys.form);
}

/** Saves the settings dialog. The reply holds a new secret if the stored settings were damaged. */
export function editDestination(id: string, { config, ...changes }: DestinationEdits) {
  const body = { ...changes, config: config && { ...config } };
  const request = api.patch('/api/v1/destinations/{id}', { path: { id }, body });
  return mutateWithoutWaiting(request, ...SHOW_DESTINATIONS);
}

export function updateDestination(id: string, body: RequestBody<'patch', '/api/v1/destinations/{id}'>) {
  return mutate(api.patch('/api/v1/destinations/{id}', { path: { id }, body }), ...SHOW_DESTINATIONS);
}

export function removeDestination(id: string) {
  return mutate(api.delete('/api/v1/destinations/{id}', { path: { id } }), ...SHOW_DESTINATIONS, keys.form);
}
