import { randomUUID } from 'node:crypto';
import { MODES } from '@waybill/testing';
import { describe, expect, it } from 'vitest';
import { sharedApi } from './shared-api.fixture';
import { addMember, newUser, newWorkspace, statuses } from './team.fixture';

describe.each(MODES)('a slug, %s', (mode) => {
  const product = sharedApi(mode);
  const at = (path, init = {}) => fetch(product.admin.url + path, { redirect: 'manual', ...init });
  const leadsTo = async (slug) => (await (await at(`/public/v1/forms/${slug}`)).json()).id;
  const give = (client, id, slug) => client.request('PATCH', `/forms/${id}`, { slug });

  it('stands for the id in every public address, in any letter case', async () => {
    const { admin } = product;
    const id = await admin.createForm({ slug: ' Demo-Request ' });
    expect(await leadsTo('DEMO-request')).toBe(id);
    expect(await (await at('/f/Demo-Request/')).text()).toContain(`form="${id}"`);
    expect((await admin.trySubmit('demo-request')).status).toBe(200);

    const post = await at('/f/demo-request', {
      method: 'POST',
      body: new URLSearchParams('email=b@example.com'),
    });
    expect(post.status).toBe(303);
    expect((await at(post.headers.get('location').replace(id, 'demo-request'))).status).toBe(200);
    expect((await admin.get(`/forms/${id}/submissions`)).items).toHaveLength(2);
  });

  it('of a hidden form, present or former, is taken without naming that form', async () => {
    const owner = await newWorkspace(product.admin);
    const manager = await addMember(owner, await newUser(product.instance), 'manager');
    const [hidden, own] = [
      await owner.createForm({ name: 'Layoffs', slug: 'was' }),
      await manager.createForm(),
    ];
    await give(owner, hidden, 'is');
    await owner.request('PUT', `/forms/${hidden}/access`, { restricted: true });
    for (const slug of ['was', 'is']) {
      const { status, body } = await give(manager, own, slug);
      expect([status, body.detail]).toEqual([409, `slug: “${slug}” is taken. Choose another slug.`]);
      await expect(manager.createForm({ slug })).rejects.toThrow(/is taken\. Choose/);
    }
  });

  it('takes the report of a booking', async () => {
    const ending = { scheduler: { provider: 'calcom', url: 'https://cal.com/acme/demo' } };
    await product.admin.createForm({ slug: 'meet', ending });
    const { bookingToken: token } = (await product.admin.trySubmit('meet')).body;
    const body = JSON.stringify({ token, provider: 'calcom', id: 'abc' });
    const headers = { 'content-type': 'application/json' };
    expect((await at('/public/v1/forms/meet/bookings', { method: 'POST', headers, body })).status).toBe(200);
  });

  // Scaled out, this server has nowhere to keep files.
  it.runIf(mode === 'embedded')('takes uploads, and gives them back', async () => {
    const { admin } = product;
    const id = await admin.createForm({
      slug: 'jobs',
      steps: [{ fields: [{ key: 'cv', type: 'file', label: 'CV' }] }],
    });
    const headers = { 'content-type': 'application/octet-stream', 'x-file-name': 'cv.txt' };
    const upload = await at('/public/v1/forms/jobs/files?field=cv', {
      method: 'POST',
      headers,
      body: 'CV',
    });
    expect(upload.status).toBe(201);
    const file = await upload.json();
    expect((await at(`/public/v1/forms/jobs/files/${file.id}`, { method: 'DELETE' })).status).toBe(204);
    expect((await admin.trySubmit(id, { answers: { cv: [file.id] } })).status).toBe(400);
  });

  it('is refused as its form would be, and when unknown as an unknown id is', async () => {
    const id = await product.admin.createForm({ slug: 'moved', movedFrom: 'web3forms' });
    await product.admin.patch(`/forms/${id}`, { closed: true });
    const post = {
      method: 'POST',
      headers: { 'content-type': 'application/json' },
      body: '{"email":"a@example.com"}',
    };
    expect(await (await at('/f/moved', post)).json()).toMatchObject({ status: 410, success: false });

    await product.admin.createForm({ slug: 'not-yet', published: false });
    const refusal = await (await at(`/public/v1/forms/${randomUUID()}`)).json();
    for (const slug of ['not-yet', 'nobody-has-this']) {
      const reply = await at(`/public/v1/forms/${slug}`);
      expect(reply.headers.get('access-control-allow-origin')).toBe('*');
      expect(await reply.json()).toEqual(refusal);
    }
    expect((await at('/f/not%20a%00slug')).status).toBe(404);
  });

  it('is never an id, nor anything that an address would change', async () => {
    const id = await product.admin.createForm();
    for (const slug of [randomUUID().toUpperCase(), 'Demo Request', 'a/b', 'a--b', '-a', 'é', 'a'.repeat(65)])
      expect(await give(product.admin, id, slug)).toMatchObject({
        status: 400,
        body: { errors: [{ field: 'slug' }] },
      });
  });

  it('goes to one of those who ask at once, and says nothing of another workspace', async () => {
    const { admin } = product;
    const other = await newWorkspace(admin);
    const form = {
      name: 'Secret plan',
      slug: 'wanted',
      steps: [{ fields: [{ key: 'a', type: 'text', label: 'A' }] }],
    };
    const clients = [admin, other, admin, other, admin, other];
    const replies = await Promise.all(clients.map((client) => client.request('POST', '/forms', form)));
    expect(statuses(replies)).toEqual([201, 409, 409, 409, 409, 409]);

    const winner = clients[replies.findIndex(({ status }) => status === 201)];
    const loser = winner === admin ? other : admin;
    const message = '“wanted” is taken. Choose another slug.';
    expect((await loser.request('POST', '/forms', form)).body.errors).toEqual([{ field: 'slug', message }]);
    expect((await winner.request('POST', '/forms', form)).body.detail).toContain('Secret plan');
    expect((await loser.get('/forms')).items.map(({ name }) => name)).not.toContain('Secret plan');
    expect((await loser.get('/forms?slug=wanted')).items).toEqual([]);
    expect((await winner.get('/forms?slug=Wanted')).items).toMatchObject([{ slug: 'wanted' }]);
  });

  it('keeps leading to its form until that is deleted, or its workspace gives it to another', async () => {
    const { admin } = product;
    const other = await newWorkspace(admin);
    const [first, second, foreign] = [
      await admin.createForm({ slug: 'old' }),
      await admin.createForm(),
      await other.createForm(),
    ];
    expect((await give(admin, first, 'new')).body.slug).toBe('new');
    expect((await give(admin, first, '')).body.slug).toBe(null);
    expect([await leadsTo('old'), await leadsTo('new')]).toEqual([first, first]);
    expect((await admin.get('/forms?slug=old')).items).toEqual([]);

    const refused = await other.request('PATCH', `/forms/${foreign}`, { slug: 'old', name: 'Renamed' });
    expect(refused.status).toBe(409);
    expect((await other.get(`/forms/${foreign}`)).name).not.toBe('Renamed');

    await admin.patch(`/forms/${second}`, { slug: 'old' });
    expect((await admin.post(`/forms/${second}/duplicate`)).slug).toBe(null);
    await admin.delete(`/forms/${first}`);
    expect([await leadsTo('old'), await leadsTo('new')]).toEqual([second, undefined]);
    expect((await give(other, foreign, 'new')).status).toBe(200);
  });
});
