import { MODES } from '@waybill/testing';
import { describe, expect, it } from 'vitest';
import { sharedApi } from './shared-api.fixture';
import { newMember, statusOf } from './team.fixture';

const titled = (title) => ({ title, steps: [{ fields: [{ key: 'email', type: 'email', label: 'Email' }] }] });
const retitled = (before, after) => ({
  changes: [{ kind: 'changed', subject: 'Form', part: 'title', before: `“${before}”`, after: `“${after}”` }],
});

describe.each(MODES)('version history, %s', (mode) => {
  const product = sharedApi(mode);

  async function edit(client, path, title) {
    const { editCount } = await client.get(`${path}/draft`);
    return (await client.request('PUT', `${path}/draft`, { definition: titled(title), editCount })).body;
  }

  /** Versions "One", "Two" and "Three". */
  async function newForm(publisher = product.admin) {
    const path = `/forms/${await product.admin.createForm(titled('One'))}`;
    for (const title of ['Two', 'Three']) {
      await edit(publisher, path, title);
      await publisher.post(`${path}/publish`);
    }
    return path;
  }

  it('lists versions in pages, with who published each and which is live', async () => {
    const { admin } = product;
    const path = await newForm(await newMember(admin, 'manager', 'Grace'));
    const { user } = await admin.get('/session');
    const first = await admin.get(`${path}/versions?limit=2`);
    expect(first.items).toMatchObject([
      { number: 3, publishedBy: 'Grace', live: true },
      { number: 2, publishedBy: 'Grace', live: false },
    ]);
    const oldest = {
      number: 1,
      publishedAt: (await admin.get(path)).createdAt,
      publishedBy: user.name,
      live: false,
    };
    expect(await admin.get(`${path}/versions?limit=2&cursor=${first.nextCursor}`)).toEqual({
      items: [oldest],
      nextCursor: null,
    });
    expect(await admin.get(`${path}/versions/1`)).toEqual({ ...oldest, definition: titled('One') });
  });

  it('compares any two of the versions and the draft', async () => {
    const { admin } = product;
    const path = await newForm();
    expect(await admin.get(`${path}/changes`)).toEqual({ changes: [] });
    await edit(admin, path, 'Four');
    expect(await admin.get(`${path}/changes`)).toEqual(retitled('Three', 'Four'));
    expect(await admin.get(`${path}/changes?from=1&to=3`)).toEqual(retitled('One', 'Three'));
    expect(await admin.get(`${path}/changes?from=draft&to=2`)).toEqual(retitled('Four', 'Two'));
  });

  it('finds one new option among thousands', async () => {
    const options = Array.from({ length: 999 }, (_, i) => `${i}`);
    const fields = [...'abcdef'].map((key) => ({ key, type: 'dropdown', label: key, options }));
    const path = `/forms/${await product.admin.createForm({ steps: [{ fields }] })}`;
    fields[5].options = ['new', ...options];
    await product.admin.request('PUT', `${path}/draft`, {
      definition: { steps: [{ fields }] },
      editCount: 0,
    });
    expect(await product.admin.get(`${path}/changes`)).toEqual({
      changes: [{ kind: 'added', subject: 'Question “f”', part: 'option “new”' }],
    });
  });

  it('restores as a draft, never over an unseen edit, and publishes nothing', async () => {
    const { admin } = product;
    const path = await newForm();
    const { editCount } = await edit(admin, path, 'Four');
    expect(await statusOf(admin, 'POST', `${path}/versions/1/restore`, { editCount: editCount - 1 })).toBe(
      409,
    );
    expect((await admin.get(`${path}/draft`)).definition.title).toBe('Four');

    const restored = await admin.post(`${path}/versions/1/restore`, { editCount });
    expect(restored).toMatchObject({
      definition: titled('One'),
      editCount: editCount + 1,
      version: 3,
      unpublishedChanges: true,
    });
    // As when its reply was lost.
    expect(await admin.post(`${path}/versions/1/restore`, { editCount })).toEqual(restored);
    expect((await admin.get(path)).definition.title).toBe('Three');

    await admin.post(`${path}/publish`);
    expect(await admin.get(`${path}/changes?from=1&to=4`)).toEqual({ changes: [] });
  });

  it('refuses what is no version', async () => {
    const { admin } = product;
    const path = await newForm();
    for (const number of ['0', '4', '-1', '1.5', 'draft', '99999999999']) {
      expect(await statusOf(admin, 'GET', `${path}/versions/${number}`)).toBe(404);
      expect(await statusOf(admin, 'POST', `${path}/versions/${number}/restore`)).toBe(404);
    }
    expect(await statusOf(admin, 'GET', `${path}/changes?from=4`)).toBe(404);
    expect(await statusOf(admin, 'GET', `${path}/changes?from=v1`)).toBe(400);
    expect(await statusOf(admin, 'GET', `${path}/versions?cursor=x`)).toBe(400);

    const unpublished = `/forms/${await admin.createForm({ published: false })}`;
    expect(await admin.get(`${unpublished}/versions`)).toEqual({ items: [], nextCursor: null });
    expect(await statusOf(admin, 'GET', `${unpublished}/changes`)).toBe(404);
  });
});
