import { describe, expect, it } from 'vitest';
import { allPages, ApiError, createClient, signIdentity, verifyWebhook } from '../../dist/sdk/server.js';
import { formWithWebhook, sharedProduct } from './product.fixture';

describe("the SDK's server side, as it is built", () => {
  const product = sharedProduct('embedded');
  const clientWith = async (scopes, server = product.instance.url) => {
    const { token } = await product.admin.post('/tokens', { name: 'Backend', scopes });
    return createClient({ server, token });
  };

  it('manages a form, imports responses and pages through them', async () => {
    const waybill = await clientWith(['read', 'forms'], `${product.instance.url}/api/v1/`);
    const steps = [{ fields: [{ key: 'email', type: 'email', label: 'Email' }] }];
    const { id } = await waybill.post('/api/v1/forms', { body: { name: 'Contact', steps } });
    const emails = Array.from({ length: 201 }, (_, index) => `lead${index}@example.com`);
    const body = new Blob([['Email', ...emails].join('\n')]);
    await waybill.post('/api/v1/forms/{id}/submissions/import', { path: { id }, body });

    const responses = await allPages((query) =>
      waybill.get('/api/v1/forms/{id}/submissions', { path: { id }, query }),
    );
    expect(responses.map(({ answers }) => answers.email).sort()).toEqual(emails.sort());
  });

  it('throws what Waybill refused, with the field', async () => {
    const waybill = await clientWith(['forms']);
    const error = await waybill.post('/api/v1/forms', { body: { steps: [] } }).catch((thrown) => thrown);
    expect(error).toBeInstanceOf(ApiError);
    expect(error).toMatchObject({
      status: 400,
      fields: expect.arrayContaining([expect.objectContaining({ field: 'name' })]),
    });
    expect(() => createClient({ server: 'forms.example.com', token: 't' })).toThrow(/https:\/\//);
    expect(() => createClient({ server: product.instance.url, token: undefined })).toThrow(/no token/);
  });

  it('signs a respondent, who arrives in a webhook that both secrets verify after a rotation', async () => {
    const { secret: key } = await product.admin.post('/identity-keys', {});
    const { formId, webhook, receiver, submit } = await formWithWebhook(product.admin);
    const rotated = await product.admin.post(`/destinations/${webhook.id}/rotate-secret`, {
      secret: 'geheim-ß',
    });
    const person = { id: 42, email: 'ada@example.com', name: null, traits: { plan: 'pro', seats: 3 } };

    const elsewhere = await signIdentity(person, { key, form: 'another-form' });
    expect((await product.admin.trySubmit(formId, { identity: elsewhere })).body.identity).toBe('invalid');
    await submit({ identity: await signIdentity(person, { key, form: formId, expiresInSeconds: 86_400 }) });

    await expect.poll(() => receiver.requests).toHaveLength(1);
    for (const secret of [webhook.secret, rotated.secret]) {
      const { respondent } = verifyWebhook({ ...receiver.requests[0], secret });
      expect(respondent).toEqual({ id: '42', email: 'ada@example.com', traits: person.traits });
    }
  });

  it('signs nothing without an id, or for longer than Waybill takes', async () => {
    for (const id of [undefined, null, ' ', NaN, {}])
      await expect(signIdentity({ id }, { key: 'key' })).rejects.toThrow(/respondent's id/);
    await expect(signIdentity({ id: 1 }, { key: 'key', expiresInSeconds: 3_600_000 })).rejects.toThrow(
      /86400/,
    );
  });
});
