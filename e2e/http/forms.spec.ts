import { MODES } from '@waybill/testing';
import { describe, expect, it } from 'vitest';
import { formWithWebhook, sharedProduct } from './product.fixture';
import { oneStep, submissionsOf } from './submissions.fixture';

describe.each(MODES)('forms, %s', (mode) => {
  const product = sharedProduct(mode);

  it('are listed once each across pages, newest first, even when made in the same instant', async () => {
    const { admin, instance } = product;
    const ids = [];
    for (const name of ['a', 'b', 'c', 'd', 'e']) ids.unshift(await admin.createForm({ name }));
    await instance.sql(`update forms set created_at = ${Date.now()}`);

    const listed = [];
    for (let query = 'limit=2'; query;) {
      const { items, nextCursor } = await admin.get(`/forms?${query}`);
      listed.push(...items.map(({ id }) => id));
      query = nextCursor && `limit=2&cursor=${nextCursor}`;
    }
    expect(listed).toEqual(ids);
  });

  it('show respondents a new name at once', async () => {
    const { admin } = product;
    const id = await admin.createForm();
    const shown = async () => (await (await fetch(`${admin.url}/public/v1/forms/${id}`)).json()).name;
    expect(await Promise.all([shown(), shown()])).toEqual(['Demo request', 'Demo request']);
    await admin.patch(`/forms/${id}`, { name: 'Renamed' });
    expect(await shown()).toBe('Renamed');
  });

  it('can be used again after a deletion that stopped among their versions', async () => {
    const { admin, instance } = product;
    const id = await admin.createForm();
    const { republish, items, overview } = submissionsOf(admin, id);
    await republish(oneStep({ key: 'email', type: 'email', label: 'Email' }));
    await instance.sql(`delete from form_versions where form_id = '${id}' and number = 1`);
    await instance.restart();
    await admin.submit(id);

    expect(await items()).toHaveLength(1);
    expect((await overview()).columns).toEqual([{ key: 'email', label: 'Email' }]);
  });

  it('change only in what a request names', async () => {
    const { admin } = product;
    const id = await admin.createForm({
      notificationEmail: ' Ops@Example.com ',
      allowedOrigins: ['Example.com/a'],
    });
    const settings = { notificationEmail: 'ops@example.com', allowedOrigins: ['https://example.com'] };
    expect(await admin.patch(`/forms/${id}`, { name: ' Renamed ' })).toMatchObject({
      name: 'Renamed',
      ...settings,
    });

    const refused = await admin.request('PATCH', `/forms/${id}`, {
      name: 'Lost',
      allowedOrigins: 'ftp://example.com',
    });
    expect(refused).toMatchObject({ status: 400, body: { errors: [{ field: 'allowedOrigins' }] } });
    expect(await admin.patch(`/forms/${id}`, { notificationEmail: '', allowedOrigins: '' })).toMatchObject({
      name: 'Renamed',
      notificationEmail: null,
      allowedOrigins: [],
    });
  });

  it('take no responses while closed, though what is queued still goes out', async () => {
    const { admin } = product;
    const { formId, webhook, receiver, submit } = await formWithWebhook(admin, { paused: true });
    await submit();
    await admin.patch(`/forms/${formId}`, { closed: true });
    expect((await admin.trySubmit(formId)).status).toBe(410);
    await admin.patch(`/destinations/${webhook.id}`, { paused: false });
    await expect.poll(() => receiver.requests.length).toBe(1);

    await admin.patch(`/forms/${formId}`, { closed: false });
    await submit();
    await expect.poll(() => receiver.requests.length).toBe(2);
  });

  it('say in the list which need attention', async () => {
    const { admin, instance } = product;
    const { formId, webhook, submit } = await formWithWebhook(admin, { paused: true });
    await submit();
    await instance.sql(
      `update deliveries set state = 'failed', due_at = null where destination_id = '${webhook.id}'`,
    );
    expect((await admin.get('/forms')).items.find(({ id }) => id === formId)).toMatchObject({
      health: 'needs_attention',
      failedCount: 1,
      destinationCount: 1,
      lastSubmissionAt: expect.any(String),
    });
  });

  it('are duplicated as an unpublished copy of the draft, finished or not', async () => {
    const { admin } = product;
    const { formId, submit } = await formWithWebhook(admin);
    await submit();
    const definition = { steps: [{ fields: [] }] };
    await admin.request('PUT', `/forms/${formId}/draft`, { definition, editCount: 0 });
    await admin.patch(`/forms/${formId}`, {
      name: 'x'.repeat(200),
      allowedOrigins: 'example.com',
      closed: true,
    });

    expect(await admin.post(`/forms/${formId}/duplicate`)).toMatchObject({
      name: `${'x'.repeat(193)} (copy)`,
      definition,
      allowedOrigins: ['https://example.com'],
      published: false,
      closed: false,
      destinationCount: 0,
      lastSubmissionAt: null,
    });
  });

  it('are deleted with all their responses while more arrive, and their neighbours are not', async () => {
    const { admin, instance } = product;
    const { formId, webhook, submit } = await formWithWebhook(admin, { paused: true });
    const neighbour = await formWithWebhook(admin);
    await neighbour.submit();
    // More than one of the batches that deleting works in.
    for (let round = 0; round < 6; round++) await Promise.all(Array.from({ length: 100 }, () => submit()));
    await admin.post(`/destinations/${webhook.id}/test`);

    const late = Array.from({ length: 20 }, () => admin.trySubmit(formId));
    await admin.delete(`/forms/${formId}`);
    for (const { status } of await Promise.all(late)) expect(status).toBeLessThan(500);

    for (const table of ['submissions', 'revisions', 'destinations', 'form_drafts', 'form_versions'])
      expect(await instance.sql(`select 1 from ${table} where form_id = '${formId}'`), table).toEqual([]);
    expect(await instance.sql(`select 1 from deliveries where destination_id = '${webhook.id}'`)).toEqual([]);
    expect((await admin.request('GET', `/forms/${formId}`)).status).toBe(404);
    expect((await admin.trySubmit(formId)).status).toBe(404);
    expect((await admin.get(`/forms/${neighbour.formId}/submissions`)).items).toHaveLength(1);
  });
});
