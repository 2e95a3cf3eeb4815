import { randomUUID } from 'node:crypto';
import { AdminClient } from '@waybill/testing';

export const EMAIL = { key: 'email', type: 'email', label: 'Work email', required: true };
export const MESSAGE = { key: 'message', type: 'textarea', label: 'Message' };
export const definitionOf = (...fields) => ({ steps: [{ fields }] });

/** A file with a slug of its own. */
export function formFile(more = {}) {
  const slug = `demo-${randomUUID().slice(0, 8)}`;
  const definition = definitionOf(EMAIL, MESSAGE);
  return { format: 'waybill-form', formatVersion: 1, slug, name: 'Demo request', definition, ...more };
}

/** Unless it is given a receiver's address, nothing is submitted to its form. */
export function webhookTo(name, url = `http://127.0.0.1/${name}`, { config, ...more } = {}) {
  return { name, kind: 'webhook', config: { url, ...config }, ...more };
}

export async function tokenClient(admin, scopes) {
  const { token } = await admin.post('/tokens', { name: 'CI', scopes });
  return { token, client: new AdminClient(admin.url, { authorization: `Bearer ${token}` }) };
}

/** The three commands' requests, for whoever `clientOf` gives. */
export function asCode(clientOf) {
  return {
    push: (file, more = {}) => clientOf().post('/forms/push', { file, ...more }),
    diff: (file, more = {}) => clientOf().post('/forms/push', { file, dryRun: true, ...more }),
    async pull({ slug, formId }) {
      const id = formId ?? (await clientOf().get(`/forms?slug=${slug}`)).items[0].id;
      return (await clientOf().get(`/forms/${id}/pull`)).file;
    },
    refusal: async (file, more = {}) =>
      (await clientOf().request('POST', '/forms/push', { file, ...more })).body,
    destinationsOf: async ({ formId }) => (await clientOf().get(`/forms/${formId}/destinations`)).items,
  };
}
