import { createHash, randomBytes } from 'node:crypto';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { PNG } from './files.fixture';
import { sharedProduct } from './product.fixture';
import { formFile } from './pushes.fixture';

const STEPS = [{ fields: [{ key: 'email', type: 'email', label: 'Email', required: true }] }];
const newImage = (size = 100) => Buffer.concat([PNG, randomBytes(size - PNG.length)]);
const sha256 = (content, encoding = 'hex') => createHash('sha256').update(content).digest(encoding);

describe.each(['embedded', 'scaled'])("a form's look, %s", (mode) => {
  const product = sharedProduct(mode);
  const tryUpload = (id, body, more = {}) =>
    fetch(`${product.admin.url}/api/v1/forms/${id}/images`, {
      method: 'POST',
      headers: { ...product.admin.headers, 'content-type': 'image/png' },
      body,
      ...more,
    });
  const upload = async (id, body = newImage()) => (await (await tryUpload(id, body)).json()).name;
  const read = (name) => fetch(`${product.admin.url}/public/v1/images/${name}`);
  const served = (...names) => Promise.all(names.map(async (name) => (await read(name)).ok));
  const draw = async (id, theme, more) => {
    const { editCount } = await product.admin.get(`/forms/${id}/draft`);
    const definition = { steps: STEPS, theme, ...more };
    return product.admin.request('PUT', `/forms/${id}/draft`, { definition, editCount });
  };
  const publish = (id) => product.admin.post(`/forms/${id}/publish`, {});

  it('serves an image of the largest size whole, by its hash and for good', async () => {
    const content = newImage(2 * 1024 * 1024);
    const id = await product.admin.createForm();
    const names = await Promise.all([upload(id, content), upload(await product.admin.createForm(), content)]);
    expect(names).toEqual([`${sha256(content)}.png`, names[0]]);
    const reply = await read(names[0]);
    expect(Object.fromEntries(reply.headers)).toMatchObject({
      'content-type': 'image/png',
      'cache-control': 'public, max-age=31536000, immutable',
      'cross-origin-resource-policy': 'cross-origin',
      'x-content-type-options': 'nosniff',
    });
    expect(sha256(Buffer.from(await reply.arrayBuffer()))).toBe(sha256(content));
    for (const name of [`${'0'.repeat(64)}.png`, 'logo.svg']) {
      const { status, headers } = await read(name);
      expect([status, headers.get('cache-control')]).toEqual([404, 'no-store']);
    }
  });

  it('refuses what is too large, empty or no raster image, whatever it is called', async () => {
    const id = await product.admin.createForm();
    const tooLarge = newImage(2 * 1024 * 1024 + 1);
    const replies = [
      await tryUpload(id, tooLarge),
      await tryUpload(id, new Blob([tooLarge]).stream(), { duplex: 'half' }),
      await tryUpload(id, ''),
      await tryUpload(id, '<svg xmlns="http://www.w3.org/2000/svg"/>'),
      await tryUpload(id, '%PDF-1.7\n'),
      await draw(id, { logo: 'https://example.com/logo.png' }),
    ];
    expect(replies.map(({ status }) => status)).toEqual([413, 413, 400, 415, 415, 400]);
  });

  it('keeps what a version, a draft or a copy shows, and erases the rest', async () => {
    const { admin, instance } = product;
    const id = await admin.createForm();
    const [old, dropped, drafted, unused] = [
      await upload(id),
      await upload(id),
      await upload(id),
      await upload(id),
    ];
    await draw(id, { logo: old });
    await publish(id);
    await draw(id, {});
    await publish(id);
    await draw(id, { cover: dropped });
    await draw(id, { pageImage: drafted });
    const copy = await admin.post(`/forms/${id}/duplicate`, {});
    await admin.post(`/forms/${id}/versions/2/restore`, {});
    expect(await served(old, dropped, drafted, unused)).toEqual([true, true, true, true]);

    await instance.sql(
      `update form_images set unused_since = 1 where form_id = '${id}' and unused_since is not null`,
    );
    // The sweep runs when a worker starts.
    await instance.restart();
    product.admin = await instance.signIn();
    await expect.poll(() => served(old, dropped, drafted, unused)).toEqual([true, false, true, false]);
    await product.admin.delete(`/forms/${id}`);
    expect(await served(old, drafted)).toEqual([false, true]);
    await product.admin.delete(`/forms/${copy.id}`);
    expect(await instance.sql(`select 1 from image_pieces where name = '${drafted}'`)).toEqual([]);
  });

  it('brings an image back from a backup', async () => {
    const { admin, instance } = product;
    const id = await admin.createForm();
    const content = newImage(300_000);
    const cover = await upload(id, content);
    await draw(id, { cover });
    const file = join(instance.folder.path, 'backup.jsonl.gz');
    expect(await instance.run(['backup', file]).exited).toBe(0);
    await admin.delete(`/forms/${id}`);
    await instance.stopProcesses();
    expect(await instance.run(['restore', file, '--replace']).exited).toBe(0);
    await instance.startProcesses();
    product.admin = await instance.signIn();
    expect(sha256(Buffer.from(await (await read(cover)).arrayBuffer()))).toBe(sha256(content));
  });

  it('keeps only the last 20 uploads that a form does not show', async () => {
    const id = await product.admin.createForm();
    const [logo, first] = [await upload(id), await upload(id)];
    await draw(id, { logo });
    await product.instance.sql(
      `update form_images set unused_since = unused_since - 1000 where name = '${first}'`,
    );
    const later = await Promise.all(Array.from({ length: 20 }, () => upload(id)));
    expect(await served(logo, first, ...later)).toEqual([true, false, ...later.map(() => true)]);
  });

  it('says which image a file names in vain, and finds it again once it is uploaded', async () => {
    const { admin } = product;
    const content = newImage();
    const logo = `${sha256(content)}.png`;
    const file = formFile({ definition: { steps: STEPS, theme: { logo } } });
    const missing = expect.stringContaining('The logo is not on this server');
    expect((await admin.post('/forms/import', file)).notes).toContainEqual(
      expect.objectContaining({ message: missing }),
    );
    const { formId, notes } = await admin.post('/forms/push', { file });
    expect(notes).toContainEqual(missing);
    expect(await upload(formId, content)).toBe(logo);
    expect((await admin.post('/forms/push', { file })).notes).not.toContainEqual(missing);
    expect((await admin.get(`/forms/${formId}/pull`)).notes.join()).toContain('names its images');
  });

  it('previews a link, and dresses every page without a script', async () => {
    const { admin } = product;
    const id = await admin.createForm({ name: 'Cheap leads' });
    const [logo, cover] = [await upload(id), await upload(id)];
    const theme = { logo, cover, logoAlt: 'A & B', background: '#0b1f24' };
    await draw(id, theme, { title: 'Say "hi" <now>', description: 'It is\n**quick**.', language: 'de' });
    await publish(id);
    const address = `${admin.url}/f/${id}`;

    const hosted = await (await fetch(`${address}?utm_source=ad&email=ada@example.com`)).text();
    const tags = [...hosted.matchAll(/<meta \w+="([\w:]+)" content="(.*)">/g)].map((tag) => tag.slice(1));
    expect(Object.fromEntries(tags)).toMatchObject({
      'og:title': 'Say &quot;hi&quot; &lt;now&gt;',
      'og:description': 'It is quick.',
      'og:url': `${address}?utm_source=ad`,
      'og:image': `${admin.url}/public/v1/images/${cover}`,
      'twitter:card': 'summary_large_image',
    });
    expect(hosted).toContain('<html lang="de"');

    const send = (email) => fetch(address, { method: 'POST', body: new URLSearchParams({ email }) });
    const pages = [await fetch(address), await send('nobody'), await send('ada@example.com')];
    pages.push(await fetch(address, { method: 'POST', body: new URLSearchParams() }));
    await admin.patch(`/forms/${id}`, { closed: true });
    pages.push(await fetch(address), await send('ben@example.com'));
    expect(pages.map(({ status }) => status)).toEqual([200, 400, 200, 400, 410, 410]);
    for (const page of pages) {
      const html = await page.text();
      const [, style] = /<style>(.*)<\/style>/s.exec(html);
      expect(style).toContain('--page-background:#0b1f24');
      expect(page.headers.get('content-security-policy')).toContain(`'sha256-${sha256(style, 'base64')}'`);
      expect(html).toMatch(new RegExp(`rel="icon" href="[^"]*${logo}".*<img src="[^"]*${cover}"`, 's'));
      expect(html).not.toContain('Cheap leads');
    }
  });
});
